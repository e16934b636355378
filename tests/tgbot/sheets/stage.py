"""A chat with a real door and dispatcher, and the sync service on a clock that the test moves."""

import asyncio
import runpy
from datetime import UTC, datetime

from tests.copies import database
from tests.playing import default_rules as ruleset
from tgbot.campaign.person import Person
from tgbot.chat.dispatch import Dispatcher
from tgbot.game.dice import QueuedDice
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.service import SheetSync
from tgbot.store import outbox
from tgbot.store.database import MIGRATIONS

GM, ANYA, BORYA = Person(id=1, name="Мастер"), Person(id=2, name="Аня"), Person(id=3, name="Боря")
CHAT = -100
SYNC_SECONDS = 3


class Stage:
    def __init__(self, path=":memory:"):
        self.now = datetime(2027, 1, 11, 9, tzinfo=UTC)
        self.door = Door(database(path), ruleset(), self._clock, QueuedDice(), "Europe/Moscow")
        self.sent = []

    def _clock(self):
        return self.now

    def gather_party(self, chat=CHAT):
        """Торин and Мира, each with 20 of 30 health and 10 coins."""
        self.say(GM, "/start", chat)
        for player, name in ((ANYA, "Торин"), (BORYA, "Мира")):
            self.say(player, f"/new {name} 2 1 0", chat)
            for value in ("макс. здоровье 30", "здоровье 20", "монеты 10"):
                self.say(GM, f"/set {name} {value}", chat)

    def say(self, person, text, chat=CHAT):
        Dispatcher(self.door).handle(Incoming(chat, person, text, is_admin=person is GM))
        return self.heard()

    def heard(self):
        self.sent = outbox.drain(self.door.db)
        return "\n".join(message.text for message in self.sent)

    @property
    def campaign_id(self):
        return self.door.campaign_in(CHAT)

    @property
    def game(self):
        return self.door.record(self.campaign_id).game

    def hero(self, name="Торин"):
        (found,) = (c for c in self.game.characters if c.name == name)
        return found


class Linked:
    def __init__(self, stage, server, google, per_minute=0):
        self.stage, self.server, self.book = stage, server, server.new_spreadsheet()
        self._google, self._per_minute = google, per_minute
        self.seconds, self.runner = 0.0, asyncio.Runner()
        self.restart()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.runner.run(self.sync.close())
        self.runner.close()

    def restart(self):
        self.stage.door.on_change.clear()
        self.sync = SheetSync(
            self.stage.door, self._google, SYNC_SECONDS, self._per_minute, self._clock
        )

    def _clock(self):
        return self.seconds

    def link(self):
        self.stage.say(GM, f"/sheet {self.book.url}")
        return self.poll(3)

    def poll(self, times=1, seconds=SYNC_SECONDS):
        """Let this many intervals go by; returns what the chat has heard."""
        for _ in range(times):
            self.seconds += seconds
            self.runner.run(self.tick())
        return self.stage.heard()

    def outlast_back_off(self, times=3):
        return self.poll(times, seconds=60)

    async def tick(self):
        await self.sync.tick()
        await self.finish()

    async def finish(self):
        while self.sync.busy:
            others = asyncio.all_tasks() - {asyncio.current_task()}
            await asyncio.wait(others, return_when=asyncio.FIRST_COMPLETED)


def upgrade(stage, step):
    """Run one step of the migration to format 3 again, on what a test has put there."""
    (path,) = (each for each in MIGRATIONS[2] if each.name == step)
    runpy.run_path(str(path))["migrate"](stage.door.db._connection)
