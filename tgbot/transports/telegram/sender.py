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
from tgbot.transports.deferred import Rendered, without_media
from tgbot.transports.telegram.budget import Budget
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.outgoing.lanes import Lane
from tgbot.transports.telegram.outgoing.rendering import Renderer
from tgbot.transports.telegram.outgoing.splitting import Piece, join, pieces
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.workers import Workers

log = logging.getLogger(__name__)

SENDS_AT_ONCE = 30
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")


class Sender:
    def __init__(
        self,
        bot: Bot,
        door: Door,
        chats: Chats,
        members: Members,
        group_per_minute: int,
        per_second: int,
    ) -> None:
        self._bot, self._door, self._db = bot, door, door.db
        self._chats, self._members = chats, members
        self._renderer = Renderer(door)
        self._group_per_minute = group_per_minute
        self._lanes: dict[int, Lane] = {}
        # A little over a second, since calls take unequal times to get there.
        self._overall = Budget(per_second, 1.1)
        self._overall_turn = asyncio.Lock()
        self._connections = asyncio.Semaphore(SENDS_AT_ONCE)
        self._workers = Workers()

    def resume(self) -> None:
        for chat_id in outbox.chats(self._db):
            self.wake(chat_id)

    def wake(self, chat_id: int) -> None:
        self._lane(chat_id).nudge()
        self._workers.start(chat_id, partial(self._serve, chat_id))

    async def stop(self, grace: float) -> None:
        await self._workers.stop(grace)

    async def _serve(self, chat_id: int) -> None:
        while rows := await self._lane(chat_id).next():
            if not await self._send(rows):
                return

    async def _send(self, rows: dict[int, Outgoing]) -> bool:
        """Send the first of these, joined. False if they are to stay in the outbox for now."""
        joining = len(rows) > 1
        message, taken = join(
            map(self._without_dead_buttons, rows.values()) if joining else rows.values()
        )
        ids = list(rows)[:taken]
        try:
            await self._deliver(message, await self._renderer.render(message, ids[0]))
        except ChatMigrated as moved:
            await self._chats.follow(message.chat_id, moved.new_chat_id)
            return False
        except InvalidToken:
            return False
        except (BadRequest, Forbidden) as error:
            if _shut(error) and message.keep:
                return False
            if taken > 1 and not _shut(error) and not _topic_gone(error):
                return await self._send({ids[0]: rows[ids[0]]})  # only the one at fault is lost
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
            if not found or not journal.touched_since(
                self._db, campaign_id, found.revision, found.button.watches
            ):
                return message
        return message.evolve(keyboard=())

    async def _deliver(self, message: Outgoing, rendered: Rendered) -> None:
        for piece in pieces(message, rendered):
            try:
                await self._send_piece(message, piece)
            except BadRequest as error:
                if not (piece.content.photo or piece.content.file) or _shut(error):
                    raise
                # A group may forbid photos or documents, and still allow text.
                log.info("Chat %d gets text for an attachment: %s", message.chat_id, error)
                return await self._deliver(message, without_media(message))
        return None

    async def _send_piece(self, message: Outgoing, piece: Piece) -> None:
        """To its own topic; if that is closed, to General or to one that was open lately."""
        doing, tried = f"send to chat {message.chat_id}", set[int | None]()
        lane = self._lane(message.chat_id)
        while True:
            try:
                await persist(partial(self._call, message, piece), doing)
                lane.topic = message.thread_id or lane.topic
                return
            except BadRequest as error:
                tried.add(message.thread_id)
                campaign_id = self._door.campaign_in(message.chat_id)
                latest = self._door.record(campaign_id).thread_id if campaign_id else None
                untried = [topic for topic in (None, latest, lane.topic) if topic not in tried]
                if not _topic_gone(error) or not untried:
                    raise
                message = message.evolve(thread_id=untried[0])

    async def _call(self, message: Outgoing, piece: Piece) -> None:
        chat_id, content, entities = message.chat_id, piece.content, piece.entities or None
        await self._lane(chat_id).room()
        # At each try, since a secret may have waited for days.
        if message.secret and not await self._members.may_hear(chat_id, message.secret):
            return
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
        self._lane(chat_id).spend()

    def _lane(self, chat_id: int) -> Lane:
        if chat_id not in self._lanes:
            per_minute = self._group_per_minute if chat_id < 0 else 0
            self._lanes[chat_id] = Lane(self._db, chat_id, per_minute)
        return self._lanes[chat_id]


def _shut(error: BadRequest | Forbidden) -> bool:
    return isinstance(error, Forbidden) or "chat not found" in error.message.lower()


def _topic_gone(error: BadRequest | Forbidden) -> bool:
    return any(sign in error.message.lower() for sign in _TOPIC_GONE)
