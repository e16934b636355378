"""What the GM says beats every guess, and reaches what no guess does."""

import pytest

from tests.sheets_sync.importing.drawing import by_name, choices, find, left_out

PARTY = "Игрок | Персонаж | ХП\nДима | Вульф | 9\nОля | Тая | 5"
SUM = ("sum", "", "coins", "yes")
LEDGERS = {
    "a row for each evening": "Вечер | Вульф | Тая\n1 | 10 | 5\n2 | 25 |\n3 | -4 | 5",
    "a column for each evening": "Кто | Сессия 1 | Сессия 2 | Сессия 3\nВульф|10|25|-4\nТая|5||5",
    "a row for each sum": """
        Дата  | Кто   | Сумма | За что
        12.03 | Вульф | 35    | волки
        12.03 | Оля   | 10    | волки
        19.03 | Вульф | -4    | ночлег
        """,
    "income and expenses": """
        Кто   | Приход | Расход | Комментарий
        Вульф | 35     |        | волки
        Тая   | 10     |        | волки
        Вульф |        | 4      | ночлег
        """,
    "with totals": "Вечер | Вульф | Тая\n1 | 35 | 5\n2 | -4 | 5\nИтого | 31 | 10",
}


def field(found, name):
    return [hero.values.get(name) for hero in found.heroes]


@pytest.mark.parametrize("ledger", LEDGERS.values(), ids=LEDGERS)
def test_a_ledger_adds_up(ledger):
    tabs = {"Партия": PARTY, "Счёт": ledger}
    assert ("tab", "Счёт") in left_out(find(tabs))
    found = find(tabs, ("about", "Счёт", "", "coins"), SUM)
    assert (field(found, "coins"), field(found, "notes")) == ([31, 10], [None, None])


def test_of_a_ledger_that_is_not_added_up_the_last_line_counts_and_never_an_expense():
    tabs = {"Партия": PARTY, "Счёт": LEDGERS["a row for each evening"]}
    found = find(tabs, ("about", "Счёт", "", "coins"))
    assert choices(found) == [("VALUES", "Вульф", "25", "10", "-4"), ("VALUES", "Тая", "5", "5")]


def test_columns_add_up_and_a_sum_stays_within_bounds():
    drawn = "Имя | Золото | В банке\nВульф | 10 | 100\nТая | 5 | -8"
    found = find(drawn, ("column", "Лист1", "В банке", "coins"), SUM)
    assert field(found, "coins") == [110, 0]
    assert choices(found) == [("SUMMED", "coins", ""), ("CAPPED", "Тая", "0", "-3")]


def test_a_tab_about_the_heroes_keeps_the_headers_that_we_know():
    loot = "Что | Кто взял | Цена\nкубок | Оля | 50\nмел | Вульф | 1\nкольцо | | 90"
    found = find({"Партия": PARTY, "Лут": loot}, ("about", "Лут", "", "things"))
    assert field(found, "backpack") == [("мел",), ("кубок",)]
    assert {("column", "Цена"), ("cells", "A4:C4 кольцо · 90")} == set(left_out(found))


def test_a_column_of_a_list_under_heroes_names_can_be_left_out():
    tabs = {"Партия": PARTY, "Инвентарь": " | Вульф | Тая\nмел | 1 | 2\nлом | 1"}
    assert field(find(tabs), "backpack") == [("мел", "лом"), ("мел", "мел")]
    assert field(find(tabs, ("column", "Инвентарь", "мел", "other")), "backpack") == [
        ("лом",),
        None,
    ]


def test_wounds_come_off_the_maximum():
    said = ("column", "Лист1", "Урон", "wounds")
    found = find("Имя | Макс. ХП | Урон\nВульф | 9 | 3\nТая | 5 | 7\nМирон | | 2", said)
    assert field(found, "health") == [6, 0, None]
    assert choices(found) == [("SPARSE", "", "", "Мирон"), ("UNREAD", "Мирон", "", "2")]


def test_over_ticks_and_counts_the_header_is_the_entry():
    drawn = "Имя | ХП | Крюк | Отравлен | Свет\nВульф | 9 | 2 | нет | +\nТая | 5 | x | да | 0"
    said = {"Крюк": "things", "Отравлен": "conditions", "Свет": "spells"}
    found = find(drawn, *(("column", "Лист1", *each) for each in said.items()))
    assert field(found, "backpack") == [("Крюк", "Крюк"), None]
    assert field(found, "conditions") == [None, ("Отравлен",)]
    assert field(found, "spells") == ["Свет", None]
    assert choices(found) == [("UNREAD", "Тая", "", "x")]


def test_a_doubtful_cell_offers_its_readings_and_takes_any_text():
    drawn = "Имя | ХП | Золото | Щит\nВульф | 8 → 5 | 12+30-2 | x"
    readings = {at.a1: x.readings for at, x in find(drawn).cells.items() if x.readings}
    assert readings == {"B2": ["8", "5"], "C2": ["12", "30", "2", "40"], "D2": ["да", "нет"]}
    said = {"B2": "5/8", "C2": "40", "D2": "да"}
    found = find(drawn, *(("cell", "Лист1", *each) for each in said.items()))
    assert by_name(found.heroes) == {
        "Вульф": {"health": 5, "max_health": 8, "coins": 40, "hands": ("щит",)}
    }
    assert choices(found) == []


def test_forms_where_a_table_was_seen():
    drawn = "Кличка | Вульф\nХП | 9\nСила | 2\n\nКличка | Тая\nХП | 5\nСила | 0"
    found = find(drawn, ("names", "Лист1", "", "forms"), ("column", "", "Кличка", "name"))
    assert (field(found, "name"), field(found, "health")) == (["Вульф", "Тая"], [9, 5])
    assert left_out(found) == []


def test_the_row_that_the_gm_picks_beats_a_later_one_of_that_name():
    found = find("Имя | Золото\nВульф | 50\nТая | 1\nВульф | 10", ("row", "Лист1", "A2", "party"))
    assert by_name(found.heroes)["Вульф"] == {"coins": 50}


def test_a_purse_kept_as_a_ledger_gives_its_last_balance():
    ledger = "За что | Приход | Остаток\nнаграда | 100 | 100\nночлег | | 85\nшкуры | 10 | 95"
    said = ("column", "Счёт", "Остаток", "coins"), ("column", "Счёт", "За что", "other")
    found = find({"Партия": PARTY, "Счёт": ledger}, ("list", "Счёт", "", "purse"), *said)
    assert (found.purse_coins, found.purse_things) == (95, ())
    assert (choices(found), found.sums) == (
        [("VALUES", "Общак", "95", "100", "85")],
        [("purse", "coins")],
    )


def test_a_remark_that_is_sent_to_the_purse_arrives_whatever_it_stands_under():
    found = find(f"{PARTY}\n | В телеге: | палатка, мел", ("row", "Лист1", "B4", "purse"))
    assert found.purse_things == ("палатка", "мел")


def test_any_cell_can_be_given_to_a_hero_or_the_purse_as_any_field():
    drawn = "Имя | ХП | Вещи\nВульф | 9 | мел\nТая | 5 | лом\n\n\nкрюк | | | 40 | | | 3"
    owners = {"A6": "Тая", "C3": "Вульф", "D6": "purse", "G6": "Тая"}
    said = [("owner", "Лист1", *each) for each in owners.items()]
    found = find(drawn, *said, ("column", "Лист1", "G6", "xp"))
    assert field(found, "backpack") == [("мел", "лом"), ("крюк",)]
    assert (field(found, "xp"), found.purse_coins, left_out(found)) == ([None, 3], 40, [])


@pytest.mark.parametrize(
    "ledger",
    [
        "Что | Сколько\nнаграда | 100\nночлег | -15\nшкуры | 10",
        "За что | Приход | Расход\nнаграда | 100\nночлег | | 15\nшкуры | 10",
    ],
)
def test_a_purse_kept_as_a_ledger_adds_up_and_holds_no_things(ledger):
    said = ("list", "Счёт", "", "purse"), ("sum", "purse", "coins", "yes")
    found = find({"Партия": PARTY, "Счёт": ledger}, *said)
    assert (found.purse_coins, found.purse_things) == (95, ())


def test_the_word_for_the_purse_is_no_thing_in_it():
    found = find({"Партия": PARTY, "Мешок": "Общак\nмел\nлом"}, ("list", "Мешок", "", "purse"))
    assert found.purse_things == ("мел", "лом")
    found = find({"Партия": PARTY, "Мешок": "Общак | | 10"}, ("list", "Мешок", "", "purse"))
    assert (found.purse_things, choices(found)) == ((), [("UNREAD", "Общак", "", "Общак")])
