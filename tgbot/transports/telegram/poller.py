"""Long polling. An update is confirmed only once it would survive a crash."""

import asyncio
import logging
import time
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NoReturn

from telegram import Message, Update

from tgbot.game.door import Door
from tgbot.transports.telegram.arrivals import UPDATE_KINDS, Arrival, read_message, read_press
from tgbot.transports.telegram.budget import MinuteTally
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import Client
from tgbot.transports.telegram.handler import Handler
from tgbot.transports.telegram.inbox import Inbox
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.retry import persist
from tgbot.transports.telegram.sender import Sender
from tgbot.transports.telegram.strikes import Strikes

log = logging.getLogger(__name__)

POLL_SECONDS = 30
# Making a poll takes as long as playing a command, so the batch's answers go out first.
ANSWERS_FIRST_SECONDS = 0.001
COMMANDS_PER_MINUTE = 120  # for one person in one chat, presses included
_TOO_FAST = f"не больше {COMMANDS_PER_MINUTE} команд в минуту. Лишние не выполнены, подождите."


class Poller:
    def __init__(
        self,
        bot: Client,
        door: Door,
        chats: Chats,
        members: Members,
        handler: Handler,
        inbox: Inbox,
        sender: Sender,
        limited: bool,
    ) -> None:
        self._bot, self._chats, self._handler, self._inbox = bot, chats, handler, inbox
        self._members, self._sender, self._strikes = members, sender, Strikes(door)
        self._commands = MinuteTally() if limited else None
        self._first_batch = True  # all that an earlier run took and did not confirm is in it
        # Neither an answer nor a poll, which confirms, may leave before its commands are on disk.
        bot.before_each_call(door.db.flush)

    async def run(self) -> NoReturn:
        offset = None
        while True:
            poll = partial(self._bot.poll, offset, POLL_SECONDS, UPDATE_KINDS)
            batch = await persist(poll, "get updates")
            for raw in batch:
                try:
                    watch = self._strikes.watch(f"reading {raw['update_id']}")
                    async with watch if self._first_batch else nullcontext():
                        await self._take(Update.de_json(raw, self._bot))
                except Exception:
                    log.exception("Passing over update %d, which is unreadable", raw["update_id"])
            await self._inbox.secure()
            await asyncio.sleep(ANSWERS_FIRST_SECONDS)
            self._first_batch = False
            # An offset is used once: after a quiet week, new ids may be lower than it.
            offset = batch[-1]["update_id"] + 1 if batch else None

    async def _take(self, update: Update) -> None:
        if message := update.message:
            await self._note_chat(message)
            # By the time of writing, so that what piled up during downtime is not a flood.
            written = message.date.timestamp()
            self._admit(read_message(update.update_id, message, self._bot.bot), written)
        elif update.callback_query:
            self._admit(read_press(update.update_id, update.callback_query), time.time())
        elif update.inline_query:
            self._handler.offer_rolls(update.inline_query)

    async def _note_chat(self, message: Message) -> None:
        if message.migrate_to_chat_id:
            await self._chats.follow(message.chat_id, message.migrate_to_chat_id)
        elif message.migrate_from_chat_id:
            await self._chats.follow(message.migrate_from_chat_id, message.chat_id)
        elif message.chat_id > 0:  # an open private chat: what was kept for it can go now
            self._sender.wake(message.chat_id)
        elif left := message.left_chat_member:
            await self._members.note(message.chat_id, left.id, present=False)
        else:
            for user in filter(None, (message.from_user, *message.new_chat_members)):
                await self._members.note(message.chat_id, user.id, present=True)

    def _admit(self, arrival: Arrival | None, written: float) -> None:
        if not arrival:
            return
        if self._first_batch:
            arrival = replace(arrival, replayed=True)
        if not self._handler.concerns_us(arrival):
            # It may yet answer a question that its author's waiting command will ask.
            if self._inbox.holds_more_from(arrival.incoming):
                self._inbox.put(arrival)
            return
        sender = arrival.incoming.sender
        who = (arrival.incoming.chat_id, sender.id)
        number = self._commands.count(who, written) if self._commands else 0
        if number <= COMMANDS_PER_MINUTE:
            self._inbox.put(arrival)
        elif arrival.query_id:
            self._handler.toast(arrival.query_id, f"{sender.name}, {_TOO_FAST}")
        elif number == COMMANDS_PER_MINUTE + 1:
            self._inbox.put(replace(arrival, notice=f"{sender.name}, {_TOO_FAST}"))
