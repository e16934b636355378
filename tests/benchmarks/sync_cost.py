"""What sync costs, and the delays that it gives: `python -m tests.benchmarks.sync_cost`.

The real service and gspread talk over HTTP to the loopback server, at the default settings.
It exits with 1 if a target is missed.
"""

import asyncio
import random
import sys
import time
from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sheets_sync.google.client import connect
from tests.servers.google import GoogleServer
from tests.tgbot.sheets.stage import ANYA, CHAT, GM, SYNC_SECONDS, Linked, Stage
from tgbot.sheets.pacing import ACTIVE_SECONDS
from tgbot.sheets.service import SheetSync

QUOTA = 60
LATENCY = 0.3
SAMPLES = 8
CAMPAIGNS, ACTIVE, MINUTES = 200, 5, 25
NAGGING_MINUTES = 3
TO_SHEET, TO_CHAT = "chat to sheet", "sheet to chat"


@contextmanager
def linked():
    with TemporaryDirectory() as folder, GoogleServer() as server:
        stage = Stage(Path(folder) / "prival.db")
        stage.gather_party()
        google = connect(server.write_key(Path(folder) / "key.json"), server.url)
        with Linked(stage, server, google) as live:
            live.link()
            yield live, google
        stage.door.db.close()


def coins(stage, chat):
    return stage.door.record(stage.door.campaign_in(chat)).game.characters[0].coins


def spread(seconds):
    return f"median {median(seconds):.1f} s, worst {max(seconds):.1f} s"


def one_pass():
    met = True
    with linked() as (live, _):
        for name, most_writes, change in (
            ("nothing changed", 0, lambda n: None),
            ("a command", 1, lambda n: live.stage.say(ANYA, "/coins +1")),
            ("an edit", 1, lambda n: live.book.type("Мира", "Монеты", 100 + n)),
        ):
            costs, busy = set(), []
            for number in range(20):
                live.poll(2)
                change(number)
                live.server.calls.clear()
                started = time.thread_time()
                live.poll()
                busy.append(time.thread_time() - started)
                costs.add((live.server.count("read"), live.server.count("write")))
            reads, writes = map(max, zip(*costs, strict=True))
            loop = f"{median(busy) * 1000:.1f} ms of the event loop"
            print(f"A pass after {name}: {reads} read, {writes} write, {loop}")
            met &= reads == 1 and writes <= most_writes
    return met


def lone_campaign():
    """In real time, with changes at random moments."""

    async def measure(live, google):
        stage, book, moments = live.stage, live.book, random.Random(1)
        sync = SheetSync(stage.door, google, SYNC_SECONDS, QUOTA)

        async def wait(done):
            started = time.monotonic()
            while not done():
                await sync.tick()
                await asyncio.sleep(sync.tick_seconds)
            return time.monotonic() - started

        async def delay(change, arrived):
            moment = time.monotonic() + moments.uniform(0, SYNC_SECONDS)
            await wait(lambda: time.monotonic() > moment)
            change()
            return await wait(arrived)

        out, back = [], []
        for value in range(100, 100 + 2 * SAMPLES, 2):
            out.append(
                await delay(
                    lambda v=value: stage.say(GM, f"/set Торин монеты {v}"),
                    lambda v=value: book.read("Торин", "Монеты") == v,
                )
            )
            back.append(
                await delay(
                    lambda v=value + 1: book.type("Торин", "Монеты", v),
                    lambda v=value + 1: coins(stage, CHAT) == v,
                )
            )
        await sync.close()
        return out, back

    with linked() as (live, google):
        live.server.latency = LATENCY
        out, back = live.runner.run(measure(live, google))
    print(f"A lone campaign, {LATENCY} s a request: chat to sheet {spread(out)}")
    print(f"A lone campaign, {LATENCY} s a request: sheet to chat {spread(back)}")
    return max(out + back) <= 5


class Crowd:
    """Many campaigns on a simulated clock, with requests that take no time.

    An active campaign gets a command, and a sheet edit, within 5 s of the last one's arrival.
    """

    def __init__(self, live, google, campaigns):
        self.live, self.books = live, {CHAT: live.book}
        stage, server = live.stage, live.server
        for chat in range(CHAT - 1, CHAT - campaigns, -1):
            stage.gather_party(chat)
            self.books[chat] = server.new_spreadsheet()
            stage.say(GM, f"/sheet {self.books[chat].url}", chat)
        for seconds in (0, SYNC_SECONDS):  # link, fill and confirm every sheet, with no quota
            live.poll(seconds=seconds)
            while server.calls:
                server.calls.clear()
                live.poll(seconds=0)
        stage.now += timedelta(seconds=ACTIVE_SECONDS)
        stage.door.on_change.clear()
        live.sync = SheetSync(stage.door, google, SYNC_SECONDS, QUOTA, lambda: live.seconds)
        self.start, self.moments = live.seconds, random.Random(1)
        self.planned, self.waiting = {}, {}
        self.delays, self.calls = {TO_SHEET: [], TO_CHAT: []}, []

    async def step(self):
        live = self.live
        now = live.seconds = live.seconds + live.sync.tick_seconds
        for chat, way in product(list(self.books)[:ACTIVE], self.delays):
            due = self.planned.setdefault((chat, way), now + self.moments.uniform(0, 5))
            if due <= now and (chat, way) not in self.waiting:
                self.waiting[chat, way] = now, int(now * 4)
                await self.change(chat, way, int(now * 4))
        await live.tick()
        for (chat, way), (since, value) in list(self.waiting.items()) if live.server.calls else ():
            if value == self.arrived(chat, way):
                self.delays[way].append(now - since)
                del self.waiting[chat, way], self.planned[chat, way]
        self.calls += [(now, kind, key) for _, kind, key in live.server.calls]
        live.server.calls.clear()

    async def change(self, chat, way, value):
        if way == TO_SHEET:
            await self.live.sync.wake(chat)
            self.live.stage.say(GM, f"/set Мира монеты {value}", chat)
        else:
            self.books[chat].type("Торин", "Монеты", value)

    def arrived(self, chat, way):
        if way == TO_SHEET:
            return self.books[chat].read("Мира", "Монеты")
        return coins(self.live.stage, chat)

    def busiest_minute(self, wanted):
        times = [moment for moment, kind, _ in self.calls if kind == wanted]
        return max(sum(moment <= other < moment + 60 for other in times) for moment in times)

    def longest_unread(self, book):
        reads = [moment for moment, kind, key in self.calls if (kind, key) == ("read", book.id)]
        return max(b - a for a, b in pairwise([self.start, *reads, self.live.seconds]))


def many_campaigns():
    with linked() as (live, google):
        crowd = Crowd(live, google, CAMPAIGNS)
        while live.seconds < crowd.start + 60 * MINUTES:
            live.runner.run(crowd.step())
    reads, writes = crowd.busiest_minute("read"), crowd.busiest_minute("write")
    unread = max(map(crowd.longest_unread, crowd.books.values())) / 60
    heading = f"{CAMPAIGNS} campaigns, {ACTIVE} active, {MINUTES} min"
    print(f"{heading}: at most {reads} reads and {writes} writes in any minute")
    for way, delays in crowd.delays.items():
        print(f"{heading}: {way} {spread(delays)}")
    print(f"{heading}: no idle sheet unread for more than {unread:.1f} min")
    return max(reads, writes) <= QUOTA and unread < MINUTES / 2


def beside(line):
    """The delays of five active campaigns, while a sixth sends this line four times a second."""
    with linked() as (live, google):
        crowd = Crowd(live, google, ACTIVE + 1)
        chat, book = list(crowd.books.items())[-1]
        while live.seconds < crowd.start + 60 * NAGGING_MINUTES:
            live.runner.run(live.sync.wake(chat))
            live.stage.say(GM, line.format(book.url), chat)
            live.runner.run(crowd.step())
    reads = [key for _, kind, key in crowd.calls if kind == "read"]
    delays, share = (
        crowd.delays[TO_SHEET] + crowd.delays[TO_CHAT],
        reads.count(book.id) / len(reads),
    )
    name = line.format("LINK")
    print(f"Beside {name} four times a second: {spread(delays)}; it gets {share:.0%} of the reads")
    return median(delays)


def fair_shares():
    usual = beside("/party")
    return max(map(beside, ("/sync", "/import", "/sheet {}"))) <= 1.25 * usual


if __name__ == "__main__":
    sys.exit(not all([one_pass(), lone_campaign(), many_campaigns(), fair_shares()]))
