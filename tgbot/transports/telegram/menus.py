"""Publishing the menus of commands: a short one for everybody, and their own for each GM."""

import asyncio
import logging
import zlib
from functools import partial

from telegram import (
    Bot,
    BotCommandScope,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
    BotCommandScopeChatMember,
)
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from tgbot.chat import registry
from tgbot.game.door import Door
from tgbot.store import campaigns, chats, seats
from tgbot.transports.telegram.retry import persist, store
from tgbot.transports.workers import Workers

log = logging.getLogger(__name__)

# Answers go first, and a run of them in one chat costs one look at who its GMs are.
PAUSE_SECONDS = 1.0


class Menus:
    def __init__(self, bot: Bot, door: Door) -> None:
        self._bot, self._door, app = bot, door, door.app_link is not None
        self._for_gms = {private: registry.gms_menu(private, app) for private in (False, True)}
        self._checksum = zlib.crc32(repr(self._for_gms).encode())
        self._spoken_in: set[int] = set()
        self._workers = Workers()

    async def publish(self) -> None:
        for private, scope in ((False, None), (True, BotCommandScopeAllPrivateChats())):
            menu = registry.players_menu(private, self._door.app_link is not None)
            call = partial(self._bot.set_my_commands, menu, scope)
            try:
                await persist(call, "publish the menu", tries=3)
            except TelegramError as error:
                log.warning("The command menu stays as it was: %s", error)

    def review(self, chat_id: int) -> None:
        """Whatever makes or unmakes a GM is answered in the chat."""
        self._spoken_in.add(chat_id)
        self._workers.start(self, self._review)

    async def stop(self) -> None:
        await self._workers.stop()

    async def _review(self) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        spoken_in, self._spoken_in = self._spoken_in, set()
        for chat_id in spoken_in:
            given, gms = chats.gm_menus(self._door.db, chat_id), self._gms(chat_id)
            for user_id in gms | given.keys():
                if user_id not in gms or given.get(user_id) != self._checksum:
                    await self._change(chat_id, user_id, is_gm=user_id in gms)

    def _gms(self, chat_id: int) -> set[int]:
        db = self._door.db
        if chat_id < 0:
            return set(campaigns.gms(db, chat_id))
        homes = seats.held(db, chat_id).values()
        return {chat_id} if any(chat_id in campaigns.gms(db, home) for home in homes) else set()

    async def _change(self, chat_id: int, user_id: int, is_gm: bool) -> None:
        db, private = self._door.db, chat_id > 0
        scope: BotCommandScope = (
            BotCommandScopeChat(chat_id) if private else BotCommandScopeChatMember(chat_id, user_id)
        )
        try:
            if is_gm:
                await self._bot.set_my_commands(self._for_gms[private], scope)
            else:
                await self._bot.delete_my_commands(scope)
        except (BadRequest, ChatMigrated, Forbidden) as error:
            log.info("No menu for a GM in chat %d: %s", chat_id, error)
            if private and is_gm:  # not open yet
                return
        except TelegramError:  # it is tried again with the chat's next answer
            return
        await store(chats.put_gm_menu, db, chat_id, user_id, self._checksum if is_gm else None)
