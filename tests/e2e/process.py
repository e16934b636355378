"""The installed `prival` program in a process of its own, pointed at loopback servers."""

import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.e2e.forking import Forked
from tests.servers.telegram import TOKEN

PROGRAM = Path(sys.executable).with_name("prival")


def loopback_settings(folder, telegram, google=None):
    """No budgets, and a zone where it is about noon, so that no night falls during a test."""
    settings = {
        "token": TOKEN,
        "data_dir": folder / "data",
        "timezone": f"Etc/GMT{datetime.now(UTC).hour - 12:+}",
        "telegram_api_url": telegram.url,
        "group_messages_per_minute": 0,
        "messages_per_second": 0,
        "google_requests_per_minute": 0,
    }
    if google:
        key = google.write_key(folder / "key.json")
        settings |= {"google_api_url": google.url, "google_key": key}
    return settings


def environment(settings):
    """Nothing of the developer's own gets in: no token, no proxy."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ}
    return kept | {f"PRIVAL_{name.upper()}": str(value) for name, value in settings.items()}


class Prival:
    def __init__(self, folder, telegram, google=None, **settings):
        folder.mkdir(exist_ok=True)
        self.folder, self.telegram = folder, telegram
        self.settings = loopback_settings(folder, telegram, google) | settings
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return (self.folder / "log").read_text("utf-8")

    def launch(self, command=None, patch=""):
        """This command line; or else a quick `prival run`, after the Python code in `patch`."""
        if not command:
            where = (self.folder, environment(self.settings), self.folder / "log")
            self.process = Forked(["run"], *where, patch=patch)
            return
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, env=environment(self.settings), cwd=self.folder, stdout=log, stderr=log
            )

    def start(self, command=None, patch=""):
        polls = self.telegram.calls["getUpdates"]
        hooks = self.telegram.calls["deleteWebhook"]
        self.launch(command, patch)

        def polling():
            assert self.process.poll() is None, self.log
            calls = self.telegram.calls
            return calls["deleteWebhook"] > hooks and calls["getUpdates"] > polls

        self.telegram.until(polling, lambda: f"a poll; the log has: {self.log}")
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def command(self, *arguments, typed=""):
        """Run to the end, beside the bot if that is running."""
        with TemporaryDirectory() as folder:
            out, errors, keys = (Path(folder, name) for name in ("out", "errors", "keys"))
            keys.write_text(typed, "utf-8")
            process = Forked(arguments, self.folder, environment(self.settings), out, errors, keys)
            printed = (process.wait(60), out.read_text("utf-8"), errors.read_text("utf-8"))
            process.kill()
        return subprocess.CompletedProcess(arguments, *printed)
