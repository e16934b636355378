"""Work that kills the process is given up at the third time."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress

from tgbot.game.door import Door
from tgbot.store import updates
from tgbot.transports.telegram.retry import store

MOST_ATTEMPTS = 3


class Deadly(Exception):
    """The process died each time that this was tried."""


class Strikes:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._alone = asyncio.Lock()

    @asynccontextmanager
    async def watch(self, subject: str) -> AsyncIterator[None]:
        db = self._door.db
        if (made := updates.attempts(db, subject)) >= MOST_ATTEMPTS:
            raise Deadly(subject)
        # Suspects run one at a time, so that a bystander is not blamed along with the culprit.
        async with self._alone if made else nullcontext():
            await store(updates.begin_attempt, db, subject, self._door.clock())
            try:
                yield
            finally:
                with suppress(sqlite3.OperationalError):
                    updates.end_attempt(db, subject)
