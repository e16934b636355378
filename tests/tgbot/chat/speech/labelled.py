"""Scoring phrases on the model-labelled sets: python -m tests.tgbot.chat.speech.labelled

A phrase is right if it runs, or has a button, that leaves the same game and rolls as the command of
its label.
"""

import json
import re
from collections import Counter
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path

from tests.playing import Chat
from tgbot.store import outbox

SETS = Path(__file__).parents[3] / "fixtures" / "speech"
WORLD = """
    Мастер: /start
    Аня: /new Торин 2 1 0
    Боря: /new Мира 0 2 1
    Мастер: /set Торин макс. здоровье 30
    Мастер: /set Торин здоровье 20
    Мастер: /set Мира макс. здоровье 30
    Мастер: /set Мира здоровье 20
    Мастер: /set Торин рюкзак ключ, топор
    Аня: /drop ключ, топор
    Мастер: /set Торин руки меч, щит
    Мастер: /set Торин пояс кинжал, зелье лечения
    Мастер: /set Торин рюкзак факел x3, верёвка, паёк x2, лекарство
    Мастер: /set Торин монеты 20
    Мастер: /set Мира руки лук
    Мастер: /set Мира пояс зелье лечения
    Мастер: /set Мира рюкзак мел, факел
    Мастер: /set Мира монеты 10
    Мастер: /set Мира слоты заклинаний 2
    Мастер: /set Мира заклинания Огненный шар (1д6, дальнее), Исцеление (лечит 1д6)
"""
SITUATIONS = {
    "peace": "",
    "owed": "Мастер: /check Торин ловкость",
    "skirmish": ":dice 1 6\nМастер: /battle 2 гоблина, орк, 10 м",
    "duel": ":dice 1 6\nМастер: /battle орк, 10 м",
    "shield": ":dice 6 1\nМастер: /battle орк, 10 м\n:dice 6 5\nМастер: /attack Торина",
    "field": "Мастер: /field Торин на 1, Мира на 5 против 2 гоблина, орк",
}
_ASIDES = re.compile(r"(?m)^(?:💬|🎭).*\n?")  # the lesson, and who stands in
_SAME = {"/move назад": ["/flee"]}  # the labeller knew of no /flee


@cache
def table(situation, who):
    chat = Chat()
    chat.play(WORLD + SITUATIONS[situation])
    while situation == "field" and who != "Мастер" and not _is_awaited(chat, who):
        chat.play("Мастер: /next")
    assert bool(chat.battle) is (situation not in ("peace", "owed"))
    return chat


def _is_awaited(chat, who):
    return chat.door.look(chat.incoming(who)).seat.awaited(chat.record.game)


class _Undone(Exception):
    pass


@contextmanager
def undone(chat):
    with suppress(_Undone), chat.door.db.transaction():
        yield
        raise _Undone


def _send(chat, who, text="", **more):
    """What came of it, if it ran or the rules refused it, and the buttons that it got."""
    chat.dice.load([4, 3] * 20)
    answer = chat.afresh().terminal.dispatcher.handle(chat.incoming(who, text, **more))
    assert not answer.fault, text
    said = outbox.drain(chat.door.db)
    keys = [key for message in said for key in chain.from_iterable(message.keyboard)]
    words = answer.toast or "\n".join(_ASIDES.sub("", message.text) for message in said)
    return (chat.record.game.evolve(tag=""), words) if words else None, answer.refused, keys


def verdict(line):
    chat, who, right = table(line["situation"], line["who"]), line["who"], []
    for command in filter(None, [line["means"], *_SAME.get(line["means"], [])]):
        with undone(chat):
            right.append(_send(chat, who, command)[0])
    with undone(chat):
        outcome, refused, keys = _send(chat, who, line["text"], replies_to_bot=line["addressed"])
        if not outcome:
            return "missed" if right else "silence"
        if not right:
            return "talk answered" if refused else "talk ran"
        if outcome in right:
            return "ran"
        if not refused:
            return "ran wrongly"
        for key in keys:
            with undone(chat):
                if _send(chat, who, press=key.data)[0] in right:
                    return "offered"
        return "missed"


def score(name):
    """How many lines got each verdict, and those that are not right."""
    lines = map(json.loads, (SETS / f"{name}.jsonl").read_text("utf-8").splitlines())
    verdicts = [(verdict(line), line) for line in lines]
    wrong = [pair for pair in verdicts if pair[0] not in ("ran", "offered", "silence")]
    return Counter(each for each, _ in verdicts), wrong


if __name__ == "__main__":
    for path in sorted(SETS.glob("*.jsonl")):
        counts, wrong = score(path.stem)
        print(path.stem, dict(counts))
        for what, line in wrong:
            print(f"  {what}: {line['who']}, {line['situation']}: {line['text']} → {line['means']}")
