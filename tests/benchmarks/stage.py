"""A bot under measurement: its process, its own loopback servers and its campaigns."""

import itertools
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.e2e.process import PROGRAM, Prival
from tests.servers.google import GoogleServer
from tests.servers.telegram import Telegram, person

GM = person(100, "Мастер")
PLAYERS = [person(101 + n, name) for n, name in enumerate(["Аня", "Боря", "Вера", "Гоша"])]
HEROES = ["Торин", "Мира", "Эльга", "Брок"]
COMMAND = "/coins +1"
# Their buttons stay live through every command that is measured on coins or dice.
KEYBOARDS = (
    (PLAYERS[1], "/inv"),
    (PLAYERS[2], "/me"),
    (PLAYERS[3], "/inv"),
    (GM, "/check Мира воля"),
)


class Stage:
    def __init__(self, program, chats, google):
        self.program, self.chats, self.google = program, chats, google
        self._turns = itertools.cycle(chats)

    def answer_time(self, command=COMMAND):
        """Seconds from an update's arrival at the server to the answer's, in the next chat."""
        time.sleep(0.01)  # so that the bot is idle and its next poll is waiting
        chat, sent = next(self._turns), time.perf_counter()
        return chat.ask(PLAYERS[0], command)["at"] - sent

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

    def offer_buttons(self):
        """As a real chat has them, and wait for the bot to fall idle."""
        telegram = self.program.telegram
        for count, (user, line) in enumerate(KEYBOARDS, 1):
            for chat in self.chats:
                chat.post(user, line)
            for chat in self.chats:
                assert chat.wait(count)[-1].get("reply_markup"), f"{line} has no buttons"
        calls = None
        while calls != (calls := sum(telegram.calls.values())):
            time.sleep(1.5)  # the GMs' menus follow in a second
        for chat in self.chats:
            chat.heard.clear()

    def cpu_seconds(self):
        return sum(psutil.Process(self.program.process.pid).cpu_times()[:2])

    def link_sheets(self, count):
        for chat in self.chats[:count]:
            chat.ask(GM, f"/sheet {self.google.new_spreadsheet().url}")
        self.program.telegram.until(lambda: self.google.count("write") >= count, timeout=300)
        time.sleep(3)  # for the notes that follow a first write

    def megabytes(self):
        return psutil.Process(self.program.process.pid).memory_info().rss / 1e6


@contextmanager
def stage(
    campaigns, journal=50, google=False, echo=False, buttons=True, command=(PROGRAM,), **settings
):
    with ExitStack() as stack:
        # Not in the system's temporary folder, which may be in memory and commit for free.
        folder = Path(stack.enter_context(TemporaryDirectory(dir=sys.prefix)))
        telegram = stack.enter_context(Telegram())
        sheets = stack.enter_context(GoogleServer()) if google else None
        program = stack.enter_context(Prival(folder, telegram, sheets, **settings))
        chats = [telegram.group(GM, *PLAYERS) for _ in range(campaigns)]
        if echo:
            program.start([sys.executable, Path(__file__).with_name("echo_bot.py")])
        else:
            _seed(program, chats, journal, command)
            program.start((*command, "run"))
        staged = Stage(program, chats, sheets)
        if buttons and not echo:
            staged.offer_buttons()
        yield staged


def _seed(program, chats, journal, command):
    """Play one campaign, four heroes with gear, and copy it into every other chat."""
    lines = [(GM, "/start")]
    for player, hero in zip(PLAYERS, HEROES, strict=True):
        lines += [(player, f"/new {hero} 2 1 0"), (GM, f"/set {hero} руки меч, щит")]
        lines += [(GM, f"/set {hero} рюкзак верёвка, факел x3, зелье лечения, паёк x2")]
    lines += [(PLAYERS[0], COMMAND)] * (journal - len(lines))

    # With no budgets, whatever the measurement sets.
    with Prival(program.folder, program.telegram).start((*command, "run")):
        answers = [chats[0].ask(user, text)["text"] for user, text in lines]
    assert "→" in answers[-1], "the command under measurement was refused"
    chats[0].heard.clear()
    with closing(sqlite3.connect(program.settings["data_dir"] / "prival.db")) as db, db:
        db.execute("DELETE FROM outbox")
        program.telegram.unconfirmed.clear()
        db.executemany(
            "INSERT INTO campaigns (chat_id, state, due_at) "
            "SELECT ?, state, due_at FROM campaigns WHERE id = 1",
            [(chat.id,) for chat in chats[1:]],
        )
        fields = "at, kind, author, line, text, changes"
        db.execute(
            f"INSERT INTO journal (campaign_id, {fields}) SELECT campaigns.id, {fields} "
            "FROM journal CROSS JOIN campaigns WHERE campaign_id = 1 AND campaigns.id > 1"
        )
