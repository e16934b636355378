"""Where a command's time goes: python -m tests.benchmarks.timeline [COMMAND]

The bot runs with a stopwatch around its calls. Its clock is the server's too.
"""

import atexit
import json
import sys
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from tests.benchmarks.stage import COMMAND, PLAYERS, stage
from tgbot.app import cli
from tgbot.chat.dispatch import Dispatcher
from tgbot.transports.telegram.client import Requests

SAMPLES = 300
STEPS = (
    "The server's answer to the poll, and reading it",
    "Parsing the update and queueing it",
    "The game: words, rules, wording, journal, SQL",
    "The commit, its wait for the disk, and from the outbox to the HTTP client",
    "The request, and the server's reading it",
)


def run_with_a_stopwatch():
    marks = []
    request, handle = Requests.do_request, Dispatcher.handle

    async def timed_request(self, url, *args, **kwargs):
        if url.endswith("sendMessage"):
            marks.append(perf_counter())
        answer = await request(self, url, *args, **kwargs)
        if url.endswith("getUpdates"):
            marks.append(perf_counter())
        return answer

    def timed_handle(*args):
        marks.append(perf_counter())
        answer = handle(*args)
        marks.append(perf_counter())
        return answer

    Requests.do_request, Dispatcher.handle = timed_request, timed_handle
    atexit.register(lambda: Path("marks.json").write_text(json.dumps(marks)))
    cli.main()


def main(command=COMMAND):
    with stage(50, command=(sys.executable, __file__)) as prival:
        spans = []
        for number in range(SAMPLES):
            sleep(0.01)
            chat, sent = prival.chats[number % len(prival.chats)], perf_counter()
            spans.append((sent, chat.ask(PLAYERS[0], command)["at"]))
        prival.program.process.terminate()
        prival.program.process.wait()
        marks = json.loads((prival.program.folder / "marks.json").read_text())
    lines = [[sent, *(mark for mark in marks if sent < mark < at), at] for sent, at in spans]
    lines = [line for line in lines if len(line) == len(STEPS) + 1]  # no idle poll fell inside
    steps = zip(*([b - a for a, b in pairwise(line)] for line in lines), strict=True)
    for name, seconds in zip(STEPS, steps, strict=True):
        print(f"{name}: {median(seconds) * 1000:.2f} ms")


if __name__ == "__main__":
    if sys.argv[1:] == ["run"]:
        run_with_a_stopwatch()
    else:
        main(*sys.argv[1:])
