import pytest

from tests.copies import put_blank_database
from tests.tgbot.transports.telegram.running import Running
from tgbot.transports.telegram import retry


@pytest.fixture
def idle_bot(tmp_path, telegram, monkeypatch):
    monkeypatch.setattr(retry, "FIRST_PAUSE_SECONDS", 0.01)
    put_blank_database(tmp_path / "data/prival.db")
    running = Running(tmp_path, telegram)
    yield running
    running.stop()


@pytest.fixture
def bot(idle_bot):
    return idle_bot.start()
