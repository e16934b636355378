"""Emptying the outbox. Each chat has its own order, budget and retries."""

import asyncio
import logging
from functools import partial
from itertools import chain
from time import monotonic
from typing import Any

from telegram import Bot, LinkPreviewOptions
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken

from tgbot.game.door import Door
from tgbot.messages.envelopes import Outgoing
from tgbot.store import buttons, campaigns, journal, outbox
from tgbot.transports.telegram.budget import Budget
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.rendering import Renderer
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.telegram.splitting import Piece, join, pieces
from tgbot.transports.workers import Workers

log = logging.getLogger(__name__)

SENDS_AT_ONCE = 30
_MOST_JOINED = 100
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")


class Sender:
    def __init__(
        self, bot: Bot, door: Door, chats: Chats, group_per_minute: int, per_second: int
    ) -> None:
        self._bot, self._db, self._chats = bot, door.db, chats
        self._renderer = Renderer(door.ruleset)
        self._group_per_minute = group_per_minute
        self._budgets: dict[int, Budget] = {}
        # A little over a second, since calls take unequal times to get there.
        self._overall = Budget(per_second, 1.1)
        self._overall_turn = asyncio.Lock()
        self._connections = asyncio.Semaphore(SENDS_AT_ONCE)
        self._workers = Workers()

    def resume(self) -> None:
        for chat_id in outbox.chats(self._db):
            self.wake(chat_id)

    def wake(self, chat_id: int) -> None:
        self._workers.start(chat_id, partial(self._serve, chat_id))

    async def stop(self, grace: float) -> None:
        await self._workers.stop(grace)

    async def _serve(self, chat_id: int) -> None:
        while waiting := outbox.count(self._db, chat_id):
            short = not self._budget(chat_id).covers(waiting, monotonic())
            await self._await_budget(chat_id)
            rows = outbox.oldest(self._db, chat_id, _MOST_JOINED if short else 1)
            if rows and not await self._send(rows):
                return

    async def _send(self, rows: dict[int, Outgoing]) -> bool:
        """Send the first of these, joined. False if they are to stay in the outbox for now."""
        joining = len(rows) > 1
        message, taken = join(
            map(self._without_dead_buttons, rows.values()) if joining else rows.values()
        )
        ids = list(rows)[:taken]
        try:
            for piece in pieces(message, await self._renderer.render(message)):
                await self._send_piece(message, piece)
        except ChatMigrated as moved:
            await self._chats.follow(message.chat_id, moved.new_chat_id)
            return False
        except InvalidToken:
            return False
        except (BadRequest, Forbidden) as error:
            closed = isinstance(error, Forbidden) or "chat not found" in error.message.lower()
            if closed and message.keep:
                return False
            if taken > 1 and not closed:  # only the one at fault should be lost
                return await self._send({ids[0]: rows[ids[0]]})
            log.warning("Telegram refused a message to chat %d: %s", message.chat_id, error)
        except Exception:
            log.exception("Cannot send a message to chat %d", message.chat_id)
        await store(partial(outbox.remove, self._db, ids))
        return True

    def _without_dead_buttons(self, message: Outgoing) -> Outgoing:
        """A battle's every message has buttons. Once play has moved past them, it can be joined."""
        campaign_id = campaigns.in_chat(self._db, message.chat_id) or 0
        for key in chain.from_iterable(message.keyboard):
            found = buttons.find(self._db, message.chat_id, key.data)
            if found and not journal.touched_since(
                self._db, campaign_id, found.revision, found.button.watches
            ):
                return message
        return message.evolve(keyboard=())

    async def _send_piece(self, message: Outgoing, piece: Piece) -> None:
        try:
            await persist(partial(self._call, message, piece), f"send to chat {message.chat_id}")
        except BadRequest as error:
            if not message.thread_id or not any(s in error.message.lower() for s in _TOPIC_GONE):
                raise
            await self._send_piece(message.evolve(thread_id=None), piece)

    async def _call(self, message: Outgoing, piece: Piece) -> None:
        chat_id, content, entities = message.chat_id, piece.content, piece.entities or None
        await self._await_budget(chat_id)
        async with self._connections:
            async with self._overall_turn:
                if delay := self._overall.delay(monotonic()):
                    await asyncio.sleep(delay)
                self._overall.spend(monotonic())
            common: dict[str, Any] = {
                "message_thread_id": message.thread_id,
                "disable_notification": message.silent or None,
                "reply_markup": piece.markup,
            }
            caption: dict[str, Any] = common | {
                "caption": content.text,
                "caption_entities": entities,
            }
            if content.photo:
                await self._bot.send_photo(chat_id, content.photo, **caption)
            elif content.file:
                name = content.filename
                await self._bot.send_document(chat_id, content.file, filename=name, **caption)
            else:
                common["link_preview_options"] = _NO_PREVIEW
                await self._bot.send_message(chat_id, content.text, entities=entities, **common)
        self._budget(chat_id).spend(monotonic())

    async def _await_budget(self, chat_id: int) -> None:
        if delay := self._budget(chat_id).delay(monotonic()):
            await asyncio.sleep(delay)

    def _budget(self, chat_id: int) -> Budget:
        if chat_id not in self._budgets:
            limit = self._group_per_minute if chat_id < 0 else 0
            self._budgets[chat_id] = Budget(limit, 60, reserve=limit // 4)
        return self._budgets[chat_id]
