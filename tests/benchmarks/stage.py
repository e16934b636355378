"""A bot under measurement: its process, its own loopback servers and its campaigns."""

import itertools
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from config.ruleset import load_ruleset
from tests.e2e.process import Prival
from tests.servers.google import GoogleServer
from tests.servers.telegram import Telegram, person
from tgbot.chat.dispatch import Dispatcher
from tgbot.game.dice import SystemDice
from tgbot.game.door import Door
from tgbot.messages.envelopes import Incoming
from tgbot.messages.text import Person
from tgbot.store import outbox
from tgbot.store.database import Database

GM = person(100, "Мастер")
PLAYERS = [person(101 + n, name) for n, name in enumerate(["Аня", "Боря", "Вера", "Гоша"])]
HEROES = ["Торин", "Мира", "Эльга", "Брок"]
COMMAND = "/coins +1"


class Stage:
    def __init__(self, program, chats, google):
        self.program, self.chats, self.google = program, chats, google
        self._turns = itertools.cycle(chats)

    def answer_time(self):
        """Seconds from an update's arrival at the server to the answer's, in the next chat."""
        time.sleep(0.01)  # so that the bot is idle and its next poll is waiting
        chat, sent = next(self._turns), time.perf_counter()
        return chat.ask(PLAYERS[0], COMMAND)["at"] - sent

    def burst(self, each):
        """Commands a second, when every chat sends `each` of them at once."""
        began = time.perf_counter()
        for chat in self.chats:
            chat.heard.clear()
        for chat in self.chats * each:
            chat.post(PLAYERS[0], COMMAND)
        while any(len(chat.heard) < each for chat in reversed(self.chats)):
            assert self.program.process.poll() is None, self.program.log
            time.sleep(0.05)
        ended = max(chat.heard[-1]["at"] for chat in self.chats)
        return len(self.chats) * each / (ended - began)

    def link_sheets(self, count):
        for chat in self.chats[:count]:
            chat.ask(GM, f"/sheet {self.google.new_spreadsheet().url}")
        self.program.telegram.until(lambda: self.google.count("write") >= count, timeout=300)
        time.sleep(3)  # for the notes that follow a first write

    def megabytes(self):
        return psutil.Process(self.program.process.pid).memory_info().rss / 1e6


@contextmanager
def stage(campaigns, journal=50, google=False, echo=None, **settings):
    with ExitStack() as stack:
        # Not in the system's temporary folder, which may be in memory and commit for free.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=sys.prefix)))
        telegram = stack.enter_context(Telegram())
        sheets = stack.enter_context(GoogleServer()) if google else None
        program = stack.enter_context(Prival(folder, telegram, sheets, **settings))
        chats = [telegram.group(GM, *PLAYERS) for _ in range(campaigns)]
        if echo:
            program.start([sys.executable, Path(__file__).with_name("echo_bot.py"), echo])
        else:
            _seed(program.settings, chats, journal)
            program.start()
        yield Stage(program, chats, sheets)


def _seed(settings, chats, journal):
    """Play one campaign, four heroes with gear, and copy it into every other chat."""
    lines = [(GM, "/start")]
    for player, hero in zip(PLAYERS, HEROES, strict=True):
        lines += [(player, f"/new {hero} 2 1 0"), (GM, f"/set {hero} руки меч, щит")]
        lines += [(GM, f"/set {hero} рюкзак верёвка, факел x3, зелье лечения, паёк x2")]
    lines += [(PLAYERS[0], COMMAND)] * (journal - len(lines))

    settings["data_dir"].mkdir()
    with closing(Database(settings["data_dir"] / "prival.db")) as db, db.transaction():
        door = Door(
            db, load_ruleset(), lambda: datetime.now(UTC), SystemDice(), settings["timezone"]
        )
        for user, text in lines:
            sender = Person(id=user["id"], name=user["first_name"])
            Dispatcher(door).handle(Incoming(chats[0].id, sender, text, is_admin=user is GM))
        outbox.drain(db)
        assert door.record(1).game.characters[0].coins, "the command under measurement was refused"
        for chat in chats[1:]:
            db.execute(
                "INSERT INTO campaigns (chat_id, state, due_at) "
                "SELECT ?, state, due_at FROM campaigns WHERE id = 1",
                (chat.id,),
            )
        fields = "at, kind, author, line, text, changes"
        db.execute(
            f"INSERT INTO journal (campaign_id, {fields}) SELECT campaigns.id, {fields} "
            "FROM journal CROSS JOIN campaigns WHERE campaign_id = 1 AND campaigns.id > 1"
        )
