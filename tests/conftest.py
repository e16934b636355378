import gc
from functools import cache

import pytest

from config.ruleset import load_ruleset
from tests.copies import Original
from tests.playing import PARTY, Chat, default_rules
from tests.servers.google import GoogleServer
from tests.servers.telegram import Telegram
from tgbot.app import startup


def pytest_collection_finish():
    """Everything is imported by now, and the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def one_ruleset():
    """Caches know a ruleset by its identity, so each start of the bot would find them cold."""
    startup.load_ruleset = lambda path: load_ruleset(path) if path else default_rules()


@pytest.fixture
def telegram():
    with Telegram() as server:
        yield server


@pytest.fixture
def google():
    with GoogleServer() as server:
        yield server


@cache
def _gathered():
    chat = Chat()
    chat.play(PARTY)
    return Original(chat, chat.door)


@pytest.fixture
def party():
    """Мастер is the GM; Аня plays Торин and Боря plays Мира, each at 20 of 30 health."""
    chat = _gathered().copy()
    yield chat
    chat.door.db.close()
