"""The transport's parts, put together."""

import logging

from config.settings import Settings
from tgbot.game.door import Door
from tgbot.sheets.service import SheetSync
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import Client
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.menus import Menus
from tgbot.transports.telegram.poller import Poller
from tgbot.transports.telegram.reception import Reception
from tgbot.transports.telegram.retry import persist
from tgbot.transports.telegram.sender import Sender

log = logging.getLogger(__name__)

STOP_SECONDS = 2  # for answers on their way; the rest wait in the outbox


async def converse(
    bot: Client, door: Door, sync: SheetSync, settings: Settings, chats: Chats, members: Members
) -> None:
    """Talk to Telegram until cancelled, or until it rejects the token with `InvalidToken`."""
    sender, menus = Sender(bot, door, chats, members, settings), Menus(bot, door)
    reception = Reception(bot, door, sync, chats, members)
    limited = settings.group_messages_per_minute > 0
    poller = Poller(bot, door, chats, members, reception, sender, limited)
    try:
        await persist(bot.initialize, "reach Telegram")
        await persist(bot.delete_webhook, "remove the webhook")
        await menus.publish()
        log.info("Running as @%s", bot.username)
        if not bot.bot.can_read_all_group_messages:
            log.warning("Privacy mode is on and may hide Russian commands; see `prival doctor`")
        door.on_message += [sender.wake, menus.review]
        members.sightings.on_return.append(sender.wake_if_holding)
        sender.resume()
        reception.inbox.resume()
        await poller.run()
    finally:
        await menus.stop()
        await reception.stop(STOP_SECONDS)
        await sender.stop(STOP_SECONDS)
        await bot.shutdown()
