"""What a host sees when something is set up wrong."""

import logging
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.e2e.process import environment, loopback_settings
from tests.servers.google import EMAIL
from tgbot.app.cli import main
from tgbot.store.database import MIGRATIONS, Database


@pytest.fixture
def prival(tmp_path, telegram, google, monkeypatch, capsys):
    """Calls the program in this process, and returns its status, output and error output."""

    def call(*arguments, **changes):
        settings = loopback_settings(tmp_path, telegram, google) | changes
        monkeypatch.setattr(os, "environ", environment(settings))
        return main(list(arguments)), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return call


def database(version=None):
    Path("data").mkdir()
    with closing(Database("data/prival.db")) as db:
        if version:
            db.execute(f"PRAGMA user_version = {version}")


@pytest.mark.parametrize("command", ["run", "doctor"])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("token", ""),
        ("token", "hunter2"),
        ("token", "1:hunter2"),
        ("google_key", "absent.json"),
        ("google_key", "file"),
        ("rules", "file"),
        ("data_dir", "file"),
        ("timezone", "Шир"),
        ("web_url", "http://prival.example"),
        ("web_url", "https://me:hunter2@prival.example"),
        ("web_host", "127.0.0.1:8080"),
        ("web_port", "80800"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(prival, command, name, value):
    Path("file").write_text('{"private_key": "hunter2"}')
    status, out, err = prival(command, **{name: value})
    complaints = err.splitlines() + [line for line in out.splitlines() if line.startswith("✗")]
    assert (status, len(complaints)) == (1, 1)
    assert f"PRIVAL_{name.upper()}" in complaints[0]
    assert "hunter2" not in out + err


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_newer_database_is_refused(prival, command):
    database(version=99)
    status, out, err = prival(command)
    assert status == 1
    assert "более новая версия" in out + err


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_damaged_database_is_named(prival, command):
    database()
    Path("data/prival.db").write_text("not a database at all")
    status, out, err = prival(command)
    assert status == 1
    assert "резервной копии" in out + err


def test_the_terminal_game_speaks_utf_8_in_any_locale(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", "from tgbot.app.cli import main; main(['play'])"],
        input="Аня: /coins +2".encode(),
        env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    assert "Торин: монеты 5 → 7" in done.stdout.decode()


def test_the_doctor_passes_a_healthy_host_without_taking_its_updates(prival, telegram, google):
    status, out, _ = prival("doctor", google.new_spreadsheet().url)
    assert (status, {line[0] for line in out.splitlines()}) == (0, {"✓"})
    assert set(telegram.calls) == {"getMe"}


def test_the_doctor_names_each_remedy(prival, telegram, google):
    telegram.me |= {"can_read_all_group_messages": False, "supports_inline_queries": False}
    status, out, _ = prival("doctor", google.new_spreadsheet(role=None).url)
    assert status == 1
    for remedy in ("/setprivacy", "/setinline", EMAIL):
        assert remedy in out


def test_the_doctor_goes_on_when_telegram_is_out_of_reach(prival, telegram):
    telegram.down = True
    status, out, _ = prival("doctor")
    assert status == 1
    assert "PRIVAL_PROXY" in out
    assert EMAIL in out


@pytest.mark.parametrize("target", ["data/prival.db", "data", "absent/copy.db"])
def test_a_backup_to_a_wrong_place_harms_nothing(prival, target):
    database()
    status, _, err = prival("backup", target)
    assert (status, err.count("\n")) == (1, 1)
    with closing(sqlite3.connect("data/prival.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)


def test_no_database_gives_no_empty_backup(prival):
    status, _, err = prival("backup", "copy.db")
    assert (status, Path("copy.db").exists()) == (1, False)
    assert "PRIVAL_DATA_DIR" in err


def test_the_terminal_never_opens_the_bots_database(prival):
    Path("script").write_text("Мастер: /start\n", "utf-8")
    assert prival("play", "--script", "script", "--now", "2027-01-11T12:00")[0] == 0
    assert not Path("data/prival.db").exists()
    assert prival("backup", "copy.db")[0] == 0


def test_a_missing_script_is_named(prival):
    status, _, err = prival("play", "--script", "absent.txt")
    assert (status, err.count("\n")) == (1, 1)
    assert "absent.txt" in err
