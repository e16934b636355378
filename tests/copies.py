"""Copies of what takes long to set up, so that it is made once and no two tests share it."""

from contextlib import closing
from copy import deepcopy
from functools import cache

from sheets_sync.tabs.editable import TABS
from tgbot.store.database import Database


class _Restored(Database):
    """In memory, with these contents in place of a run of the migrations."""

    def __init__(self, image):
        self._image = image
        super().__init__(":memory:")

    def _migrate(self, number, steps):
        self._connection.deserialize(self._image)


@cache
def _blank_image():
    with closing(Database(":memory:")) as db:
        return db._connection.serialize()


def database(path=":memory:"):
    return _Restored(_blank_image()) if path == ":memory:" else Database(path)


def put_blank_database(path):
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(_blank_image())


class Original:
    """Something that holds a door. Its database is closed, so a copy that used it would fail."""

    def __init__(self, made, door):
        self._made, self._door, self._image = made, door, door.db._connection.serialize()
        door.db.close()

    def copy(self, *replaced):
        """Each of `replaced` is a part of the original, and what the copy has in its place."""
        known_by_identity = [(each, each) for each in (self._door.ruleset, *TABS)]
        parts = [(self._door.db, _Restored(self._image)), *known_by_identity, *replaced]
        return deepcopy(self._made, {id(old): new for old, new in parts})
