import asyncio
import threading

import pytest

from sheets_sync.google.client import connect
from tests.copies import Original
from tests.servers.google import GoogleServer
from tests.tgbot.sheets.stage import GM, Linked, Stage


@pytest.fixture(scope="session")
def gathered():
    stage = Stage()
    stage.gather_party()
    return Original(stage, stage.door)


@pytest.fixture(scope="session")
def linked(gathered, tmp_path_factory):
    with GoogleServer() as server:
        google = connect(server.write_key(tmp_path_factory.mktemp("key") / "key.json"), server.url)
        with Linked(gathered.copy(), server, google) as live:
            live.link()
    return Original(live, live.stage.door), (server, google, live.runner, live.book.lock)


@pytest.fixture
def stage(request, gathered):
    """In a test that has `live`, it is the stage of that."""
    stage = (
        request.getfixturevalue("live").stage if "live" in request.fixturenames else gathered.copy()
    )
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
def live(linked, server, google):
    original, parts = linked
    own = (server, google, asyncio.Runner(), threading.RLock())
    with original.copy(*zip(parts, own, strict=True)) as live:
        server.books[live.book.id] = live.book
        yield live


@pytest.fixture
def begun():
    stage = Stage()
    stage.say(GM, "/start")
    yield stage
    stage.door.db.close()
