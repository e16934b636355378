"""What groups do to a sheet over months of play."""

import pytest

from tests.sheets_sync.importing.drawing import choices, find, heroes, left_out

THORIN = {"health": 5, "max_health": 8, "strength": 2, "coins": 35}
MIRA = {"health": 4, "max_health": 6, "strength": 0, "coins": 12}
PARTY = {"Торин": THORIN, "Мира": MIRA}
HEADER = "Имя | ХП | Сила | Золото\n"
ROWS = "Торин | 5/8 | 2 | 35\nМира | 4/6 | 0 | 12\n"
TABLE = HEADER + ROWS
EARLIER = HEADER + "Торин | 8/8 | 2 | 1\nМира | 6/6 | 0 | 2\nБран | 3/3 | 1 | 0\n"
FORMS = ("ХП | 5/8\nСила | 2\nЗолото | 35\n", "ХП | 4/6\nСила | 0\nЗолото | 12\n")

FIGURES = {
    "a row of units": HEADER + " | ед. | бонус | зм\n" + ROWS,
    "a row of units and dashes": HEADER + "- | ед. | - | зм\n" + ROWS,
    "the maximum first": "Имя|ХП (макс/тек)|Сила|Золото\nТорин|8/5|2|35\nМира|6/4|0|12",
    "Latin letters in Russian headers": "Имя | XП | Cила | Зoлото\n" + ROWS,
    "questions": "Имя | Сколько у него здоровья? | Какая сила? | Сколько золота?\n" + ROWS,
    "numbers before their words": """
        Имя   | Статы
        Торин | 5/8 хп, 2 силы, 35 зм
        Мира  | 4/6 хп, 0 силы, 12 зм
    """,
    "coins among the things": "Имя|ХП|Сила|Вещи\nТорин|5/8|2|35 золотых\nМира|4/6|0|12 зм",
    "a class under the name": TABLE.replace("Торин", "Торин¶гном, воин"),
    "beasts": TABLE + "Мул (общий) | 6 | 2\nКарр (фамильяр) | 1 | 0",
    "labels under their figures": {
        "Торин": "2\nСила\n\n5/8 | 35\nЗдоровье | Золото",
        "Мира": "0\nСила\n4/6 | 12\nЗдоровье | Золото",
    },
}


@pytest.mark.parametrize("name", FIGURES)
def test_figures_arrive(name):
    assert heroes(FIGURES[name]) == PARTY


@pytest.mark.parametrize(
    ("tabs", "earlier"),
    [
        ({"Сессия 9": EARLIER, "Сессия 10": TABLE}, "Сессия 9"),
        ({"Игра 10": TABLE, "Игра 9": EARLIER}, "Игра 9"),
        ({"28.12.26": EARLIER, "04.01.2027": TABLE}, "28.12.26"),
        (f"Сессия 1\n{EARLIER}\nСессия 2\n{TABLE}", "Сессия 1"),
    ],
)
def test_of_copies_for_each_session_the_latest_counts(tabs, earlier):
    assert heroes(tabs) == PARTY
    [(kind, _, _, other)] = choices(find(tabs))
    assert (kind, other) == ("COPIES", earlier)


def test_a_later_battle_does_not_replace_the_party():
    assert heroes({"День 1": TABLE, "День 2": "Имя | ХП\nТорин | 1\nМира | 1"}) == PARTY


def named(header, first, second):
    return TABLE.replace("Имя", header).replace("Торин", first).replace("Мира", second)


@pytest.mark.parametrize(
    "tabs",
    [
        named("Персонаж (игрок)", "Торин (Аня)", "Мира (Боря)"),
        named("Игрок (персонаж)", "Аня (Торин)", "Боря (Мира)"),
        named("Игрок/Персонаж", "Аня/Торин", "Боря/Мира"),
        named("Имя", "Торин¶(Аня)", "Мира — Боря"),
        dict(zip(("Аня — Торин", "Боря — Мира"), FORMS, strict=True)),
    ],
)
def test_a_hero_and_their_player_in_one_name(tabs):
    assert {hero.name: hero.player for hero in find(tabs).heroes} == {
        "Торин": "Аня",
        "Мира": "Боря",
    }


def test_a_remark_after_an_everyday_name_is_no_hero():
    assert list(heroes(named("Имя", "Иван (Дворф)", "Анна (Тифлинг)"))) == ["Иван", "Анна"]


@pytest.mark.parametrize("name", ["Воля", "Удача", "Жизнь"])
def test_a_hero_named_like_a_header_ends_no_table(name):
    assert heroes(named("Имя", name, "Мира")) == {name: THORIN, "Мира": MIRA}


@pytest.mark.parametrize("name", ["Торин †", "Торин (погиб)", "Торин 💀"])
def test_death_marked_in_the_name(name):
    assert heroes(named("Имя", name, "Мира"))["Торин"] == THORIN | {"health": 0}


GOODS = "\nИнвентарь\nПредмет | Кол-во | Вес\n"
THINGS = {
    "a table of goods in each form": {
        "Торин": f"Имя | Торин\n{FORMS[0]}{GOODS}меч | 1 | 2\nфакел | 2 | 1\nИтого | | 4",
        "Мира": f"Имя | Мира\n{FORMS[1]}{GOODS}лук | 1 | 1",
    },
    "loot under heroes in columns": """
        Имя  | Торин         | Мира
        ХП   | 5/8           | 4/6
        Вещи | меч, 2 факела | лук

        Предмет | Кол-во | Цена
        кубок   | 1      | 50
    """,
    "who has what": {
        "Партия": TABLE,
        "Вещи": "Предмет | Шт | У кого\nмеч | 1 | Торин\nфакел | 2 | у Торина\nлук | 1 | у Миры",
    },
    "the rest after armour": "Имя|ХП|Оружие|Доспех|Прочее\nТорин|8|меч|нет|факел x2\nМира|4|лук",
    "headers with more words": """
        Имя   | ХП | Оружие ближнего боя | Дальнобойное оружие | Походное снаряжение
        Торин | 8  | меч                 |                     | факел x2
        Мира  | 4  |                     | лук
    """,
}


@pytest.mark.parametrize("name", THINGS)
def test_things_arrive(name):
    found = heroes(THINGS[name])
    assert {
        who: {k: v for k, v in row.items() if isinstance(v, tuple)} for who, row in found.items()
    } == {
        "Торин": {"hands": ("меч",), "backpack": ("факел", "факел")},
        "Мира": {"hands": ("лук",)},
    }


def test_a_count_after_and():
    assert heroes("Имя|ХП|Оружие\nМира|4|лук и 2 стрелы")["Мира"]["backpack"] == (
        "стрела",
        "стрела",
    )


@pytest.mark.parametrize("header", ["Общие вещи", "Вес снаряжения", "Урон оружия"])
def test_a_header_that_only_mentions_things_is_left_out(header):
    found = find(f"Имя | ХП | {header}\nТорин | 8 | много\nМира | 4 | мало")
    assert left_out(found) == [("column", header)]
