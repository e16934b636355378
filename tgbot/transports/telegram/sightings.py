"""Who was seen in a group within a day. Talk is kept in memory, and only a command is stored."""

from functools import partial

from tgbot.game.door import Door
from tgbot.store import sightings
from tgbot.transports.telegram.retry import store

_STORED_EVERY_SECONDS = 600


class Sightings:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._stored = sightings.load(door.db)
        self._seen = dict(self._stored)
        self._pruned_at = 0.0

    def is_recent(self, chat_id: int, user_id: int) -> bool:
        return self._seen.get((chat_id, user_id), 0) > self._horizon()

    def add(self, chat_id: int, user_id: int, at: float) -> None:
        self._seen[chat_id, user_id] = max(at, self._seen.get((chat_id, user_id), 0))

    async def keep(self, chat_id: int, user_id: int) -> None:
        db, who = self._door.db, (chat_id, user_id)
        if (at := self._seen.get(who, 0)) - self._stored.get(who, 0) > _STORED_EVERY_SECONDS:
            self._stored[who] = at
            await store(partial(sightings.put, db, chat_id, user_id, at))
        if (horizon := self._horizon()) > self._pruned_at:
            self._seen = {who: at for who, at in self._seen.items() if at > horizon}
            self._stored = {who: at for who, at in self._stored.items() if at > horizon}
            self._pruned_at = self._door.clock().timestamp()

    def _horizon(self) -> float:
        return self._door.clock().timestamp() - sightings.VOUCHES_SECONDS
