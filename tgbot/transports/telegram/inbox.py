"""Arrivals that wait for their turn. Each chat has its own line, so none holds up another."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from tgbot.messages.envelopes import Incoming
from tgbot.store import updates
from tgbot.store.database import Database
from tgbot.transports.telegram.arrivals import STORED, Arrival
from tgbot.transports.telegram.retry import store
from tgbot.transports.workers import Workers

log = logging.getLogger(__name__)


class Inbox:
    def __init__(
        self, db: Database, act: Callable[[Arrival], Awaitable[None]], line_of: Callable[[int], int]
    ) -> None:
        self._db, self._act, self._line_of = db, act, line_of
        self._lines: dict[int, deque[Arrival]] = {}
        self._unsaved: dict[int, Arrival] = {}
        self._talk: set[int] = set()
        self._workers = Workers()
        self._moved = asyncio.Event()

    @property
    def is_crowded(self) -> bool:
        """Whether anything waits beside the arrival that is running."""
        return len(self._lines) > 1 or any(len(line) > 1 for line in self._lines.values())

    def resume(self) -> None:
        for stored in updates.held(self._db):
            self._queue(replace(STORED.validate_json(stored), replayed=True))

    def put(self, arrival: Arrival) -> None:
        self._unsaved[arrival.id] = arrival
        self._queue(arrival)

    def reconsider(self, arrival: Arrival) -> None:
        """Talk, unless what waits before it changes that: by a question to its author, a refusal
        that it corrects, or a battle that it is a move in. It is never stored."""
        incoming = arrival.incoming
        line = self._lines.get(self._line_of(incoming.chat_id), ())
        senders = {waiting.incoming.sender.id for waiting in line}
        if incoming.sender.id in senders or (senders and incoming.replies_to_bot):
            self._talk.add(arrival.id)
            self._queue(arrival)

    async def wait_for_earlier(self, moment: datetime, chat_id: int | None = None) -> None:
        """Until what was sent before has run: anywhere, or else in this chat and in private."""

        def holds_up(first: Incoming) -> bool:
            matters = chat_id in (None, first.chat_id) or first.private
            return matters and (not first.sent_at or first.sent_at < moment)

        while any(holds_up(line[0].incoming) for line in self._lines.values() if line):
            self._moved.clear()
            await self._moved.wait()

    async def secure(self) -> None:
        """Return once everything put so far would survive a crash.

        Most arrivals need no waiting, and after one turn of the loop their effect is committed.
        Only the others are stored as they came, so the usual command costs one write to disk.
        """
        await asyncio.sleep(0)
        if self._unsaved:
            await store(self._save)

    async def stop(self) -> None:
        await self._workers.stop()

    def _save(self) -> None:
        rows = ((a.id, STORED.dump_json(a).decode()) for a in self._unsaved.values())
        updates.hold(self._db, rows)
        self._unsaved.clear()

    def _queue(self, arrival: Arrival) -> None:
        key = self._line_of(arrival.incoming.chat_id)
        self._lines.setdefault(key, deque()).append(arrival)
        self._workers.start(key, partial(self._serve, key))

    async def _serve(self, key: int) -> None:
        while line := self._lines.get(key):
            arrival = line[0]
            try:
                await self._act(arrival)
            except Exception:
                log.exception("Gave up on an update in chat %d", arrival.incoming.chat_id)
            line.popleft()
            self._moved.set()
            if arrival.id in self._talk:
                self._talk.remove(arrival.id)
            elif not self._unsaved.pop(arrival.id, None):
                await store(updates.release, self._db, arrival.id)
            if line:
                await asyncio.sleep(0)
        self._lines.pop(key, None)
