"""Who belongs to a group and who runs it. Every way in asks here.

Telegram promises an answer about a member only to a bot that is an administrator, so a refusal
means "unknown". What was last known then stands, and someone never seen leaving keeps their place.
A GM's secrets need more: Telegram's word, or having seen them in the group within a day.
"""

import time
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import partial

from telegram import Bot, ChatMember

from tgbot.campaign.journal import Origin
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming, Secret
from tgbot.store import campaigns, chats, seats
from tgbot.store.chats import SIGHTINGS_REMEMBERED, put_sighting, sightings
from tgbot.transports.telegram import wire
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.retry import store

_ADMITTED_SECONDS = 60
_IN_CHARGE = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
_STORED_EVERY_SECONDS = 600


def is_present(member: ChatMember | wire.Member) -> bool:
    listed = member.status not in (ChatMember.LEFT, ChatMember.BANNED)
    return listed and getattr(member, "is_member", True)


class Standing(Enum):
    IN = auto()
    OUT = auto()
    UNCONFIRMED = auto()  # a GM who may have been removed while the bot was not looking


class Members:
    def __init__(self, bot: Bot, door: Door, chats: Chats, allowed: Collection[int]) -> None:
        self._bot, self._door, self._chats, self._allowed = bot, door, chats, allowed
        self._admitted: dict[int, bool] = {}
        self._admitted_until = 0.0
        self.sightings = Sightings(door, chats)

    async def standing(self, campaign_id: int, user_id: int) -> Standing:
        """In the campaign's chat now. Nothing is cached."""
        chat_id = campaigns.chat_of(self._door.db, campaign_id)
        return Standing.OUT if chat_id is None else await self._standing(chat_id, user_id)

    async def has_a_place(self, campaign_id: int, user_id: int) -> bool:
        return await self.standing(campaign_id, user_id) is not Standing.OUT

    async def review_seats(self, user_id: int) -> set[int]:
        """Find out which groups this person has left. Returns the games that doubt their GM."""
        return {
            place.campaign_id
            for place in seats.of(self._door.db, user_id)
            if await self._standing(place.chat_id, user_id) is Standing.UNCONFIRMED
        }

    async def standing_for(self, secret: Secret, user_id: int) -> Standing:
        standing = await self.standing(secret.campaign_id, user_id)
        chat_id = campaigns.chat_of(self._door.db, secret.campaign_id)  # None: deleted meanwhile
        if not chat_id or (secret.for_gm and user_id not in campaigns.gms(self._door.db, chat_id)):
            return Standing.OUT
        return standing

    async def admits(self, chat_id: int) -> bool:
        """A private chat has its person's id, and is open to members of the allowed groups."""
        current = self._chats.current
        if not self._allowed or current(chat_id) in map(current, self._allowed):
            return True
        if chat_id < 0:
            return False
        if time.monotonic() > self._admitted_until:
            self._admitted, self._admitted_until = {}, time.monotonic() + _ADMITTED_SECONDS
        if chat_id not in self._admitted:
            found = [await self._in_chat(group, chat_id) for group in self._allowed if group < 0]
            self._admitted[chat_id] = any(found)
        return self._admitted[chat_id]

    async def is_admin(self, chat_id: int, user_id: int) -> bool | None:
        """None: Telegram will not say. Its list may leave the anonymous ones out."""
        if any(admin.user.id == user_id for admin in await self._admins(chat_id)):
            return True
        member = await self._look_up(chat_id, user_id)
        return member.status in _IN_CHARGE if member else None

    async def only_anonymous_admin(self, chat_id: int) -> int | None:
        """The list is whole only for a bot that is on it."""
        admins = await self._admins(chat_id)
        hidden = [a.user for a in admins if getattr(a, "is_anonymous", False) and not a.user.is_bot]
        whole = any(admin.user.id == self._bot.id for admin in admins)
        return hidden[0].id if whole and len(hidden) == 1 else None

    async def with_roster(self, incoming: Incoming, gms: Collection[int]) -> Incoming:
        if incoming.private:
            return replace(incoming, is_admin=True)
        is_admin = bool(await self.is_admin(incoming.chat_id, incoming.sender.id))
        others = gms if is_admin and incoming.sender.id not in gms else ()
        present = [await self._in_chat(incoming.chat_id, gm) for gm in others]
        return replace(incoming, is_admin=is_admin, gms_gone=bool(others) and not any(present))

    async def note(self, chat_id: int, user_id: int, present: bool) -> None:
        chat_id = self._chats.current(chat_id)
        if chats.has_left(self._door.db, chat_id, user_id) == present:
            await store(self._mark, chat_id, user_id, gone=not present)

    def _mark(self, chat_id: int, user_id: int, gone: bool) -> None:
        door = self._door
        with door.db.transaction():
            chats.mark_left(door.db, chat_id, user_id, gone)
            if campaign_id := door.campaign_in(chat_id):
                with door.change(campaign_id, Origin.CLOCK) as change:
                    left = (gm for gm in change.record.gms if chats.has_left(door.db, chat_id, gm))
                    change.update(gms_left=tuple(left))

    async def _in_chat(self, chat_id: int, user_id: int) -> bool:
        return await self._standing(chat_id, user_id) is not Standing.OUT

    async def _standing(self, chat_id: int, user_id: int) -> Standing:
        if chat_id > 0:
            return Standing.IN if chat_id == user_id else Standing.OUT
        db, member = self._door.db, await self._look_up(chat_id, user_id)
        if member is None:
            return self._as_last_known(self._chats.current(chat_id), user_id)
        present = is_present(member)
        # Any stranger may be asked about, and only those who had a place are worth a row.
        seated = any(p.chat_id == self._chats.current(chat_id) for p in seats.of(db, user_id))
        if present or seated:
            await self.note(chat_id, user_id, present)
        return Standing.IN if present else Standing.OUT

    def _as_last_known(self, chat_id: int, user_id: int) -> Standing:
        campaign_id = self._door.campaign_in(chat_id)
        if campaign_id is None or chats.has_left(self._door.db, chat_id, user_id):
            return Standing.OUT
        record = self._door.record(campaign_id)
        if user_id not in record.people:
            return Standing.OUT
        seen = self.sightings.is_recent(chat_id, user_id)
        return Standing.IN if seen or user_id not in record.gms else Standing.UNCONFIRMED

    async def _admins(self, chat_id: int) -> tuple[ChatMember, ...]:
        return await self._chats.ask(chat_id, self._bot.get_chat_administrators) or ()

    async def _look_up(self, chat_id: int, user_id: int) -> ChatMember | None:
        return await self._chats.ask(chat_id, partial(self._bot.get_chat_member, user_id=user_id))


class Sightings:
    """Who was seen in a group within a day. Talk is kept in memory, and a command is stored."""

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
