import pytest

from tests.e2e.process import Prival
from tests.servers.google import GoogleServer
from tests.servers.telegram import Telegram


@pytest.fixture
def telegram():
    with Telegram() as server:
        yield server


@pytest.fixture
def google():
    with GoogleServer() as server:
        yield server


@pytest.fixture
def prival(tmp_path, telegram, google):
    with Prival(tmp_path, telegram, google, sync_seconds=0.1) as program:
        yield program
