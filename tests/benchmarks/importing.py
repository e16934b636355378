"""Finding a party in 20 tabs of 1,000 × 30 cells: python -m tests.benchmarks.importing

The loopback Google runs in a process of its own, so that its work is not taken for the bot's.
"""

import asyncio
import multiprocessing
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from sheets_sync.google import survey
from sheets_sync.google.client import connect
from sheets_sync.importing.verdict import judge, our_tabs
from tests.servers.google import GoogleServer
from tests.sheets_sync.importing.drawing import rows_of
from tests.tgbot.sheets.importing import THEIRS
from tests.tgbot.sheets.stage import ANYA, GM, Stage
from tgbot.app.run import tune
from tgbot.game.sheet.imports import vocabulary
from tgbot.sheets.service import SheetSync

TABS, ROWS, COLUMNS, RUNS = 20, 1000, 30, 3
OTHER_CHAT = -200
WORDS = [
    "деревня",
    "гоблин",
    "нашли",
    "золото",
    "дорога",
    "староста",
    "меч",
    "опыт",
    "ночь",
    "сила",
]


def fill(book, tabs, rows):
    """Half numbers, half texts that hardly repeat; one cell in fifty is a header's word alone."""
    random = Random(1)

    def cell():
        if (kind := random.random()) < 0.02:
            return random.choice(WORDS).capitalize()
        number = random.randrange(10_000)
        return number if kind < 0.5 else f"{' '.join(random.sample(WORDS, 3))} {number}"

    for number in range(tabs):
        lines = [[cell() for _ in range(COLUMNS)] for _ in range(rows)]
        if number == tabs - 1:
            lines[-8:] = [[], [], [], *rows_of(THEIRS)]
        book.add_tab(f"Глава {number + 1}")
        tab = book.tabs[-1]
        tab.width = COLUMNS
        for r, line in enumerate(lines):
            for c, value in enumerate(line):
                tab.type(r, c, value)


def serve(key, pipe):
    with GoogleServer() as server:
        server.write_key(key)
        large, small = server.new_spreadsheet(), server.new_spreadsheet()
        fill(large, TABS, ROWS)
        fill(small, 1, 10)
        pipe.send((server.url, large.id, small.id))
        while pipe.recv():
            pipe.send((server.count("read"), server.count("write")))
            server.calls.clear()


def read_and_find(google, spreadsheet):
    stage = Stage()
    stage.say(GM, "/start")
    began, busy = time.perf_counter(), time.process_time()
    pages = survey.read_pages(google, spreadsheet, survey.list_pages(google, spreadsheet)[1])
    read, parsed = time.perf_counter(), time.process_time() - busy
    assert not our_tabs(pages)
    party = judge(pages, vocabulary(), stage.game, stage.door.ruleset).findings
    assert [hero.name for hero in party.heroes] == ["Торин", "Мира"]
    return read - began, parsed, time.perf_counter() - read


async def link_while_others_play(google, spreadsheet):
    """How late each command of another chat is answered, with one due every 20 ms."""
    stage = Stage()
    stage.gather_party(OTHER_CHAT)
    stage.say(GM, "/start")
    sync, waits = SheetSync(stage.door, google, 3, 0), []
    stage.say(GM, f"/sheet {spreadsheet}")
    await sync.tick()
    while sync.busy:
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        heard = stage.say(ANYA, "/coins +1", OTHER_CHAT)
        waits.append(time.perf_counter() - due)
    assert "Нашёл 2 героев" in heard
    return waits


def main():
    tune()
    ours, theirs = multiprocessing.Pipe()
    with TemporaryDirectory() as folder:
        key = Path(folder) / "key.json"
        server = multiprocessing.Process(target=serve, args=(key, theirs), daemon=True)
        server.start()
        url, large, small = ours.recv()
        google = connect(key, url)
    runs = [read_and_find(google, large) for _ in range(RUNS)]
    read, parsed, found = map(median, zip(*runs, strict=True))
    print(f"{TABS} tabs of {ROWS} × {COLUMNS}, medians of {RUNS} runs")
    print(f"reading {read:.2f} s, of which the bot's own CPU {parsed:.2f} s")
    print(f"finding {found:.2f} s: {found / read:.2f} of reading")
    for label, spreadsheet in (("1 tab", small), (f"{TABS} tabs", large)):
        ours.send(True)
        ours.recv()
        waits = asyncio.run(link_while_others_play(google, spreadsheet))
        ours.send(True)
        print(
            "{}: {} reads and {} write to the preview;".format(label, *ours.recv()),
            f"another chat waits {median(waits) * 1000:.0f} ms,",
            f"at worst {max(waits) * 1000:.0f} ms ({len(waits)} commands)",
        )
    ours.send(False)
    server.join()


if __name__ == "__main__":
    main()
