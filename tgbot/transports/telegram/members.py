"""Who belongs to a group and who runs it. Every way in asks here.

Telegram promises an answer about a member only to a bot that is an administrator, so a refusal
means "unknown". What was last known then stands, and someone never seen leaving keeps their place.
"""

import time
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from telegram import Bot, ChatMember, ChatMemberRestricted

from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming, Secret
from tgbot.store import campaigns, departures, seats
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.retry import store

_ADMITTED_SECONDS = 60
_IN_CHARGE = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


class Members:
    def __init__(self, bot: Bot, door: Door, chats: Chats, allowed: Collection[int]) -> None:
        self._bot, self._door, self._chats, self._allowed = bot, door, chats, allowed
        self._admitted: dict[int, bool] = {}
        self._admitted_until = 0.0

    async def in_campaign(self, campaign_id: int, user_id: int) -> bool:
        """Whether this person is in the campaign's chat now. Nothing is cached."""
        chat_id = campaigns.chat_of(self._door.db, campaign_id)
        return chat_id is not None and await self._in_chat(chat_id, user_id)

    async def home_of(self, incoming: Incoming) -> int | None:
        """The chat of the game that a private chat plays, once its person is known to be there."""
        db, user_id = self._door.db, incoming.sender.id
        for place in seats.of(db, user_id):
            await self._in_chat(place.chat_id, user_id)
        campaign_id = self._door.campaign_for(incoming)
        return campaigns.chat_of(db, campaign_id) if campaign_id else None

    async def may_hear(self, user_id: int, secret: Secret) -> bool:
        if not await self.in_campaign(secret.campaign_id, user_id):
            return False
        if campaigns.chat_of(self._door.db, secret.campaign_id) is None:  # deleted meanwhile
            return False
        return not secret.for_gm or user_id in self._door.record(secret.campaign_id).gms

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

    def same_chat(self, one: int, other: int) -> bool:
        return self._chats.current(one) == self._chats.current(other)

    async def note(self, chat_id: int, user_id: int, present: bool) -> None:
        db, chat_id = self._door.db, self._chats.current(chat_id)
        if departures.has(db, chat_id, user_id) == present:
            await store(partial(departures.mark, db, chat_id, user_id, gone=not present))

    async def _in_chat(self, chat_id: int, user_id: int) -> bool:
        if chat_id > 0:
            return chat_id == user_id
        db, member = self._door.db, await self._look_up(chat_id, user_id)
        if member is None:
            return self._has_a_place(self._chats.current(chat_id), user_id)
        present = member.status not in (ChatMember.LEFT, ChatMember.BANNED)
        if isinstance(member, ChatMemberRestricted):
            present = member.is_member
        # Any stranger may be asked about, and only those who had a place are worth a row.
        seated = any(p.chat_id == self._chats.current(chat_id) for p in seats.of(db, user_id))
        if present or seated:
            await self.note(chat_id, user_id, present)
        return present

    def _has_a_place(self, chat_id: int, user_id: int) -> bool:
        campaign_id = self._door.campaign_in(chat_id)
        if campaign_id is None or departures.has(self._door.db, chat_id, user_id):
            return False
        return user_id in self._door.record(campaign_id).people

    async def _admins(self, chat_id: int) -> tuple[ChatMember, ...]:
        return await self._chats.ask(chat_id, self._bot.get_chat_administrators) or ()

    async def _look_up(self, chat_id: int, user_id: int) -> ChatMember | None:
        return await self._chats.ask(chat_id, partial(self._bot.get_chat_member, user_id=user_id))
