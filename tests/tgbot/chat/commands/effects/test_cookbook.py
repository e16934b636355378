"""Every recipe of the guide is pasted, and does what its row promises."""

import re
from pathlib import Path

import pytest

from tests.playing import DUEL

PAGE = Path(__file__).parents[5] / "docs" / "ru" / "gm" / "effects.md"
RECIPES = dict(re.findall(r"^\| ([^|]+) \| `(/[^`]+)` \|$", PAGE.read_text("utf-8"), re.MULTILINE))
FIELD = "Мастер: /set Торин скорость 3\nМастер: /field Торин против Мира\n"
STRIKE = f"{DUEL}:dice 4 4\nАня: /attack Миру"


def held(thing):
    return f"Мастер: /set Торин руки {thing}\n"


def knows(spell):
    return f"Мастер: /set Торин слоты заклинаний 1\nАня: /learn {spell}\n"


# What is played after the line, and what its last answer holds.
PROOFS = {
    "Сильный яд": (f"{DUEL}Аня: /end\n:dice 3 1 1\nБоря: /end", "−3, здоровье 17/30"),
    "Благословение": (":dice 1 4 4\nАня: /check сила", "= 10"),
    "Проклятие (в личке)": (
        ":dice 4 4\nБоря: /check воля",
        "= 7",
    ),
    "Болезнь": ("Боря: /dinner нет\nМастер: /rest", "здоровье 19/30"),
    "Хмель": (":dice 4 4\nАня: /check ловкость", "= 8"),
    "Сон": (f"{held('меч')}{STRIKE}", "Ход: Мира"),
    "Регенерация": (f"{DUEL}Аня: /end", "+1, здоровье 21/30"),
    "Укрытие": (STRIKE, "против брони 8"),
    "Волшебный меч": (f"{held('Меч героя')}{STRIKE}", "−4, здоровье 16/30"),
    "Отравленный клинок": (f"{held('Жало')}{STRIKE}", "Мира: «Яд»"),
    "Огненный клинок": (
        f"{held('Пылающий меч')}{FIELD}:dice 15 1 6 4\nАня: /attack Миру",
        "−10, здоровье 10/30",
    ),
    "Сапоги": ("Аня: /set надето Сапоги-скороходы\nМастер: /field Торин против Мира", "3 действия"),
    "Зелье": (
        "Аня: /take Зелье исполина\nАня: /drink зелье\n:dice 4 4\nАня: /check сила",
        "= 12",
    ),
    "Свиток": (
        f"{held('Свиток молнии')}{DUEL}:dice 6 6 3 4\nАня: /cast свиток в Миру",
        "−3, здоровье 17/30",
    ),
    "Взрыв": (
        f"{knows('Огненный шар')}{DUEL}:dice 1 1 3 4\nАня: /cast шар",
        "−7, здоровье 13/30",
    ),
    "Путы": (f"{knows('Паутина')}{DUEL}:dice 1 1\nАня: /cast паутина", "Мира: «Паутина»"),
    "Защита друга": (f"{knows('Щит веры')}Аня: /cast щит на Миру\nБоря: /me", "броня 8"),
    "Лечение партии": (f"{knows('Тёплый свет')}:dice 2 3\nАня: /cast свет", "Мира: +3"),
    "Ярость": (f"{DUEL}Аня: /cast ярость\nАня: /me", "броня 5"),
    "Двойной удар": (
        ":dice 6 1\nМастер: /battle Мира против 2 орков, дистанция 2\n:dice 1 2\nБоря: /cast вихрь",
        "Орк 2: −2",
    ),
    "Тролль": (
        f"{knows('Огненная стрела')}:dice 6 1\nМастер: /battle Торин против горного тролля\n"
        ":dice 3\nАня: /cast стрела",
        "−6, здоровье 8/14",
    ),
    "Нежить": (
        ":dice 6 1\nМастер: /battle Торин против костяного стража\n"
        "Мастер: /effect Костяной страж яд",
        "не действует",
    ),
    "Яма": (":dice 1 1 5\nАня: /check ловкость", "Торин: «Замедление»"),
    "Газ": (":dice 6 6 4\nАня: /check сила", "−2, здоровье 18/30"),
}


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe(party, title):
    before = party.record.game
    assert "⚠️" not in party.play(f"Мастер: {RECIPES[title]}")
    assert party.record.game != before
    script, told = PROOFS[title]
    assert told in party.play(script)


def test_no_line_is_passed_over():
    assert RECIPES.keys() == PROOFS.keys()
