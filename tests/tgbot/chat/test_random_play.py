"""Seeded nonsense: whatever is typed or tapped, the bot answers and never faults."""

import os
import random
import re

import pytest

from tests.playing import PARTY, Chat
from tgbot.chat import registry

SEEDS = range(int(os.environ.get("PRIVAL_TEST_SEEDS", "6")))
PEOPLE = ("Мастер", "Мастер", "Аня", "Боря", "Вера")
WORDS = """Торин Миру гоблина орк 2 1 0 -3 +5 99999999999 на за против , и затем назад к от да нет
сила воля преимущество меч щит лук факел x3 зелье руки пояс надето здоровье монеты имя заметки
всех засада дистанция поле атака слот специализация бегство сдача отмена Шар 2д6 ( ) # § … как
#npc-orc вожак ² ½ {} <b> - . скрывать полный вперёд м кулаком себя очистить лекарство""".split()  # noqa: SIM905
EQUIPPED = """
    Аня: /kit воин
    Боря: /kit знахарь
    Боря: /levelup слот Шар (1д6, дальний, магия)
    Мастер: /set Торин приёмы Подсечка (реакция), Клич (магия, воля), Перевязка (лечит 2)
"""
SLOW = {"sim", "export", "forget"}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_line_is_answered(seed):
    chance, chat = random.Random(seed), Chat(seed=seed)
    chat.play(PARTY + EQUIPPED)
    silent = SLOW | {"sheet", "sync"}  # the sheet answers later
    names = [command.name for command in registry.commands() if command.name not in silent]
    for step in range(400):
        if step % 100 == 30:
            chat.play(f"Мастер: /{chance.choice(['battle', 'field'])} 2 гоблина, орк")
        words = " ".join(chance.choices(WORDS, k=chance.choice([0, 1, 1, 2, 2, 3, 5])))
        line = f"{chance.choice(PEOPLE)}: /{chance.choice(names)} {words}"
        assert chat.play(line), line


@pytest.mark.parametrize("seed", SEEDS)
def test_taps_alone_finish_any_battle(seed):
    chance, chat = random.Random(seed), Chat(seed=seed)
    chat.play(PARTY + EQUIPPED)
    answer = chat.play(f"Мастер: /{('battle', 'field')[seed % 2]} гоблин, культист, стражник")
    for _ in range(1500):
        if not chat.battle:
            return
        keyboard = "\n".join(line for line in answer.splitlines() if line.startswith("  ["))
        labels = re.findall(r"\[(.+?)\]", keyboard)
        line = f"[{chance.choice(labels)}]" if labels else "/turn"
        answer = chat.play(f"{chance.choice(PEOPLE)}: {line}")
        assert answer, line
    pytest.fail("the battle never ended")
