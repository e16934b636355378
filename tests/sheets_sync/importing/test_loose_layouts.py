"""Sheets in which a hero's figures and things do not simply stand under their headers."""

import pytest

from tests.sheets_sync.importing.drawing import find, heroes, left_out
from tests.sheets_sync.importing.test_layouts import ARMED, BARE, TABLE

WITHOUT_THINGS = {
    "answers to a form": """
        Отметка времени | Ваше имя | Имя персонажа | Ваше здоровье | Ваша сила | Золото?
        01.02.2027      | Аня      | Торин         | 4/6           | 2         | 35
        01.02.2027      | Боря     | Мира          | 3/4           | 0         | 12
    """,
    "the names come last": """
        ХП  | Сила | Золото | Имя
        4/6 | 2    | 35     | Торин
        3/4 | 0    | 12     | Мира
    """,
    "players over their heroes, with no labels": """
               | Аня   | Боря
               | Торин | Мира
        Хиты   | 4/6   | 3/4
        Сила   | 2     | 0
        Золото | 35    | 12
    """,
    "a slash in a column of its own": """
        Имя   | ХП |   |   | Сила | Золото
        Торин | 4  | / | 6 | 2    | 35
        Мира  | 3  | / | 4 | 0    | 12
    """,
    "a table for each subject": """
        Характеристики
        Имя   | Сила
        Торин | 2
        Мира  | 0
              |
        Состояние
        Имя   | ХП     | Макс. ХП
        Торин | 4      | 6
        Мира  | 3      | 4
              |
        Деньги
        Имя   | Золото
        Торин | 35
        Мира  | 12
        Общак | 100
    """,
    "a line of labelled figures for each": """
        Торин | ХП 4/6 | Сила +2 | 35 зм
        Мира  | ХП 3/4 | Сила 0  | 12 зм
    """,
    "a line for each figure": """
        Персонаж | Параметр | Значение
        Торин    | ХП       | 4/6
        Торин    | Сила     | 2
        Торин    | Золото   | 35
        Мира     | ХП       | 3/4
        Мира     | Сила     | 0
        Мира     | Золото   | 12
    """,
    "the name beside its form": """
        Торин | ХП     | 4/6
              | Сила   | 2
              | Золото | 35
        Мира  | ХП     | 3/4
              | Сила   | 0
              | Золото | 12
    """,
    "scores with their bonuses": """
        Имя   | ХП  | Сила | мод. | Золото
        Торин | 4/6 | 14   | +2   | 35
        Мира  | 3/4 | 10   | 0    | 12
    """,
    "scores and bonuses under one header": """
        Имя   | ХП  | Сила  |      | Золото
              |     | знач. | мод. |
        Торин | 4/6 | 14    | +2   | 35
        Мира  | 3/4 | 10    | 0    | 12
    """,
    "forms with scores and bonuses": {
        name: f"Имя | {name}\nХП | {health}\nЗолото | {gold}\n\n"
        f"Характеристика | Значение | Модификатор\nСила | {strength}"
        for name, health, gold, strength in (
            ("Торин", "4/6", 35, "14 | +2"),
            ("Мира", "3/4", 12, "10 | 0"),
        )
    },
    "several figures in a cell": """
        Имя   | Статы           | Золото
        Торин | ХП 4/6, Сила +2 | 35
        Мира  | ХП 3/4, Сила 0  | 12
    """,
    "silver before gold": """
        Имя   | ХП  | Сила | Медь | Серебро | Золото
        Торин | 4/6 | 2    | 9    | 4       | 35
        Мира  | 3/4 | 0    | 1    | 7       | 12
    """,
    "wounds beside what is left": """
        Имя   | Макс. ХП | Получено урона | Осталось | Сила | Золото
        Торин | 6        | 2              | 4        | 2    | 35
        Мира  | 4        | 1              | 3        | 0    | 12
    """,
    "hearts": """
        Имя   | Жизни      | Сила | Золото
        Торин | ❤️❤️❤️❤️🖤🖤 | 2    | 35
        Мира  | ❤️❤️❤️🖤    | 0    | 12
    """,
    "a log beside": """
        Имя   | ХП  | Сила | Золото |  | Дата  | Событие    | Золото
        Торин | 4/6 | 2    | 35     |  | 1 мая | нашли клад | 100
        Мира  | 3/4 | 0    | 12     |  | 8 мая | трактир    | -5
              |     |      |        |  | 9 мая | кузнец     | -20
    """,
    "headers in two languages": """
        Имя / Name | Здоровье / HP | Сила (STR) | Золото / Gold
        Торин      | 4/6           | 2          | 35
        Мира       | 3/4           | 0          | 12
    """,
}

WITH_THINGS = {
    "things against heroes, with counts": {
        "Партия": TABLE,
        "Инвентарь": "Предмет | Торин | Мира\nмеч | 1\nщит | 1\nлук | | 1\nфакел | 2\nмел | | 1",
    },
    "numbered lines of things": """
               | Торин    | Мира
        ХП     | 4/6      | 3/4
        Сила   | 2        | 0
        Золото | 35       | 12
        Инвентарь
        1      | меч      | лук
        2      | щит      | мел
        3      | факел x2
    """,
    "slots": """
               | Торин    | Мира
        ХП     | 4/6      | 3/4
        Сила   | 2        | 0
        Золото | 35       | 12
        Слот 1 | меч      | лук
        Слот 2 | щит      | мел
        Слот 3 | факел x2
    """,
    "a line of things under each hero": """
        Имя   | ХП  | Сила | Золото
        Торин | 4/6 | 2    | 35
        Вещи: меч, щит, факел x2
        Мира  | 3/4 | 0    | 12
        Вещи: лук, мел
    """,
    "a labelled row under each hero": """
        Имя       | ХП                 | Сила | Золото
        Торин     | 4/6                | 2    | 35
        Инвентарь | меч, щит, факел x2
        Мира      | 3/4                | 0    | 12
        Инвентарь | лук, мел
    """,
    "a column of torches": """
        Имя   | ХП  | Сила | Золото | Факелы | Вещи
        Торин | 4/6 | 2    | 35     | 2      | меч, щит
        Мира  | 3/4 | 0    | 12     | 0      | лук, мел
    """,
    "lists under the table": TABLE + "\nИнвентарь\nТорин | Мира\nмеч | лук\nщит | мел\nфакел x2",
    "lists under the table, after colons": TABLE
    + "\nИнвентарь\nТорин: меч, щит, факел x2\nМира: лук, мел",
    "lists under the table, beside the names": TABLE
    + "\nИнвентарь\nТорин | меч, щит, факел x2\nМира | лук, мел",
    "a hero in each cell": {
        "Лист1": "Торин¶ХП: 4/6¶Сила: +2¶Золото: 35¶Вещи: меч, щит, факел x2"
        "| Мира¶ХП: 3/4¶Сила: 0¶Золото: 12¶Вещи: лук, мел"
    },
}


@pytest.mark.parametrize("name", WITHOUT_THINGS)
def test_figures_arrive(name):
    assert heroes(WITHOUT_THINGS[name]) == BARE


@pytest.mark.parametrize("name", WITH_THINGS)
def test_things_arrive_too(name):
    assert heroes(WITH_THINGS[name]) == ARMED


@pytest.mark.parametrize("line", ["Инвентарь | палатка, котёл", "Вещи: палатка, котёл"])
def test_a_list_under_the_last_hero_alone_is_not_theirs(line):
    assert heroes(TABLE + line) == BARE


def test_silver_beside_gold_is_named():
    assert ("column", "Серебро") in left_out(find(WITHOUT_THINGS["silver before gold"]))
