"""What effects cost a command, and how many runs /sim makes. docs/performance.md has the method.

python -m tests.benchmarks.effects [commands] [simulation]
"""

import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.speed import report, side_by_side
from tests.benchmarks.stage import GM, HEROES, PLAYERS, stage
from tests.e2e.process import PROGRAM

SAMPLES, SIMULATIONS = 200, 3
DEFINITIONS, SPEED = 200, 20
FOES = [f"Орк {n}" for n in range(1, 5)]
CONDITIONS = (
    "Кора (броня +1), Ярость (атака +1, урон +1), Хворь (сила -1, 3 ночи), "
    "Оберег (стоек к огню), Ожог (1 урон огнём за раунд, 99 раундов)"
)


def _prepare(chat, loaded):
    """Four against four on the battlefield, sturdy enough for the whole measurement."""
    lines = [f"/set {hero} {field} 9999" for hero in HEROES for field in ("максхп", "здоровье")]
    lines += [f"/set Торин скорость {SPEED}", "/npc орк здоровье 9999", "/field 4 орка"]
    for first in range(0, DEFINITIONS * loaded, 40):
        entries = (f"Вещь {n} (броня +1, стоек к огню, цена {n})" for n in range(first, first + 40))
        lines.append("/define " + ", ".join(entries))
    lines += [f"/effect {name} {CONDITIONS}" for name in HEROES + FOES if loaded]
    for line in lines:
        chat.heard.clear()
        chat.ask(GM, line)
        chat.ask(GM, "/r д6")  # a long answer comes in several messages
    _drain(chat)
    answer = chat.ask(GM, "/define")["text"] + chat.ask(GM, "/me Орк 4")["text"]
    assert ("Вещь 1," in answer and answer.count("🌀") == 5) == loaded, answer


def _drain(chat):
    chat.post(GM, "/r д6 конец")
    chat.server.until(lambda: "конец" in chat.heard[-1].get("text", ""))


def commands():
    with stage(1) as loaded, stage(1) as plain:
        for one in (loaded, plain):
            _prepare(one.chats[0], one is loaded)
        for line in ("/coins +1", "/check сила", "/attack Орк 1"):
            turns = {id(one): count(1) for one in (loaded, plain)}

            def measure(one, line=line, turns=turns):
                if line.startswith("/attack") and not next(turns[id(one)]) % (SPEED - 1):
                    for _ in HEROES + FOES:  # Торин's turn comes round again
                        one.chats[0].ask(GM, "/next")
                    _drain(one.chats[0])
                return one.answer_time(line) * 1000

            times = side_by_side(measure, [loaded, plain], SAMPLES)
            assert "меткость" in loaded.chats[0].heard[-1]["text"] or "/attack" not in line
            report(f"Time to answer {line}, with effects against none", *times, "ms")


def _runs(fight):
    kits = zip(PLAYERS, HEROES, ("воин", "лучник", "латник", "знахарь"), strict=True)
    lines = ["Мастер: /start"]
    for number, (_, hero, kit) in enumerate(kits):
        lines += [f"Игрок{number}: /new {hero} 2 1 0", f"Игрок{number}: /kit {kit}"]
    with TemporaryDirectory() as folder:
        script = Path(folder) / "script.txt"
        script.write_text("\n".join([*lines, "Мастер: /xp 2", f"Мастер: /sim {fight}"]), "utf-8")
        played = subprocess.run(
            [PROGRAM, "play", "--script", script],
            env=os.environ | {"PRIVAL_DATA_DIR": folder},
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
    return int(re.search(r"(\d+) прогон", played.stdout)[1])


def simulation():
    for fight in ("3 гоблина", "3 гоблина, орк", "3 гоблина, орк на поле"):
        print(f"Runs of /sim {fight}: {median(_runs(fight) for _ in range(SIMULATIONS))}")


if __name__ == "__main__":
    measures = {f.__name__: f for f in (commands, simulation)}
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in sys.argv[1:] or measures:
        measures[name]()
