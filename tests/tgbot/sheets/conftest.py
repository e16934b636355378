import pytest

from sheets_sync.google.client import connect
from tests.servers.google import GoogleServer
from tests.tgbot.sheets.stage import GM, Linked, Stage


@pytest.fixture
def stage():
    stage = Stage()
    stage.gather_party()
    yield stage
    stage.door.db.close()


@pytest.fixture
def server():
    with GoogleServer() as server:
        yield server


@pytest.fixture
def google(server, tmp_path):
    return connect(server.write_key(tmp_path / "key.json"), server.url)


@pytest.fixture
def unlinked(stage, server, google):
    with Linked(stage, server, google) as live:
        yield live


@pytest.fixture
def live(unlinked):
    unlinked.link()
    return unlinked


@pytest.fixture
def begun():
    stage = Stage()
    stage.say(GM, "/start")
    yield stage
    stage.door.db.close()
