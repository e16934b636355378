"""What a full notebook costs: a usual command, taking it in, and other chats meanwhile.

python -m tests.benchmarks.notebook
"""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, thread_time

from tests.playing import PARTY, Chat
from tgbot.campaign.notebook.page import FILE_BYTES, MOST_PAGES
from tgbot.chat.notebook import files
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox
from tgbot.transports.terminal import person

SAMPLES = 600
USUAL = ("Аня: /check сила", "Аня: /coins +1", "Аня: /me")
PROSE = "Под половицей лежит письмо, его никто не читал (и не должен был бы). "


def full_notebook(creatures):
    """As many pages and bytes as are allowed, with two commands on each page."""
    pages = [
        f"# Зал {n}\n> {PROSE * 3}\n\n{PROSE * 13}[[Зал {n // 2}]]\n"
        f"- /trap все ловкость 1д{n % 9 + 2}\n- /split {n + 1}\n"
        + (f"/npc Страж{chr(ord('а') + n)} здоровье 5 руки меч\n" if n < creatures else "")
        for n in range(MOST_PAGES)
    ]
    data = "\n".join(pages).encode()
    assert 0.9 * FILE_BYTES < len(data) <= FILE_BYTES, len(data)
    return data


async def take_in(chat, data):
    """Seconds of the clock and of the processor, and the loop's longest stretch of work."""
    gm, longest = person("Мастер"), 0.0
    start, cpu = perf_counter(), process_time()
    task = asyncio.create_task(
        files.receive(chat.door, Incoming(gm.id, gm, private=True), data, "тетрадь.md")
    )
    while not task.done():
        before = thread_time()
        await asyncio.sleep(0 if longest > 0.002 else 0.005)
        longest = max(longest, thread_time() - before)
    task.result()
    answer = outbox.drain(chat.door.db)[-1].text
    assert f"{MOST_PAGES} страниц" in answer
    assert "⚠️" not in answer, answer
    return perf_counter() - start, process_time() - cpu, longest


def slowdown(empty, full, line):
    """In turns, so that the machine's moods fall on both."""
    spent = {empty: [], full: []}
    for _ in range(SAMPLES):
        for chat, times in spent.items():
            before = thread_time()
            chat.terminal.play(line)
            times.append(thread_time() - before)
            outbox.drain(chat.door.db)
    return median(spent[full]) / median(spent[empty])


def main():
    for creatures in (0, 20):
        with TemporaryDirectory() as folder:
            empty, full = chats = [Chat(Path(folder) / name) for name in ("empty", "full")]
            for chat in chats:
                chat.play(f"{PARTY}Мастер: /odds атака гоблина")  # the dictionary is loaded
            wall, cpu, held = asyncio.run(take_in(full, full_notebook(creatures)))
            print(f"{MOST_PAGES} pages that make {creatures} creatures")
            print(f"  in: {wall:.2f} s, {cpu:.2f} s of CPU; other chats held {held * 1000:.0f} ms")
            for line in USUAL:
                print(f"  {line.partition(': ')[2]}: {slowdown(empty, full, line):.3f}x")


if __name__ == "__main__":
    main()
