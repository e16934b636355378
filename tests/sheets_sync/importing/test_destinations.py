"""Creatures, prices and the purse, and the GM's corrections of any guess."""

import pytest

from tests.sheets_sync.importing.drawing import by_name, choices, find, heroes, left_out
from tests.sheets_sync.importing.test_choices import OTHER_TWO, TWO, field, marked

MONSTERS = "Название | ХП | Броня | Атака\nБолотник | 8 | 7 | 1\nУпырь | 12 | 8 | 2"
SHOP = "Товар | Цена\nОружие\nКошка с крюком | 5 зм\nСвятая вода | 25\nИтого | 30"


@pytest.mark.parametrize(
    "tabs",
    [
        {"Монстры": MONSTERS},
        {"Лист1": MONSTERS},
        {"Бестиарий": MONSTERS.replace("Название", "Имя")},
        "Враги\n" + MONSTERS.replace("Название", "Имя"),
    ],
)
def test_creatures_are_no_heroes(tabs):
    found = find(tabs)
    assert (found.heroes, left_out(found)) == ([], [])
    assert [(c.name, c.values["health"], c.armor) for c in found.creatures] == [
        ("Болотник", 8, 7),
        ("Упырь", 12, 8),
    ]


def test_prices():
    found = find({"Партия": TWO, "Лист2": SHOP})
    assert found.prices == [
        {"name": "Кошка с крюком", "price": 5},
        {"name": "Святая вода", "price": 25},
    ]
    assert left_out(found) == [("row", "Оружие"), ("row", "Итого")]


def test_loot_is_no_shop():
    found = find(TWO + "\nДобыча\nПредмет | Цена\nкубок | 50")
    assert (found.prices, left_out(found)) == ([], [("list", "Добыча: кубок…")])


@pytest.mark.parametrize(
    "tabs",
    [
        "Имя | ХП | Золото | Вещи\nТорин | 6 | 1\nОбщак: | | 120 | факел x2",
        {"Партия": TWO, "Общак": "Что | Сколько\nМонеты | 120\nфакел | 2"},
        {"Партия": TWO, "Казна": "Золото | 120\nфакел | 2"},
        {"Партия": TWO, "Общак": "120 монет\nдва факела"},
    ],
)
def test_the_purse(tabs):
    found = find(tabs)
    assert (found.purse_coins, found.purse_things) == (120, ("факел", "факел"))


def test_a_ledger_is_named_and_not_taken():
    found = find({"Партия": TWO, "Казна": "Вечер | Торин | Мира\n1 | 10 | 5\n2 | 25 | 7"})
    assert (found.has_purse, left_out(found)) == (False, [("tab", "Казна")])


def test_whatever_is_left_out_is_named():
    found = find(
        """
        Поход на Чёрную башню
        Имя | Персонаж | Класс | ХП | Сила
        Аня | Торин    | воин  | 4  | 2
        Боря | Мира    | вор   | 3  | 1
            | Итого    |       | 7
        |
        | | | | | | | | вернуть долг
        """
    )
    assert left_out(found) == [
        ("column", "Класс"),
        ("row", "Итого"),
        ("cells", "A1 Поход на Чёрную башню"),
        ("cells", "I7 вернуть долг"),
    ]


def test_a_column_is_given_a_meaning_or_left_out():
    drawn = "Имя | Самочувствие | Сила | Золото | Серебро\nТорин | 4/6 | 2 | 1 | 30"
    said = {"Самочувствие": "health", "Сила": "other", "Серебро": "coins"}
    found = find(drawn, *(("column", "Лист1", *each) for each in said.items()))
    assert by_name(found.heroes) == {"Торин": {"health": 4, "max_health": 6, "coins": 30}}
    assert choices(found) == [("COLUMNS", "coins", "Серебро", "Золото")]
    assert left_out(found) == [("column", "Сила")]


def test_a_label_is_taught_to_every_form():
    tabs = {name: f"Имя | {name}\nХП | 4\nСила | 1\nЗакалка | 2" for name in ("Торин", "Мира")}
    assert find(tabs).headings["", "Закалка"] == ""
    assert field(find(tabs, ("column", "", "Закалка", "will")), "will") == {"Торин": 2, "Мира": 2}


def test_a_row_is_no_hero_or_is_one_after_all():
    pages = marked(TWO + "Клык | 3 | 1", struck={1: {0: "", 1: ""}})
    found = find(pages, ("row", "Лист1", "A4", "creatures"), ("row", "Лист1", "A2", "party"))
    assert (field(found, "health"), list(by_name(found.creatures)), choices(found)) == (
        {"Торин": 6, "Мира": 4},
        ["Клык"],
        [],
    )


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("party", ["Бран", "Эльга"]),
        ("also party", ["Торин", "Мира", "Бран", "Эльга"]),
        ("creatures", ["Торин", "Мира"]),
        ("nothing", ["Торин", "Мира"]),
    ],
)
def test_a_tab_goes_where_the_gm_says(said, names):
    found = find({"А": TWO, "Б": OTHER_TWO}, ("list", "Б", "", said))
    assert (list(by_name(found.heroes)), choices(found)) == (names, [])
    assert bool(found.creatures) == (said == "creatures")


def test_one_list_of_a_tab_is_the_party():
    tabs = f"Вторник\n{TWO}\nПятница\n{OTHER_TWO}"
    [key] = [part.key for part in find(tabs).lists if part.name == "Пятница"]
    assert list(heroes(tabs, ("list", "Лист1", key, "party"))) == ["Бран", "Эльга"]


def test_scores_are_read_as_the_gm_says():
    drawn = "Имя | СИЛ\nТорин | 16\nМира | 9"
    assert field(find(drawn, ("scores", "", "party", "no")), "strength") == {"Торин": 16, "Мира": 9}


@pytest.mark.parametrize(
    ("drawn", "names", "column"),
    [
        ("Кличка | Бодрость\nТорин | 6\nМира | 4", "", "Бодрость"),
        ("Торин | 6\nМира | 4", "", "столбец B"),
        ("Кто водит | Кличка | Бодрость\nАня | Торин | 6\nБоря | Мира | 4", "B", "Бодрость"),
        (" | Торин | Мира\nБодрость | 6 | 4", "1", "Бодрость"),
    ],
)
def test_where_no_party_is_found_the_gm_points_at_it(drawn, names, column):
    said = [("list", "Лист1", "", "party"), ("column", "Лист1", column, "max_health")]
    assert heroes(drawn) == {}
    assert heroes(drawn, *said, ("names", "Лист1", "", names)) == {
        "Торин": {"max_health": 6},
        "Мира": {"max_health": 4},
    }


def test_any_list_can_be_prices():
    found = find("верёвка 15 м | 2\nмел | 1", ("list", "Лист1", "", "prices"))
    assert found.prices == [{"name": "верёвка 15 м", "price": 2}, {"name": "мел", "price": 1}]


def test_lists_of_prices_side_by_side():
    drawn = "Оружие | зм | | Доспехи | зм\nКистень | 12 | | Тегиляй | 8"
    found = find(drawn, ("list", "Лист1", "", "prices"))
    assert found.prices == [{"name": "Кистень", "price": 12}, {"name": "Тегиляй", "price": 8}]


def test_creatures_stay_so_under_captions_of_their_own():
    found = find("Враги\nИмя | ХП\nПервый этаж\nУпырь | 12\nГлубокий подвал\nБолотник | 8")
    assert (found.heroes, list(by_name(found.creatures))) == ([], ["Упырь", "Болотник"])


def test_the_purse_of_an_earlier_evening_stays_out_with_its_list():
    evening = "Сессия {}\nИмя | ХП | Золото\nТорин | 6 | 1\nМира | 4 | 2\nОбщак | | {}\n"
    found = find(f"{evening.format(5, 60)}\n{evening.format(6, 110)}")
    assert (found.purse_coins, found.sums) == (110, [])


def test_things_whose_owner_is_everybody_go_to_the_purse():
    things = "Предмет | У кого\nмеч | Торин\nлук | Мира\nкотелок | общее\nмел | общее"
    found = find({"Партия": "Имя | ХП\nТорин | 6\nМира | 4", "Инвентарь": things})
    assert found.purse_things == ("котелок", "мел")


def test_a_bestiary_with_only_health_and_price_lists_under_their_sellers():
    beasts, shops = "Название | Где | Жизни\nСова | лес | 15", "Кузнец|||Травница\nЦепь|4||Мазь|15"
    found = find({"Бестиарий": beasts, "Прайс": shops})
    assert [each.name for each in found.creatures] == ["Сова"]
    assert found.prices == [{"name": "Цепь", "price": 4}, {"name": "Мазь", "price": 15}]


def test_the_answers_of_a_form_with_a_grid():
    drawn = "Как зовут твоего персонажа? | Распредели бонусы [Сила] | Распредели бонусы [Воля]"
    assert by_name(find(f"{drawn}\nТорин | 2 | 1").heroes) == {"Торин": {"strength": 2, "will": 1}}
