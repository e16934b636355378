import gc

import pytest

from tests.playing import PARTY, Chat
from tests.servers.google import GoogleServer
from tests.servers.telegram import Telegram


def pytest_collection_finish():
    """Everything is imported by now, and the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def telegram():
    with Telegram() as server:
        yield server


@pytest.fixture
def google():
    with GoogleServer() as server:
        yield server


@pytest.fixture
def party():
    """Мастер is the GM; Аня plays Торин and Боря plays Мира, each at 20 of 30 health."""
    chat = Chat()
    chat.play(PARTY)
    yield chat
    chat.door.db.close()
