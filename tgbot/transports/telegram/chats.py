"""What Telegram knows about chats: their ids over time, their members and administrators."""

import logging
import time
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from typing import TypeVar

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.messages.text import Person
from tgbot.store import moved_chats
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN
from tgbot.transports.telegram.retry import persist, store

log = logging.getLogger(__name__)
T = TypeVar("T")

_MEMBERSHIP_SECONDS = 60


class Chats:
    def __init__(self, bot: Bot, door: Door, allowed: Collection[int]) -> None:
        self._bot, self._door, self._allowed = bot, door, allowed
        self._new_ids = moved_chats.load(door.db)
        self._old_ids = {new: old for old, new in self._new_ids.items()}
        self._members: dict[int, bool] = {}
        self._members_expire = 0.0

    def current(self, chat_id: int) -> int:
        return self._new_ids.get(chat_id, chat_id)

    def original(self, chat_id: int) -> int:
        return self._old_ids.get(chat_id, chat_id)

    async def follow(self, old: int, new: int) -> None:
        """Telegram tells of an upgrade in three ways, so this may be called for one again."""

        def move() -> None:
            with self._door.db.transaction():
                moved_chats.add(self._door.db, old, new)
                self._door.move_chat(old, new)

        await store(move)
        self._new_ids[old], self._old_ids[new] = new, old
        log.info("Chat %d is now %d", old, new)

    async def admits(self, chat_id: int) -> bool:
        """A private chat has its person's id, and is open to members of the allowed groups."""
        if not self._allowed or self.current(chat_id) in map(self.current, self._allowed):
            return True
        if chat_id < 0:
            return False
        if time.monotonic() > self._members_expire:
            self._members, self._members_expire = {}, time.monotonic() + _MEMBERSHIP_SECONDS
        if chat_id not in self._members:
            found = [await self._has(group, chat_id) for group in self._allowed if group < 0]
            self._members[chat_id] = any(found)
        return self._members[chat_id]

    async def unmask(self, incoming: Incoming) -> Incoming:
        """Tell who wrote anonymously, if only one administrator can."""
        admins = await self._admins(incoming.chat_id)
        hidden = [a.user for a in admins if getattr(a, "is_anonymous", False) and not a.user.is_bot]
        if len(hidden) != 1:
            return incoming
        return replace(incoming, sender=Person(id=hidden[0].id, name=HIDDEN_ADMIN), anonymous=False)

    async def with_roster(self, incoming: Incoming, gms: Collection[int]) -> Incoming:
        if incoming.private:
            return replace(incoming, is_admin=True)
        admins = {admin.user.id for admin in await self._admins(incoming.chat_id)}
        present = [gm in admins or await self._has(incoming.chat_id, gm) for gm in gms]
        return replace(
            incoming,
            is_admin=incoming.anonymous or incoming.sender.id in admins,
            gms_gone=bool(gms) and not any(present),
        )

    async def _admins(self, chat_id: int) -> tuple[ChatMember, ...]:
        return await self._ask(chat_id, self._bot.get_chat_administrators) or ()

    async def _has(self, chat_id: int, user_id: int) -> bool:
        member = await self._ask(chat_id, lambda chat: self._bot.get_chat_member(chat, user_id))
        if isinstance(member, ChatMemberRestricted):
            return member.is_member
        return member is not None and member.status not in (ChatMember.LEFT, ChatMember.BANNED)

    async def _ask(self, chat_id: int, call: Callable[[int], Awaitable[T]]) -> T | None:
        try:
            return await persist(lambda: call(self.current(chat_id)), f"look into chat {chat_id}")
        except ChatMigrated as moved:
            await self.follow(chat_id, moved.new_chat_id)
            return await self._ask(moved.new_chat_id, call)
        except (BadRequest, Forbidden) as error:
            log.info("Telegram would not tell about chat %d: %s", chat_id, error)
            return None
