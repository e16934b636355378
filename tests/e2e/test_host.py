"""What the host's other users and its logs can see, and what a crash brings back."""

from tests.e2e.process import PROGRAM, Prival
from tests.tgbot.transports.telegram.running import ANYA, GM

# One more command, which ends the process as a crash in a library would.
FRAGILE = """
import os
from dataclasses import replace
from tgbot.chat.registry import by_name
by_name()["boom"] = replace(by_name()["roll"], handler=lambda call: os._exit(9))
"""


def open_to_others(*folders):
    return [file.name for f in folders for file in f.iterdir() if file.stat().st_mode & 0o077]


def test_files_are_their_owners_alone_and_the_log_holds_no_talk(tmp_path, telegram):
    data, copies = tmp_path / "data", tmp_path / "copies"
    copies.mkdir()
    with Prival(tmp_path, telegram, log_level="DEBUG") as prival:
        prival.command("play", typed="")
        assert (data / "table.xlsx").exists()
        assert not open_to_others(data)
        (data / "prival.db").touch()
        for name in ("prival.db", "terminal.db", "table.xlsx"):
            (data / name).chmod(0o644)

        prival.start([PROGRAM, "run"])
        chat, private = telegram.group(GM, ANYA), telegram.private(GM)
        chat.ask(GM, "/start")
        private.ask(GM, "/r 2д6 whisper-mark")
        telegram.push(message=private.message(GM, text="odd-mark", document={}))
        chat.ask(ANYA, "/secret 2д6 secret-mark")
        private.wait_for("secret-mark")
        assert prival.command("backup", copies / "copy.db").returncode == 0
        assert (data / "prival.db-wal").exists()
        assert not open_to_others(data, copies)
        assert "Passing over" in prival.log
        assert "-mark" not in prival.log


def test_an_update_that_kills_the_process_is_given_up(tmp_path, telegram):
    chat = telegram.group(GM)
    chat.post(GM, "/r 2д6 до")
    chat.post(GM, "/boom")
    chat.post(GM, "/r 2д6 после")
    with Prival(tmp_path, telegram) as prival:
        for _ in range(3):
            prival.launch(patch=FRAGILE)
            assert prival.process.wait(60) == 9
        prival.start(patch=FRAGILE)
        chat.wait_for("после")
    assert ["пропускаю" in text for text in chat.texts][-2:] == [True, False]
