"""Long polling. An update is confirmed only once it would survive a crash."""

import asyncio
import logging
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

from telegram.error import TelegramError

from tgbot.game.door import Door
from tgbot.transports.telegram.arrivals import Arrival, read_message, read_press
from tgbot.transports.telegram.budget import MinuteTally
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import Client, Raw
from tgbot.transports.telegram.members import Members, is_present
from tgbot.transports.telegram.reception import Reception
from tgbot.transports.telegram.retry import persist
from tgbot.transports.telegram.sender import Sender
from tgbot.transports.telegram.strikes import Strikes
from tgbot.transports.telegram.wire import UPDATE_KINDS, ChatMessage, Update
from tgbot.transports.workers import Workers

log = logging.getLogger(__name__)

POLL_SECONDS = 30
FULL_BATCH = 100
BACKLOG_SECONDS = 120  # after this, one chat that is stuck holds the others' timers no longer
# Making a poll takes as long as playing a command, so the batch's answers go out first: one turn
# of the loop makes their requests, and the next writes them. A timer would cost a wake-up.
ANSWERS_FIRST_TURNS = 2
COMMANDS_PER_MINUTE = 120  # for one person in one chat, presses included
_TOO_FAST = f"не больше {COMMANDS_PER_MINUTE} команд в минуту. Лишние не выполнены, подождите."


class Poller:
    def __init__(
        self,
        bot: Client,
        door: Door,
        chats: Chats,
        members: Members,
        reception: Reception,
        sender: Sender,
        limited: bool,
    ) -> None:
        self._bot, self._door, self._chats, self._reception = bot, door, chats, reception
        self._inbox, self._timekeeper = reception.inbox, reception.timekeeper
        self._behind = True  # Telegram may hold updates from a time when we were not polling
        self._catching_up = Workers()
        self._members, self._sender, self._strikes = members, sender, Strikes(door)
        self._commands = MinuteTally() if limited else None
        self._first_batch = True  # all that an earlier run took and did not confirm is in it
        # Neither an answer nor a poll, which confirms, may leave before its commands are on disk.
        bot.before_each_call(door.db.flush)

    async def run(self) -> NoReturn:
        try:
            offset = None
            while True:
                offset = await self._take_batch(offset)
        finally:
            await self._catching_up.stop()

    async def _take_batch(self, offset: int | None) -> int | None:
        batch = await persist(partial(self._poll, offset), "get updates")
        for raw in batch:
            try:
                subject = f"reading {raw['update_id']}"
                async with self._strikes.watch(subject) if self._first_batch else nullcontext():
                    await self._take(Update.model_validate(raw))
            except Exception:
                log.exception("Passing over update %d, which is unreadable", raw["update_id"])
        await self._inbox.secure()
        if self._behind and len(batch) < FULL_BATCH:
            self._behind = False
            self._catching_up.start(self, self._catch_up)
        for _ in range(ANSWERS_FIRST_TURNS):
            await asyncio.sleep(0)
        self._first_batch = False
        # An offset is used once: after a quiet week, new ids may be lower than it.
        return batch[-1]["update_id"] + 1 if batch else None

    async def _poll(self, offset: int | None) -> list[Raw]:
        seconds = 0 if self._behind else POLL_SECONDS
        asked = {"offset": offset, "timeout": seconds, "allowed_updates": UPDATE_KINDS}
        try:
            return list(await self._bot.call("getUpdates", asked, waits=seconds))
        except TelegramError:
            self._behind, self._door.listening = True, False
            raise

    async def _catch_up(self) -> None:
        """Timers ring freely again once all that had waited has run."""
        with suppress(TimeoutError):
            async with asyncio.timeout(BACKLOG_SECONDS):
                await self._inbox.wait_for_earlier(self._door.clock() + timedelta(seconds=1))
        if not self._behind:
            self._door.listening = True
            await self._timekeeper.ring()

    async def _take(self, update: Update) -> None:
        if message := update.message or update.edited_message:
            if update.message:
                await self._note_chat(message)
            edited, comments = not update.message, await self._chats.holds_comments(message)
            self._admit(read_message(update.update_id, message, self._bot.bot, edited, comments))
        elif query := update.callback_query:
            on, now = query.message, self._door.clock()
            comments = on is not None and await self._chats.holds_comments(on)
            if on and on.chat.id < 0:
                self._members.sightings.add(on.chat.id, query.from_user.id, now)
            self._admit(read_press(update.update_id, query, now, comments))
        elif update.inline_query:
            self._reception.offer_rolls(update.inline_query)
        elif change := update.chat_member:
            member = change.new_chat_member
            await self._note_member(change.chat.id, member.user.id, is_present(member), change.date)

    async def _note_chat(self, message: ChatMessage) -> None:
        if message.migrate_to_chat_id:
            await self._chats.follow(message.chat.id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._chats.follow(message.migrate_from_chat_id, message.chat.id)
        elif message.chat.id > 0:  # an open private chat: what was kept for it can go now
            self._sender.wake(message.chat.id)
        elif left := message.left_chat_member:
            await self._note_member(message.chat.id, left.id, False, message.date)
        else:
            for user in filter(None, (message.from_user, *message.new_chat_members)):
                await self._note_member(message.chat.id, user.id, True, message.date)
            if (replied := message.reply_to_message) and replied.from_user:
                self._members.sightings.add(message.chat.id, replied.from_user.id, replied.date)

    async def _note_member(self, chat_id: int, user_id: int, present: bool, at: datetime) -> None:
        await self._members.note(chat_id, user_id, present)
        if present:
            self._members.sightings.add(chat_id, user_id, at)

    def _admit(self, arrival: Arrival | None) -> None:
        if not arrival:
            return
        if self._first_batch:
            arrival = replace(arrival, replayed=True)
        if not self._reception.concerns_us(arrival):
            self._inbox.reconsider(arrival)
            return
        sender = arrival.incoming.sender
        who = (arrival.incoming.chat_id, sender.id)
        # By the time of writing, so that what piled up during downtime is not a flood.
        written = (arrival.incoming.sent_at or self._door.clock()).timestamp()
        number = self._commands.count(who, written) if self._commands else 0
        if number <= COMMANDS_PER_MINUTE:
            self._inbox.put(arrival)
        elif arrival.query_id:
            self._reception.toast(arrival.query_id, f"{sender.name}, {_TOO_FAST}")
        elif number == COMMANDS_PER_MINUTE + 1:
            self._inbox.put(replace(arrival, notice=f"{sender.name}, {_TOO_FAST}"))
