"""`prival run`: Telegram, the sheets and the clock in one process."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from functools import partial

from telegram.error import InvalidToken

from config.settings import Settings, SettingsError
from tgbot.app.startup import connect_google, open_door, port_trouble
from tgbot.app.ticks import Rewinder, Ticks
from tgbot.game.dice import SystemDice
from tgbot.game.door import Door
from tgbot.sheets.service import SheetSync
from tgbot.store import buttons, updates
from tgbot.store import chats as stored_chats
from tgbot.transports.telegram.chats import Chats
from tgbot.transports.telegram.client import REJECTED_TOKEN, Client, make_bot
from tgbot.transports.telegram.members import Members
from tgbot.transports.telegram.transport import converse
from tgbot.transports.timekeeper import Timekeeper

log = logging.getLogger(__name__)

NIGHT_TICK_SECONDS = 5
PRUNE_SECONDS = 24 * 3600


def run(settings: Settings) -> None:
    bot, google = make_bot(settings), connect_google(settings)
    with open_door(settings, settings.database, partial(datetime.now, UTC), SystemDice()) as door:

        async def main() -> None:
            quota = settings.google_requests_per_minute
            sync = SheetSync(door, google, settings.sync_seconds, quota)
            serving = asyncio.create_task(serve(bot, door, sync, settings))
            loop = asyncio.get_running_loop()
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(serving.cancel))
            with suppress(asyncio.CancelledError):
                await serving

        tune()
        try:
            asyncio.run(main())
        except InvalidToken:
            raise SettingsError(REJECTED_TOKEN) from None
    log.info("Stopped")


def tune() -> None:
    gc.freeze()  # what is imported lives for ever, and need not be looked through again
    gc.set_threshold(10_000)  # a command makes some thousand objects, and hardly a cycle
    # While a thread reads a large spreadsheet, a command waits this long after each SQL statement.
    sys.setswitchinterval(0.001)


async def serve(bot: Client, door: Door, sync: SheetSync, settings: Settings) -> None:
    """Run until cancelled. Sheets and the app go on while Telegram is out of reach."""
    door.listening = False  # what waits at Telegram may have come before a timer
    ticks, chats = Ticks(), Chats(door)
    members = Members(bot, door, chats, settings.allowed_chats)
    sync.is_member = members.has_a_place
    async with AsyncExitStack() as stack:
        stack.push_async_callback(sync.close)
        stack.push_async_callback(ticks.stop)
        ticks.every(sync.tick_seconds, sync.tick)
        ticks.every(NIGHT_TICK_SECONDS, Rewinder(door).tick)
        ticks.every(NIGHT_TICK_SECONDS, Timekeeper(door, sync).tick)
        ticks.every(PRUNE_SECONDS, partial(_prune, door))
        if settings.web_url:
            from tgbot.transports.web.gates import TelegramGate
            from tgbot.transports.web.server import MiniApp

            gate = TelegramGate(door, bot, members)
            host, port = settings.web_host, settings.web_port
            with port_trouble(host, port):
                await stack.enter_async_context(MiniApp(door, gate, sync.wake).serving(host, port))
            door.app_link = gate.link
            log.info("The Mini App listens on %s:%d for %s", host, port, settings.web_url)
        await converse(bot, door, sync, settings, chats, members)


async def _prune(door: Door) -> None:
    with door.db.transaction():
        for table in (updates, buttons, stored_chats):
            table.prune(door.db, door.clock())
