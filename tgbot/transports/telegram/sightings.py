"""Who was seen in a group within a day. Talk is kept in memory, and only a command is stored."""

from collections.abc import Callable
from datetime import datetime

from tgbot.game.door import Door
from tgbot.store.chats import SIGHTINGS_REMEMBERED, put_sighting, sightings
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.retry import store

_STORED_EVERY_SECONDS = 600


class Sightings:
    def __init__(self, door: Door, chats: Chats) -> None:
        self._door, self._original = door, chats.original
        self._stored = sightings(door.db)
        self._seen = dict(self._stored)
        self._pruned_at = 0.0
        # Called with someone who shows up in a group after a day or more.
        self.on_return: list[Callable[[int], None]] = []

    def is_recent(self, chat_id: int, user_id: int) -> bool:
        return self._seen.get((self._original(chat_id), user_id), 0) > self._horizon()

    def add(self, chat_id: int, user_id: int, at: datetime) -> None:
        away, who = not self.is_recent(chat_id, user_id), (self._original(chat_id), user_id)
        self._seen[who] = max(at.timestamp(), self._seen.get(who, 0))
        for listener in self.on_return if away else ():
            listener(user_id)

    async def keep(self, chat_id: int, user_id: int) -> None:
        who = self._original(chat_id), user_id
        if (at := self._seen.get(who, 0)) - self._stored.get(who, 0) > _STORED_EVERY_SECONDS:
            self._stored[who] = at
            await store(put_sighting, self._door.db, *who, at)
        if (horizon := self._horizon()) > self._pruned_at:
            self._seen = {who: at for who, at in self._seen.items() if at > horizon}
            self._stored = {who: at for who, at in self._stored.items() if at > horizon}
            self._pruned_at = self._door.clock().timestamp()

    def _horizon(self) -> float:
        return (self._door.clock() - SIGHTINGS_REMEMBERED).timestamp()
