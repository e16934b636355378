"""Emptying the outbox. Each chat has its own order, budget and retries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic
from typing import TypeVar

from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, TelegramError

from config.settings import Settings
from tgbot.game.door import Door
from tgbot.messages.envelopes import Outgoing
from tgbot.messages.text import compose, cut
from tgbot.store import buttons, outbox, sent
from tgbot.store.sent import Shown
from tgbot.transports.deferred import Rendered, without_media
from tgbot.transports.telegram.budget import Budget
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import Client
from tgbot.transports.telegram.members import Members, Standing
from tgbot.transports.telegram.outgoing import calls, editing
from tgbot.transports.telegram.outgoing.lanes import Lane, Watch
from tgbot.transports.telegram.outgoing.rendering import Renderer
from tgbot.transports.telegram.outgoing.splitting import Piece, inline, join, pieces
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.workers import Workers
from tgbot.views import delivery

log = logging.getLogger(__name__)
T = TypeVar("T")

SENDS_AT_ONCE = 30
_TIDIED = 4  # how many of a chat's latest keyboards lose their dead buttons
_TOPIC_GONE = ("thread not found", "topic_closed", "topic_deleted")


class _Unconfirmed(Exception):
    """This campaign's secrets wait until their addressee is known to be in its group."""


class Sender:
    def __init__(
        self, bot: Client, door: Door, chats: Chats, members: Members, settings: Settings
    ) -> None:
        self._bot, self._door, self._db = bot, door, door.db
        self._chats, self._members = chats, members
        self._renderer = Renderer(door)
        self._group_per_minute = settings.group_messages_per_minute
        self._lanes: dict[int, Lane] = {}
        # A little over a second, since calls take unequal times to get there.
        self._overall = Budget(settings.messages_per_second, 1.1)
        self._overall_turn = asyncio.Lock()
        self._connections = asyncio.Semaphore(SENDS_AT_ONCE)
        self._workers = Workers()

    def resume(self) -> None:
        for chat_id in outbox.chats(self._db):
            self.wake(chat_id)

    def wake(self, chat_id: int) -> None:
        self._lane(chat_id).nudge()
        self._workers.start(chat_id, partial(self._serve, chat_id))

    def wake_if_holding(self, user_id: int) -> None:
        if (lane := self._lanes.get(user_id)) and lane.told_of:
            self.wake(user_id)

    async def stop(self, grace: float) -> None:
        await self._workers.stop(grace)

    async def _serve(self, chat_id: int) -> None:
        self._lane(chat_id).held.clear()
        while rows := await self._lane(chat_id).next():
            if not await self._send(rows):
                return
            if acted := [message for message in rows.values() if message.entries or message.tap]:
                await self._tidy(chat_id, acted)

    async def _send(self, rows: dict[int, Outgoing]) -> bool:
        """Send the first of these, joined. False if they are to stay in the outbox for now."""
        waiting = rows.values()
        message, taken = join(
            map(self._without_dead_buttons, waiting) if len(rows) > 1 else waiting
        )
        ids = list(rows)[:taken]
        try:
            if not await self._edit(message, ids[0]):
                await self._deliver(message, await self._renderer.render(message, ids[0]))
        except ChatMigrated as moved:
            await self._chats.follow(message.chat_id, moved.new_chat_id)
            return False
        except _Unconfirmed:
            await store(self._hold, message.chat_id, message.of_campaign or 0)
            return True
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
        await store(outbox.remove, self._db, ids)
        return True

    def _hold(self, user_id: int, campaign_id: int) -> None:
        lane = self._lane(user_id)
        lane.held.add(campaign_id)
        if campaign_id not in lane.told_of:
            note = delivery.unconfirmed_gm(self._door.record(campaign_id).title)
            self._door.post(Outgoing(chat_id=user_id, spans=compose([note]), keep=True))
            lane.told_of.add(campaign_id)

    def _without_dead_buttons(self, message: Outgoing) -> Outgoing:
        """A battle's every message has buttons. Once play has moved past them, it can be joined."""
        if buttons.working(self._db, message.chat_id, message.keyboard):
            return message
        ours = (buttons.find(self._db, message.chat_id, row[0].data) for row in message.keyboard)
        return message.evolve(keyboard=()) if all(ours) else message

    async def _edit(self, answer: Outgoing, row_id: int) -> bool:
        """False if the answer to a tap is still to be sent, as a message of its own."""
        db, chat_id = self._db, answer.chat_id
        if not answer.tap or not (shown := sent.find(db, chat_id, answer.tap.message_id)):
            return False
        working = buttons.working(db, chat_id, shown.keyboard)
        if not (message := editing.edited(shown, answer, working)):
            return False
        piece, *_ = pieces(message, await self._renderer.render(message, row_id))
        call = partial(calls.edit, self._bot, chat_id, shown, piece)
        try:
            await persist(partial(self._paced, chat_id, call), f"edit in chat {chat_id}")
        except BadRequest as error:
            if "not modified" not in error.message.lower():
                log.info("Chat %d gets a message for an edit: %s", chat_id, error)
                return False
        await self._remember(message, shown.message_id, shown.photo)
        return True

    async def _tidy(self, chat_id: int, acted: list[Outgoing]) -> None:
        """Take dead buttons away, while nothing else wants the budget."""
        db, lane = self._db, self._lane(chat_id)
        tapped = [message.tap.message_id for message in acted if message.tap]
        campaign_id = acted[-1].of_campaign or self._door.campaign_in(chat_id) or 0
        if not tapped and lane.watch and lane.watch.is_calm(campaign_id):
            return
        lane.watch = None
        if not lane.is_idle():
            return
        watch, found = Watch(db, campaign_id), (sent.find(db, chat_id, each) for each in tapped)
        for shown in dict.fromkeys([*filter(None, found), *sent.perishable(db, chat_id, _TIDIED)]):
            working = buttons.working(db, chat_id, shown.keyboard)
            watch.add(working.values())
            if (kept := editing.only(shown.keyboard, working)) == shown.keyboard:
                continue
            if not lane.is_idle():
                return
            edit = {
                "chat_id": chat_id,
                "message_id": shown.message_id,
                "reply_markup": inline(kept),
            }
            try:
                await self._paced(chat_id, partial(self._bot.call, "editMessageReplyMarkup", edit))
            except TelegramError as error:  # a dead button only says that it is
                log.info("Old buttons stay in chat %d: %s", chat_id, error)
            shown = shown.evolve(keyboard=kept)
            await store(sent.put, db, chat_id, shown, self._door.clock())
        lane.watch = watch

    async def _remember(self, message: Outgoing, message_id: int, photo: bool) -> None:
        db, chat_id = self._db, message.chat_id
        offered = buttons.working(db, chat_id, message.keyboard).values()
        if (lane := self._lane(chat_id)).watch:
            lane.watch.add(offered)
        if len(offered) < sum(map(len, message.keyboard)):  # some died on the way
            lane.watch = None
        shown = Shown(
            message_id=message_id,
            results=cut(message.spans, 0, message.lasting),
            keyboard=message.keyboard,
            entries=message.entries,
            asker=message.asker,
            campaign_id=message.of_campaign,
            photo=photo,
            cause=message.cause,
            perishable=not offered or any(each.seen or each.group for each in offered),
        )
        await store(sent.put, db, chat_id, shown, self._door.clock())

    async def _deliver(self, message: Outgoing, rendered: Rendered) -> None:
        for piece in (parts := pieces(message, rendered)):
            try:
                posted = await self._send_piece(message, piece)
            except BadRequest as error:
                if not (piece.content.photo or piece.content.file) or _shut(error):
                    raise
                # A group may forbid photos or documents, and still allow text.
                log.info("Chat %d gets text for an attachment: %s", message.chat_id, error)
                return await self._deliver(message, without_media(message))
            replied_to = message.entries or message.of_campaign
            if posted and (replied_to or (piece is parts[-1] and message.keyboard)):
                part = message if len(parts) == 1 else _part_of(message, piece)
                await self._remember(part, posted, bool(piece.content.photo))
        return None

    async def _send_piece(self, message: Outgoing, piece: Piece) -> int | None:
        """To its own topic; if that is closed, to General or to one that was open lately."""
        doing, tried = f"send to chat {message.chat_id}", set[int | None]()
        lane = self._lane(message.chat_id)
        while True:
            try:
                posted = await persist(partial(self._call, message, piece), doing)
                lane.topic = message.thread_id or lane.topic
                return posted
            except BadRequest as error:
                tried.add(message.thread_id)
                campaign_id = self._door.campaign_in(message.chat_id)
                latest = self._door.record(campaign_id).thread_id if campaign_id else None
                untried = [topic for topic in (None, latest, lane.topic) if topic not in tried]
                if not _topic_gone(error) or not untried:
                    raise
                message = message.evolve(thread_id=untried[0])

    async def _call(self, message: Outgoing, piece: Piece) -> int | None:
        # At each try, since a secret may have waited for days.
        if secret := message.secret:
            standing = await self._members.standing_for(secret, message.chat_id)
            if standing is Standing.UNCONFIRMED:
                raise _Unconfirmed
            self._lane(message.chat_id).told_of.discard(secret.campaign_id)
            if standing is Standing.OUT:
                return None
        return await self._paced(message.chat_id, partial(calls.send, self._bot, message, piece))

    async def _paced(self, chat_id: int, call: Callable[[], Awaitable[T]]) -> T:
        """Sends and edits share the budgets."""
        await self._lane(chat_id).room()
        async with self._connections:
            async with self._overall_turn:
                if delay := self._overall.delay(monotonic()):
                    await asyncio.sleep(delay)
                self._overall.spend(monotonic())
            result = await call()
        self._lane(chat_id).spend()
        return result

    def _lane(self, chat_id: int) -> Lane:
        if chat_id not in self._lanes:
            per_minute = self._group_per_minute if chat_id < 0 else 0
            self._lanes[chat_id] = Lane(self._db, chat_id, per_minute)
        return self._lanes[chat_id]


def _part_of(message: Outgoing, piece: Piece) -> Outgoing:
    """One of the several that a long message became. Its results end where the whole one's do."""
    spans = piece.content.spans
    lasting = len(piece.content.text) - (len(message.text) - message.lasting)
    keyboard = message.keyboard if piece.markup else ()
    return message.evolve(spans=spans, lasting=max(lasting, 0), keyboard=keyboard)


def _shut(error: BadRequest | Forbidden) -> bool:
    return isinstance(error, Forbidden) or "chat not found" in error.message.lower()


def _topic_gone(error: BadRequest | Forbidden) -> bool:
    return any(sign in error.message.lower() for sign in _TOPIC_GONE)
