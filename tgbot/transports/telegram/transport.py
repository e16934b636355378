"""The transport's parts, put together."""

import asyncio
import logging
from functools import partial

from telegram import Bot
from telegram.error import TelegramError

from config.settings import Settings
from tgbot.chat.registry import menu
from tgbot.game.door import Door
from tgbot.sheets.service import SheetSync
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import Client
from tgbot.transports.telegram.handler import Handler
from tgbot.transports.telegram.inbox import Inbox
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.poller import Poller
from tgbot.transports.telegram.retry import persist
from tgbot.transports.telegram.sender import Sender

log = logging.getLogger(__name__)

BACKLOG_SECONDS = 10  # for what was sent while the bot was down
STOP_SECONDS = 2  # for answers on their way; the rest wait in the outbox


async def converse(
    bot: Client, door: Door, sync: SheetSync, settings: Settings, chats: Chats, members: Members
) -> None:
    """Talk to Telegram until cancelled, or until it rejects the token with `InvalidToken`."""
    group_budget = settings.group_messages_per_minute
    sender = Sender(bot, door, chats, members, group_budget, settings.messages_per_second)
    handler = Handler(bot, door, sync, chats, members)
    inbox = Inbox(door.db, handler.act, line_of=chats.original)
    try:
        await _introduce(bot)
        door.on_message.append(sender.wake)
        sender.resume()
        inbox.resume()
        asyncio.get_running_loop().call_later(BACKLOG_SECONDS, setattr, door, "listening", True)
        await Poller(
            bot, door, chats, members, handler, inbox, sender, limited=group_budget > 0
        ).run()
    finally:
        await inbox.stop()
        await handler.stop(STOP_SECONDS)
        await sender.stop(STOP_SECONDS)
        await bot.shutdown()


async def _introduce(bot: Bot) -> None:
    await persist(bot.initialize, "reach Telegram")
    await persist(bot.delete_webhook, "remove the webhook")
    try:
        await persist(partial(bot.set_my_commands, menu()), "publish the menu", tries=3)
    except TelegramError as error:
        log.warning("The command menu stays as it was: %s", error)
    log.info("Running as @%s", bot.username)
    if not bot.bot.can_read_all_group_messages:
        log.warning("Privacy mode is on and may hide Russian commands; see `prival doctor`")
