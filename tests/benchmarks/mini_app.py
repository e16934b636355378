"""The Mini App's weight and speed. docs/performance.md has the method.

python -m tests.benchmarks.mini_app [screens] [pages]
"""

import asyncio
import gzip
import json
import multiprocessing
import random
import sys
import time
from statistics import mean, median

import aiohttp

from tests.benchmarks.stage import GM, PLAYERS, stage
from tests.servers.telegram import TOKEN
from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.browser import free_port
from tests.tgbot.transports.web.launching import sign
from tests.tgbot.transports.web.reading import Reader, game
from tgbot.transports.web import pages as web_pages

CAMPAIGNS, PEOPLE = 100, [GM, *PLAYERS]
SAMPLES, COMMANDS_A_SECOND = 250, 5


def screens():
    files = [text.encode() for _, text in web_pages.files().values()]
    firsts = {
        "a hero with conditions": ("MAGIC", "Аня"),
        "the GM's desk": ("MAGIC", "Мастер"),
        "a line of 9": ("LINE", "Аня"),
        "a full field of 18": ("FULL_FIELD", "Аня"),
    }
    for title, (scene, name) in firsts.items():
        reader, times = Reader(game(getattr(scenes, scene)), name), []
        for _ in range(100):
            began = time.process_time()
            html = reader.render("").html
            times.append((time.process_time() - began) * 1000)
        whole = [*files, json.dumps(html, ensure_ascii=False).encode()]
        size, packed = (
            sum(len(pack(part)) for part in whole) / 1000 for pack in (bytes, gzip.compress)
        )
        print(
            f"First screen, {title}: {size:.0f} KB ({packed:.0f} KB gzipped), "
            f"{median(times):.1f} ms"
        )


def hold_pages(port, shown, last_shown):
    """Each page asks as the script does: at once, and then for the next change."""

    async def follow(session, campaign, user):
        fields = {"user": json.dumps(user), "start_param": str(campaign)}
        headers = {"Authorization": f"tma {sign(fields, TOKEN, time.time())}"}
        query = {"page": str(campaign), "screen": "party"}
        while True:
            async with session.get("/page", params=query, headers=headers) as answer:
                answer.raise_for_status()
                if answer.status == 200:
                    query["version"] = (await answer.json())["version"]
                    shown.value += 1
                    last_shown[campaign - 1] = time.time()

    async def main():
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", connector=connector
        ) as session:
            following = []
            for campaign in range(1, CAMPAIGNS + 1):
                following += [
                    asyncio.create_task(follow(session, campaign, u)) for u in everyone(campaign)
                ]
                await asyncio.sleep(0.05)
            await asyncio.gather(*following)

    asyncio.run(main())


def everyone(campaign):
    """Five members of its own, since one person may have only so many pages open."""
    return [user | {"id": user["id"] + 1000 * campaign} for user in PEOPLE]


def pages():
    port, spawn = free_port(), multiprocessing.get_context("spawn")
    shown, last_shown = spawn.Value("i"), spawn.Array("d", CAMPAIGNS)
    with (
        stage(CAMPAIGNS, web_url="https://prival.example", web_port=port) as watched,
        stage(CAMPAIGNS) as usual,
    ):
        for campaign, chat in enumerate(watched.chats, 1):
            chat.statuses |= {user["id"]: "member" for user in everyone(campaign)}
        readers = spawn.Process(target=hold_pages, args=(port, shown, last_shown), daemon=True)
        readers.start()
        count = CAMPAIGNS * len(PEOPLE)
        watched.program.telegram.until(lambda: shown.value >= count, timeout=120)
        times, sent, pauses = {watched: [], usual: []}, {}, random.Random(1)
        for number in range(SAMPLES):
            for one in (watched, usual):
                time.sleep(max(0, pauses.expovariate(2 * COMMANDS_A_SECOND) - 0.01))
                if one is watched:
                    sent[number % CAMPAIGNS] = time.time()
                times[one].append(one.answer_time() * 1000)
        time.sleep(2)
        assert readers.is_alive(), "a page was refused"
        assert shown.value == count + SAMPLES * len(PEOPLE), "a page missed a change"
        delays, size = [last_shown[n] - at for n, at in sent.items()], watched.megabytes()
        readers.terminate()
    for average in (median, mean):
        ours, theirs = average(times[watched]), average(times[usual])
        print(
            f"Time to answer with {count} open pages, {average.__name__}: {ours / theirs:.2f}x "
            f"({ours:.2f} against {theirs:.2f} ms)"
        )
    print(f"From a command to its last page: {median(delays):.2f} s, at most {max(delays):.2f} s")
    print(f"Memory with {count} open pages: {size:.0f} MB")


if __name__ == "__main__":
    measures = {f.__name__: f for f in (screens, pages)}
    for name in sys.argv[1:] or measures:
        measures[name]()
