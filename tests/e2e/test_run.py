"""The real `prival run`, with its real libraries, over HTTP."""

import json
import resource
import shutil
import signal
from contextlib import closing, suppress

import pytest

from tests.servers.telegram import TOKEN, person
from tgbot.store import campaigns
from tgbot.store.database import Database

GM, ANYA, BORYA = person(101, "Мастер"), person(102, "Аня"), person(103, "Боря")


@pytest.fixture
def chat(telegram):
    return telegram.group(GM, ANYA, BORYA)


def begin(prival, chat):
    prival.start()
    chat.ask(GM, "/start")
    chat.ask(ANYA, "/new Торин 2 1 0")


def stored_coins(prival, chat):
    """Торин's coins once everything sent so far has run."""
    marker = f"метка-{len(chat.heard)}"
    chat.post(ANYA, f"/r д6 {marker}")
    chat.wait_for(marker)
    with closing(Database(prival.folder / "data" / "prival.db")) as db:
        return campaigns.load(db, campaigns.in_chat(db, chat.id))[1].game.characters[0].coins


def test_an_evening_with_the_sheet_leaves_no_secret_in_the_log(prival, telegram, google, chat):
    def sheet_shows(name, header, holds):
        def shown():
            with suppress(LookupError):
                return holds(book.read(name, header))

        telegram.until(shown, lambda: f"{name} / {header} in the sheet; the log: {prival.log}")

    book = google.new_spreadsheet()
    prival.settings["log_level"] = "DEBUG"
    begin(prival, chat)
    chat.ask(BORYA, "/создать Мира 0 2 1")
    chat.ask(GM, f"/sheet {book.url}")
    chat.post(GM, "/xp 2")
    sheet_shows("Мира", "Уровень", lambda level: level == 2)

    book.type("Торин", "Рюкзак", "верёвка, мелок")
    chat.wait_for("мелок")

    chat.post(GM, "/battle Торин против Мира")
    for _ in range(25):
        chat.post(ANYA, "/attack Миру")
        chat.post(BORYA, "/attack Торина")
    sheet_shows("Мира", "Здоровье", lambda left: 0 in (left, book.read("Торин", "Здоровье")))

    prival.process.send_signal(signal.SIGTERM)
    assert prival.process.wait(30) == 0
    key = json.loads(prival.settings["google_key"].read_text())["private_key"]
    assert "Running as" in prival.log
    for unwanted in (TOKEN.partition(":")[2], key.split("\n")[1], "Traceback"):
        assert unwanted not in prival.log


def test_kills_during_a_burst_lose_and_double_nothing(prival, chat):
    begin(prival, chat)
    for answered in (0, 1, 12):
        heard = len(chat.heard)
        for _ in range(30):
            chat.post(ANYA, "/coins +1")
        chat.wait(heard + answered)
        prival.kill()
        prival.start()
    assert stored_coins(prival, chat) == 90


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_full_disk_loses_nothing(prival, telegram, chat):
    def limit_files(size):
        resource.prlimit(prival.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    begin(prival, chat)
    telegram.until(lambda: not telegram.unconfirmed)
    limit_files(4096)  # room for the log, and none for the database
    for _ in range(3):
        chat.post(ANYA, "/coins +1")
    telegram.until(lambda: "Cannot write to the database" in prival.log)
    assert len(telegram.unconfirmed) == 3
    limit_files(resource.RLIM_INFINITY)
    assert stored_coins(prival, chat) == 3
    assert len(chat.heard) == 6


def test_a_running_bot_allows_a_backup_but_no_second_copy(prival, chat):
    begin(prival, chat)
    chat.ask(ANYA, "/coins +5")
    second = prival.command("run")
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "другая копия" in second.stderr

    assert prival.command("backup", "copy.db").returncode == 0
    chat.ask(ANYA, "/coins +100")
    prival.telegram.until(lambda: not prival.telegram.unconfirmed)
    prival.kill()
    for path in (prival.folder / "data").glob("prival.db*"):
        path.unlink()
    shutil.copy(prival.folder / "copy.db", prival.folder / "data" / "prival.db")
    prival.start()
    chat.ask(ANYA, "/coins +1")
    assert stored_coins(prival, chat) == 6


def test_with_no_token_the_game_is_in_the_terminal(prival):
    del prival.settings["token"]
    played = prival.command(typed="Аня: /r 2д6 проба\n")
    assert (played.returncode, played.stderr) == (0, "")
    assert "@BotFather" in played.stdout
    assert "проба" in played.stdout
    assert (prival.folder / "data" / "table.xlsx").exists()
