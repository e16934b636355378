"""What a chat is: an upgrade to a supergroup changes its id, and a channel gives it comments."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.game.door import Door
from tgbot.store import chats
from tgbot.store.chats import Mark
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.telegram.wire import ChatMessage

log = logging.getLogger(__name__)
T = TypeVar("T")


class Chats:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._new_ids = chats.moves(door.db)
        self._old_ids = {new: old for old, new in self._new_ids.items()}

    def current(self, chat_id: int) -> int:
        return self._new_ids.get(chat_id, chat_id)

    def original(self, chat_id: int) -> int:
        return self._old_ids.get(chat_id, chat_id)

    async def follow(self, old: int, new: int) -> None:
        """Telegram tells of an upgrade in three ways, so this may be called for one again."""
        await store(self._door.move_chat, old, new)
        self._new_ids[old], self._old_ids[new] = new, old
        log.info("Chat %d is now %d", old, new)

    async def holds_comments(self, message: ChatMessage) -> bool:
        """A reply to a comment looks like any other reply, so the first post is remembered."""
        db, replied = self._door.db, message.reply_to_message
        post = message.is_automatic_forward or (replied and replied.is_automatic_forward)
        if not post and not message.message_thread_id:
            return False
        if (known := chats.is_marked(db, message.chat.id, Mark.COMMENTS)) or not post:
            return known
        return await store(chats.add_mark, db, message.chat.id, Mark.COMMENTS)

    async def ask(self, chat_id: int, call: Callable[[int], Awaitable[T]]) -> T | None:
        """None if Telegram will not tell."""
        try:
            return await persist(lambda: call(self.current(chat_id)), f"look into chat {chat_id}")
        except ChatMigrated as moved:
            await self.follow(chat_id, moved.new_chat_id)
            return await self.ask(moved.new_chat_id, call)
        except (BadRequest, Forbidden) as error:
            log.info("Telegram would not tell about chat %d: %s", chat_id, error)
            return None
