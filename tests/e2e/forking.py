"""`prival run` in a process forked from one that has done the imports, which take over a second."""

import multiprocessing
import os
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["pytest", "tgbot.app.cli", "tgbot.app.run"])


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, folder, environment, log, patch):
        self._process = _CONTEXT.Process(target=_run, args=(folder, environment, log, patch))
        self._process.start()
        self.pid, self.kill = self._process.pid, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(folder, environment, log, patch):
    from tgbot.app import cli

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    exec(patch, {"__name__": "patch"})
    sys.exit(cli.main(["run"]))
