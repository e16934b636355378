"""What talk costs: python -m tests.benchmarks.speech. docs/speech.md has the method."""

import gc
import json
import time
from statistics import mean, median

from tests.benchmarks.speed import report
from tests.tgbot.chat.speech.labelled import SETS, table, undone

LONGEST = 4096


def cpu_ms(chat, who, text, **more):
    """The transport's two steps: it asks on arrival, and in the chat's turn asks again and runs."""
    dispatcher, incoming = chat.terminal.dispatcher, chat.incoming(who, text, **more)
    with undone(chat):
        began = time.process_time()
        concerns_us = dispatcher.addressed(incoming)
        arrived = time.process_time()
        if concerns_us and dispatcher.addressed(incoming):
            dispatcher.handle(incoming)
        return (arrived - began) * 1000, (time.process_time() - arrived) * 1000


def writes(chat):
    return chat.door.db.execute("SELECT total_changes()").fetchone()[0]


def main():
    lines = [*map(json.loads, (SETS / "tuning.jsonl").read_text("utf-8").splitlines())]
    talk = [line for line in lines if not line["means"] and not line["addressed"]]
    first, _ = cpu_ms(table("duel", "Аня"), "Аня", "пас")
    gc.freeze()
    print(f"The first phrase, which loads the words: {first:.0f} ms")
    own, commands, written = [], [], 0
    for line in talk:
        chat = table(line["situation"], line["who"])
        before = writes(chat)
        own.append(sum(cpu_ms(chat, line["who"], line["text"])))
        written += writes(chat) - before
        commands.append(sum(cpu_ms(chat, "Аня", "/coins +1")))
    for average in (median, mean):
        report(f"Talk against a command, {average.__name__}", average(own), average(commands), "ms")
    print(f"Writes in {len(talk)} messages of talk: {written}")
    told = [line["text"] for line in lines if "?" not in line["text"]]
    chat, posts = table("skirmish", "Аня"), []
    for start in range(0, len(told), 20):
        for gap in (". ", ", ", " "):
            post = gap.join(told[start:] + told[:start])[:LONGEST]
            posts.append(max(cpu_ms(chat, "Аня", post, replies_to_bot=True)))
    print(f"A post of {LONGEST} characters: mean {mean(posts):.0f} ms, worst {max(posts):.0f} ms")


if __name__ == "__main__":
    main()
