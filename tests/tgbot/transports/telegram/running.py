"""The whole bot in a thread of the test's process, talking HTTP to the loopback Bot API."""

import asyncio
import threading
from contextlib import suppress
from datetime import datetime

from config.settings import Settings
from tests.e2e.process import loopback_settings
from tests.servers.telegram import person
from tgbot.app.run import serve
from tgbot.app.startup import open_door
from tgbot.game.dice import QueuedDice
from tgbot.sheets.service import SheetSync
from tgbot.transports.telegram.client import make_bot

GM, ANYA, BORYA = person(101, "Мастер"), person(102, "Аня"), person(103, "Боря")


class Running:
    def __init__(self, folder, telegram):
        self.telegram = telegram
        self.defaults = dict.fromkeys(("google_key", "proxy", "rules")) | {"allowed_chats": ""}
        self.defaults |= loopback_settings(folder, telegram) | {"timezone": "Europe/Moscow"}
        self.now = datetime.fromisoformat("2027-01-11T12:00+03:00")
        telegram.clock = lambda: self.now.timestamp()
        self.dice = QueuedDice()
        self._thread = None

    def start(self, **changes):
        settings = Settings(_env_file=None, **self.defaults | changes)
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(settings, ready)])
        self._thread.start()
        assert ready.wait(30)
        return self

    def stop(self):
        if self._thread:
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()
            self._thread = None

    def inside(self, look):
        """Call `look(door)` on the bot's own thread."""

        async def call():
            return look(self._door)

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result(30)

    def party(self, **group):
        """A group with a GM, where Аня plays Торин, who has no coins."""
        chat = self.telegram.group(GM, ANYA, BORYA, **group)
        chat.ask(GM, "/start")
        chat.ask(ANYA, "/new Торин 2 1 0")
        return chat

    def record(self, chat):
        return self.inside(lambda door: door.record(door.campaign_in(chat.id)))

    def thorin(self, chat):
        return next(c for c in self.record(chat).game.characters if c.name == "Торин")

    async def _serve(self, settings, ready):
        self._loop, self._task = asyncio.get_running_loop(), asyncio.current_task()
        with open_door(settings, settings.database, lambda: self.now, self.dice) as self._door:
            sync = SheetSync(self._door, None, settings.sync_seconds, 0)
            ready.set()
            with suppress(asyncio.CancelledError):
                await serve(make_bot(settings), self._door, sync, settings)
