"""Work that kills the process is given up at the third time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress

from tgbot.game.door import Door
from tgbot.store import attempts
from tgbot.transports.telegram.retry import store


class Deadly(Exception):
    """The process died each time that this was tried."""


class Strikes:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._alone = asyncio.Lock()

    @asynccontextmanager
    async def watch(self, subject: str) -> AsyncIterator[None]:
        db = self._door.db
        if (made := attempts.made(db, subject)) >= attempts.MOST:
            raise Deadly(subject)
        # Suspects run one at a time, so that a bystander is not blamed along with the culprit.
        async with self._alone if made else nullcontext():
            await store(attempts.begin, db, subject, self._door.clock())
            try:
                yield
            finally:
                with suppress(sqlite3.OperationalError):
                    attempts.end(db, subject)
