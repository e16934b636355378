"""`prival` in a process forked from one that has done the imports, which take over a second."""

import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", "tgbot.app.cli", "tgbot.app.run", "tgbot.app.play_web"])


class Forked:
    """As much of `subprocess.Popen` as the tests use. Its streams are files."""

    def __init__(self, arguments, folder, environment, out, errors=None, typed=None, patch=""):
        streams = (typed or os.devnull, out, errors or out)
        for file in streams[1:]:
            file.touch()
        given = (list(map(str, arguments)), folder, environment, streams, patch)
        self._process = _CONTEXT.Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _run(arguments, folder, environment, streams, patch):
    from tgbot.app import cli

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream, file in zip((sys.stdin, sys.stdout, sys.stderr), streams, strict=True):
        mode = os.O_RDONLY if stream is sys.stdin else os.O_WRONLY | os.O_APPEND
        os.dup2(os.open(file, mode), stream.fileno())
    exec(patch, {"__name__": "patch"})
    sys.exit(cli.main(arguments))
