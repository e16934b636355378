"""Acting on one arrival: who sent it, whether they may, and handing it to the game."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from uuid import uuid4

from telegram import Bot, InlineQueryResultArticle, InputTextMessageContent
from telegram.constants import CallbackQueryLimit
from telegram.error import TelegramError

from tgbot.chat import inline
from tgbot.chat.dispatch import Dispatcher
from tgbot.chat.notebook import files
from tgbot.chat.unsigned import is_outside_any_game, starts_a_game
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming, notice
from tgbot.sheets.service import SheetSync
from tgbot.sheets.upload import MAX_UPLOAD_BYTES, receive_workbook, wants_upload
from tgbot.store import campaigns, sent, updates
from tgbot.store.chats import Mark, add_mark
from tgbot.transports.telegram.anonymous import Anonymous
from tgbot.transports.telegram.arrivals import PHOTO, Arrival, Sequels, Upload, person
from tgbot.transports.telegram.budget import MinuteTally
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.inbox import Inbox
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.telegram.strikes import Deadly, Strikes
from tgbot.transports.telegram.wire import InlineQuery
from tgbot.transports.timekeeper import Timekeeper
from tgbot.transports.workers import Workers
from tgbot.views import delivery

log = logging.getLogger(__name__)

_Receiver = Callable[[Door, Incoming, bytes | None, str], Awaitable[None]]

_FAULT = "Не получилось из-за ошибки в боте. Ничего не изменилось, попробуйте ещё раз."
_DEADLY = "Одну из команд пропускаю: на ней бот трижды останавливался. Она не выполнена."
_NO_DOWNLOAD = "Не удалось получить файл от Telegram. Пришлите его ещё раз."
_STRANGER = (
    "Это закрытый бот. Чтобы играть здесь, попросите его владельца "
    "добавить {chat_id} в PRIVAL_ALLOWED_CHATS."
)


class Reception:
    def __init__(
        self, bot: Bot, door: Door, sync: SheetSync, chats: Chats, members: Members
    ) -> None:
        self._bot, self._door, self._sync, self._chats = bot, door, sync, chats
        self._members, self._anonymous = members, Anonymous(door, chats, members)
        self._strikes = Strikes(door)
        self._dispatcher = Dispatcher(door)
        self._sequels = Sequels()
        self._strangers = MinuteTally()
        self._answers = Workers()
        self.timekeeper = Timekeeper(door, sync)
        self.inbox = Inbox(door.db, self._act_safely, line_of=chats.original)

    def concerns_us(self, arrival: Arrival) -> bool:
        incoming = self._here(arrival.incoming)
        if incoming.edited and not self._corrects(incoming):
            return False
        if arrival.notice or arrival.upload or self._anonymous.may_be_an_answer(incoming):
            return True
        return self._dispatcher.addressed(incoming)

    async def _act_safely(self, arrival: Arrival) -> None:
        chat_id = arrival.incoming.chat_id
        try:
            # Whatever killed the process comes again at the next start, so only then is it counted.
            subject = f"update {arrival.id}"
            async with self._strikes.watch(subject) if arrival.replayed else nullcontext():
                toast = await persist(partial(self._act, arrival), "store an update")
        except Deadly:
            log.error("Passing over an update in chat %d: it stops the bot", chat_id)
            toast = await store(self._refuse, arrival, _DEADLY)
        except Exception:
            log.exception("Fault in chat %d", chat_id)
            toast = await store(self._refuse, arrival, _FAULT)
        if arrival.query_id:
            self.toast(arrival.query_id, toast)

    def toast(self, query_id: str, text: str) -> None:
        text = text[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH]
        self._answer(query_id, partial(self._bot.answer_callback_query, query_id, text or None))

    def offer_rolls(self, query: InlineQuery) -> None:
        self._answer(query.id, partial(self._offer_rolls, query))

    async def stop(self, grace: float) -> None:
        await self.inbox.stop()
        await self._answers.stop(grace)

    async def _act(self, arrival: Arrival) -> str:
        """Returns the toast for a press. Safe to repeat: an update takes effect only once."""
        incoming, door = self._here(arrival.incoming), self._door
        if not self.concerns_us(arrival):
            return ""
        if not await self._members.admits(incoming.chat_id):
            return self._turn_away(arrival)
        if arrival.notice:
            return self._refuse(arrival, arrival.notice)
        home = incoming.chat_id
        if incoming.private:
            doubted = await self._members.review_seats(incoming.sender.id)
            campaign_id = door.campaign_for(self._here(incoming)) or 0
            home = campaigns.chat_of(door.db, campaign_id) or home
            if not await self._members.admits(home):
                return self._turn_away(arrival)
            if campaign_id in doubted and not is_outside_any_game(door, incoming):
                return self._refuse(
                    arrival, delivery.unconfirmed_gm(door.record(campaign_id).title)
                )
        else:
            await self._members.sightings.keep(incoming.chat_id, incoming.sender.id)
        await self._let_nights_pass(home, incoming)
        if (here := self._here(incoming)) is not arrival.incoming:
            arrival = replace(arrival, incoming=here)
        signed = await self._anonymous.signed(arrival)
        if isinstance(signed, str):
            return signed
        arrival, incoming = signed, signed.incoming
        if arrival.upload and (receiver := self._receiver(incoming, arrival.upload.name)):
            await self._receive(arrival, arrival.upload, incoming, receiver)
            return ""
        hides_posts = False
        if (gms := self._dispatcher.wants_roster(self._here(incoming))) is not None:
            incoming = await self._members.with_roster(incoming, gms)
            hides_posts = starts_a_game(door, incoming) and await self._is_half_deaf(incoming)
        in_private = incoming.sender.id if incoming.private else None
        await self._sync.wake(self._chats.current(home), in_private)
        # Commands that come together share the flush that precedes the next call to Telegram.
        with door.db.transaction(wait=not self.inbox.is_crowded):
            incoming = self._here(incoming)
            toast = self._run(incoming)
            if hides_posts and add_mark(door.db, incoming.chat_id, Mark.TOLD_OF_PRIVACY):
                door.post(notice(incoming, delivery.PRIVACY_MODE))
        return toast

    async def _let_nights_pass(self, home: int, incoming: Incoming) -> None:
        """Those that fell before this was sent, after whatever was sent before them."""
        db, sent_at = self._door.db, incoming.sent_at
        if sent_at and campaigns.due_in(db, home, sent_at):
            await self.inbox.wait_for_earlier(sent_at, home)
            if campaign_id := campaigns.due_in(db, home, sent_at):
                await self.timekeeper.pass_time(campaign_id, sent_at)

    def _run(self, incoming: Incoming) -> str:
        """A message can be corrected until it runs, by an edit or by a button of its refusal."""
        db, chat_id, message_id = self._door.db, incoming.chat_id, incoming.message_id
        if incoming.edited and not self._corrects(incoming):
            return ""
        answer = self._dispatcher.handle(self._sequels.joined(incoming, self._door.clock()))
        if not incoming.press:
            if answer.refused:
                updates.mark_refused(db, incoming, self._door.clock())
            elif incoming.edited:
                updates.unmark_refused(db, chat_id, message_id)
        elif not answer.refused and (shown := sent.find(db, chat_id, message_id or 0)):
            updates.unmark_refused(db, chat_id, shown.cause)
        return answer.toast

    def _corrects(self, edit: Incoming) -> bool:
        return updates.is_corrected_by(self._door.db, edit, self._door.clock())

    async def _is_half_deaf(self, incoming: Incoming) -> bool:
        """Privacy mode hides a group's posts from a bot that is not its administrator."""
        bot, chat_id = self._bot, incoming.chat_id
        if incoming.private or bot.bot.can_read_all_group_messages:
            return False
        me = await self._chats.ask(chat_id, lambda _: bot.get_me())  # it may have been switched off
        if me and me.can_read_all_group_messages:
            return False
        return not await self._members.is_admin(chat_id, bot.id)

    def _here(self, incoming: Incoming) -> Incoming:
        """During any wait, the group may have got a new id, or our message its record."""
        if incoming.private and incoming.replied_id:
            shown = sent.find(self._door.db, incoming.chat_id, incoming.replied_id)
            return replace(incoming, replied_campaign=shown.campaign_id if shown else None)
        chat_id = self._chats.current(incoming.chat_id)
        return incoming if chat_id == incoming.chat_id else replace(incoming, chat_id=chat_id)

    def _receiver(self, incoming: Incoming, name: str) -> _Receiver | None:
        if files.wants(incoming, name):
            return files.receive
        is_ours = name != PHOTO and wants_upload(self._door, self._here(incoming), name)
        return receive_workbook if is_ours else None

    async def _receive(
        self, arrival: Arrival, upload: Upload, incoming: Incoming, receiver: _Receiver
    ) -> None:
        async def download() -> bytes:
            file = await self._bot.get_file(upload.file_id)
            return bytes(await file.download_as_bytearray())

        if updates.has_run(self._door.db, arrival.id):
            return
        try:
            fits = upload.size <= MAX_UPLOAD_BYTES
            data = await persist(download, "download a file", tries=4) if fits else None
        except TelegramError as error:
            log.warning("No download in chat %d: %s", incoming.chat_id, error)
            self._refuse(arrival, _NO_DOWNLOAD)
        else:
            await receiver(self._door, self._here(incoming), data, upload.name)

    def _turn_away(self, arrival: Arrival) -> str:
        chat_id = self._chats.current(arrival.incoming.chat_id)
        if arrival.upload or self._strangers.count(chat_id, time.time()) > 1:
            return ""
        log.info("Chat %d is not in PRIVAL_ALLOWED_CHATS", chat_id)
        return self._refuse(arrival, _STRANGER.format(chat_id=chat_id))

    def _refuse(self, arrival: Arrival, text: str) -> str:
        """Say this in place of the game's answer: in the chat, or as a toast for a press."""
        incoming, door = self._here(arrival.incoming), self._door
        with door.db.transaction():
            if updates.claim(door.db, arrival.id, door.clock()) and not arrival.query_id:
                door.post(notice(incoming, text))
        return text

    async def _offer_rolls(self, query: InlineQuery) -> None:
        asker = person(query.from_user)
        admitted = await self._members.admits(asker.id)
        found = inline.rolls(self._door, asker, query.query) if admitted else []
        results = [
            InlineQueryResultArticle(
                uuid4().hex,
                offer.title,
                InputTextMessageContent(offer.text),
                description=offer.description,
            )
            for offer in found
        ]
        # A cached answer would be the same roll again.
        await self._bot.answer_inline_query(query.id, results, cache_time=0, is_personal=True)

    def _answer(self, query_id: str, call: Callable[[], Awaitable[object]]) -> None:
        """A query lives for seconds, so its answer is neither stored nor tried for long."""

        async def answer() -> None:
            try:
                await persist(call, "answer a query", tries=3)
            except TelegramError as error:
                log.info("A query went unanswered: %s", error)

        self._answers.start(query_id, answer)
