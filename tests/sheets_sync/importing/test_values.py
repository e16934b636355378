"""Cells and lists of things as people write them."""

from datetime import date

import pytest

from sheets_sync.importing.values import number_in
from sheets_sync.tabs.grid import Cell
from tests.sheets_sync.importing.drawing import find, heroes


def hero(header, text):
    found = heroes(f"Имя | Опыт | {header}\nТорин | 1 | {text}")["Торин"]
    del found["xp"]
    return found


@pytest.mark.parametrize(
    ("header", "text", "read"),
    [
        *(
            ("ХП", text, {"health": 5, "max_health": 8})
            for text in ("5/8", "5 из 8", "5\\8", "5 of 8", "5 (8)", "5/8 хп", "❤️ 5/8", "05.авг")
        ),
        ("ХП", "5-Aug", {"health": 5, "max_health": 8}),
        ("ХП", "авг.14", {"health": 8, "max_health": 14}),
        ("ХП", "05.08.2027", {"health": 5, "max_health": 8}),
        ("ХП", "3", {"health": 3, "max_health": 3}),
        ("ХП", "0/8", {"health": 0, "max_health": 8}),
        ("ХП", "—", {}),
        ("Сила", "−1", {"strength": -1}),
        ("Сила", "16 (+3)", {"strength": 3}),
        ("С/Л/В", "+2 / 0 / -1", {"strength": 2, "dexterity": 0, "will": -1}),
        ("С | Л | В", "2 | 1 | 0", {"strength": 2, "dexterity": 1, "will": 0}),
        ("Золото", "1 200 зм", {"coins": 1200}),
        ("Gold", "1.200", {"coins": 1200}),
        ("Gold", "1,200", {"coins": 1200}),
        ("Ур.", "3-й", {"level": 3}),
        ("Ячейки", "1/2", {"spell_slots": 2}),
        ("Магия", "Свет; Сон", {"spells": "Свет, Сон", "spell_slots": 2}),
        ("Статус", "погиб", {"health": 0}),
        ("Ужин", "нет", {"dinner": False}),
        ("Броня", "кожаная", {"worn": ("кожаная броня",)}),
        ("Броня", "8 (латы)", {"worn": ("латы",)}),
        ("Оружие", "longsword", {"hands": ("longsword",)}),
        ("Вещи", "мел, кольчуга, щит, меч, лук", {
            "hands": ("меч", "щит"), "worn": ("кольчуга",), "backpack": ("мел", "лук"),
        }),
        ("Рюкзак", "секира, щит", {"hands": ("секира",), "backpack": ("щит",)}),
        ("Руки | Рюкзак", "| меч", {"backpack": ("меч",)}),
    ],
)  # fmt: skip
def test_a_cell_is_read(header, text, read):
    assert hero(header, text) == read


@pytest.mark.parametrize(
    ("header", "text", "read"),
    [
        ("ХП", "-2", {}),
        ("ХП", "2д6", {}),
        ("Золото", "1,5", {}),
        ("Золото", "12 зм 5 см", {"coins": 12}),
        ("Атака", "(1)", {}),
        ("Атака", "1-", {}),
        ("Золото", "5 см 12 зм", {"coins": 12}),
        ("Класс и уровень", "воин 1", {"level": 1}),
        ("Надето", "да", {}),
        ("ХП", "5 (отравлен)", {"health": 5, "max_health": 5}),
        ("Золото", "35 серебра", {"coins": 35}),
        ("Атака", "1/2", {"attack": 1}),
        ("Статус", "в плену", {}),
        ("Ужин", "половина", {}),
        ("Скорость", "30 фт", {}),
        ("Ур.", "12", {}),
        ("Вещи", "меч (старый", {}),
    ],
)
def test_what_is_not_read_whole_is_named(header, text, read):
    drawn = f"Имя | Опыт | Сила | {header}\nТорин | 1 | 0 | {text}"
    assert heroes(drawn)["Торин"] == {"xp": 1, "strength": 0} | read
    assert [(c.about, *c.others) for c in find(drawn).choices] == [(header, text)]


@pytest.mark.parametrize(
    ("day", "pattern", "halves"),
    [
        (date(2027, 8, 5), "d/m", (5, 8)),
        (date(2027, 5, 8), "m/d/yyyy", (5, 8)),
        (date(1930, 5, 1), "mmm-yy", (5, 30)),
    ],
)
def test_health_that_became_a_date(day, pattern, halves):
    cell = Cell((day - date(1899, 12, 30)).days, date="как-то", date_format=pattern)
    assert number_in(cell, "health")[:2] == halves
    assert number_in(cell, "coins") is None
