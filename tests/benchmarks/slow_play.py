"""What a fight costs the GM and the chat, and what waiting timers cost the host."""

import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime

from tests.benchmarks.stage import GM, HEROES, PLAYERS, stage
from tests.e2e.process import PROGRAM

ROUNDS, FIGHTS = 3, 5
IDLE_SECONDS = 30


def labels(sent):
    rows = (sent.get("reply_markup") or {}).get("inline_keyboard", [])
    return [key["text"] for row in rows for key in row]


def fight(chat):
    """Each player taps an attack when they are awaited. Returns each round's share of the cost."""

    def told():
        return "\n".join(chat.texts[first:])

    first, mentions = len(chat.heard), Counter()
    chat.ask(GM, "/battle 4 громилы")
    while f"Раунд {ROUNDS + 1}" not in told():
        sent, before = chat.heard[-1], told()
        awaited = sent["text"].rpartition("👉")[2]
        player = next(player for player in PLAYERS if player["first_name"] in awaited)
        assert not chat.press(player, sent, "⚔️ Громила").get("text")
        chat.server.until(lambda before=before: told() != before)
        time.sleep(0.05)
    messages = chat.heard[first:-1]  # the last one calls the players to the next round
    for sent in messages:
        mentions.update(sent["called"])
    chat.ask(GM, "/stop")
    return len(messages), max(mentions.values()), mentions[GM["first_name"]]


def quiet_fight():
    with stage(1) as prival:
        (chat,) = prival.chats
        chat.ask(GM, "/npc Громила здоровье 99 руки дубина\n/settings авто да")
        for hero, player in zip(HEROES, PLAYERS, strict=True):
            chat.ask(GM, f"/set {hero} макс. здоровье 500\n/hp {hero} = 500")
            chat.ask(player, "/shield только от смерти")
        messages, mentions, gm_calls = map(
            max, zip(*(fight(chat) for _ in range(FIGHTS)), strict=True)
        )
    print(
        f"{ROUNDS} rounds of four against four, the worst of {FIGHTS} fights: no taps by the GM, "
        f"who is called {gm_calls} times; {messages} messages; at most "
        f"{mentions} mentions of one player"
    )


def idle(timers):
    with stage(1000, buttons=False) as prival:
        program = prival.program
        chat = prival.chats[0]
        chat.ask(GM, "/battle гоблин против партии, засада")
        if timers:
            chat.ask(GM, "/settings срок 24\n/settings напоминание 12")
            chat.ask(PLAYERS[0], "/order атака гоблина")
        program.kill()
        with closing(sqlite3.connect(program.settings["data_dir"] / "prival.db")) as db, db:
            first = "SELECT state, due_at FROM campaigns WHERE id = 1"
            db.execute(f"UPDATE campaigns SET (state, due_at) = ({first})")
            assert db.execute(first).fetchone()[1] > datetime.now(UTC).timestamp() + IDLE_SECONDS
        program.start([PROGRAM, "run"])
        time.sleep(3)
        began = prival.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        return prival.cpu_seconds() - began, prival.megabytes()


if __name__ == "__main__":
    quiet_fight()
    with ThreadPoolExecutor() as both:
        for name, (seconds, memory) in zip(
            ("without", "with"), both.map(idle, (False, True)), strict=True
        ):
            print(
                f"1,000 idle campaigns {name} an order, a deadline and a reminder pending: "
                f"{seconds:.2f} s of CPU in {IDLE_SECONDS} s, {memory:.0f} MB"
            )
