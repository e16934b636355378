"""Wherever there were two readings, both are named."""

import pytest

from tests.sheets_sync.importing.drawing import by_name, choices, find, left_out, pages_of

TWO = "Имя | ХП | Сила\nТорин | 6 | 2\nМира | 4 | 0\n"
OTHER_TWO = "Имя | ХП | Сила\nБран | 5 | 1\nЭльга | 7 | 0\n"


def field(found, name):
    return {hero.name: hero.values.get(name) for hero in found.heroes}


def marked(drawn, **marks):
    return [page._replace(**marks) for page in pages_of(drawn)]


def test_of_a_column_for_each_evening_the_last_that_is_filled_counts():
    found = find(
        """
        Имя   | Макс. ХП | ХП |    |    | Золото |
              |          | с1 | с2 | с3 | 1      | 2
        Торин | 8        | 8  | 5  | 3  | 10     | 35
        Мира  | 6        | 6  | 4  |    | 5      | 12
        """
    )
    assert (field(found, "health"), field(found, "coins")) == (
        {"Торин": 3, "Мира": 4},
        {"Торин": 35, "Мира": 12},
    )
    assert choices(found) == [
        ("COLUMNS", "health", "ХП с3", "ХП с1", "ХП с2"),
        ("COLUMNS", "coins", "Золото 2", "Золото 1"),
        ("COLUMNS", "health", "ХП с2", "ХП с1"),
    ]


def test_columns_with_one_header_are_told_apart():
    found = find("Имя | Золото | Золото | ХП 12.03 | ХП 19.03\nТорин | 1 | 2 | 3 | 4")
    assert choices(found) == [
        ("COLUMNS", "coins", "Золото, столбец C", "Золото, столбец B"),
        ("COLUMNS", "health", "ХП 19.03", "ХП 12.03"),
    ]


def test_of_one_name_twice_the_last_counts():
    found = find("Имя | Сила | Вещи\nТорин | 2 | меч\nМира | 0\nТорин | 1 | лук")
    assert by_name(found.heroes)["Торин"] == {"strength": 1, "hands": ("лук",)}
    assert choices(found) == [("TWICE", "Торин", "A4", "A2")]


def test_rows_that_differ_only_in_their_things_are_taken_together():
    found = find("Имя | Сила | Вещи\nТорин | 2 | мел\nТорин | 2 | лом\nМира | 0")
    assert field(found, "backpack")["Торин"] == ("мел", "лом")
    assert choices(found) == [("JOINED_ROWS", "Торин", "A2", "A3")]


def test_struck_out_and_hidden_heroes_stay_out():
    found = find(marked(TWO + "Бран | 5 | 1", struck={1: {0: ""}}, hidden_rows={3}))
    assert list(field(found, "name")) == ["Мира"]
    assert choices(found) == [("STRUCK", "Торин", ""), ("HIDDEN", "Бран", "")]
    assert left_out(found) == []


def test_what_is_struck_out_in_a_cell_stays_out():
    drawn = "Имя | ХП | Вещи\nТорин | 6 | мел, лом\nМира | 4 | крюк"
    found = find(marked(drawn, struck={1: {2: "мел,"}, 2: {2: ""}}))
    assert field(found, "backpack") == {"Торин": ("мел",), "Мира": None}
    assert choices(found) == [
        ("STRUCK", "Торин", "мел", "мел, лом"),
        ("STRUCK", "Мира", "", "крюк"),
    ]


def test_two_parties_are_not_merged():
    rows = OTHER_TWO.partition("\n")[2]
    sources = {
        ("Партия 1", "Партия 2"): {"Партия 1": TWO, "Партия 2": OTHER_TWO},
        ("Вторник", "Пятница"): f"Вторник\n{TWO}\nПятница\n{OTHER_TWO}",
        ("Группа А", "Группа Б"): TWO.replace("Торин", "Группа А\nТорин") + f"Группа Б\n{rows}",
        ("Стол 1", "Стол 2"): "Имя | ХП | Стол\nТорин | 6 | 1\nМира | 4 | 1\nБран|5|2\nЭльга|7|2",
    }
    for (first, second), tabs in sources.items():
        found = find(tabs)
        assert list(field(found, "name")) == ["Торин", "Мира"]
        assert choices(found) == [("PARTIES", "", first, second)]


def test_a_table_that_goes_on_under_its_header_is_one_party():
    found = find(f"{TWO}\n{OTHER_TWO}")
    assert len(found.heroes) == 4
    assert choices(found) == [("JOINED_LISTS", "", "Торин, Мира", "Бран, Эльга")]


def test_rows_that_a_caption_or_a_column_sets_apart_are_joined_with_a_word():
    found = find(TWO + "Ушли из игры\nБран | 5 | 1")
    assert choices(found) == [("JOINED_LISTS", "", "Торин, Мира", "Ушли из игры")]
    found = find("Имя | Сторона | ХП\nТорин | наши | 8\nУпырь | чужие | 9\nМира | наши | 6")
    assert choices(found) == [("JOINED_LISTS", "", "Сторона наши", "Сторона чужие")]


def test_scores_of_a_d20_game_become_bonuses():
    found = find("Имя | СИЛ | ЛОВ\nТорин | 16 | 10\nМира | 7 | 17")
    assert (field(found, "strength"), field(found, "dexterity")) == (
        {"Торин": 3, "Мира": -2},
        {"Торин": 0, "Мира": 3},
    )
    assert choices(found) == [("SCORES", "party", "+3", "+16")]


def test_one_large_bonus_among_small_ones_stays():
    found = find("Имя | СИЛ | ЛОВ\nТорин | 16 | 1\nМира | 0 | 2")
    assert (field(found, "strength")["Торин"], choices(found)) == (
        16,
        [("BONUSES", "party", "+16", "+3")],
    )


def test_a_summary_that_disagrees_with_a_heros_own_tab():
    own = "Имя | Торин\nХП | 3/6\nВещи | мел"
    found = find({"Партия": TWO, "Торин": own})
    assert by_name(found.heroes)["Торин"]["backpack"] == ("мел",)
    assert choices(found) == [("VALUES", "Торин", "6", "3")]


def test_numbers_of_slots_are_no_counts():
    for header in ("Предмет | ", "Предмет | Слот"):
        found = find(f"Имя | ХП | {header}\nТорин | 6 | мел | 1\n | | лом | 2\n | | крюк | 3")
        assert field(found, "backpack") == {"Торин": ("мел", "лом", "крюк")}
        assert [kind for kind, _ in left_out(found)] == ["column"]


def test_bare_numbers_beside_things_are_counts_with_a_word():
    found = find("Имя | ХП | Вещи\nТорин | 6 | мел | 2\nМира | 4 | лом | 1")
    assert field(found, "backpack")["Торин"] == ("мел", "мел")
    assert choices(found) == [("COUNTS", "Вещи (справа)", "")]


def test_gold_in_a_table_of_things_is_coins():
    things = "Предмет | Кол-во | У кого\nЗолото | 35 | Торин\nмел | 2 | Мира"
    found = find({"Партия": TWO, "Вещи": things})
    assert (field(found, "coins")["Торин"], field(found, "backpack")["Торин"]) == (35, None)


def test_a_thing_comes_once_and_lies_where_the_list_says():
    found = find("Имя | ХП | Оружие | Вещи\nТорин | 6 | меч | меч, латы (в рюкзаке), два пайка")
    assert (field(found, "hands"), field(found, "backpack"), field(found, "worn")) == (
        {"Торин": ("меч",)},
        {"Торин": ("латы", "паёк", "паёк")},
        {"Торин": None},
    )
    assert choices(found) == [("ONCE", "Торин", "")]


@pytest.mark.parametrize(
    ("header", "text", "taken"),
    [
        ("Опыт", "3/10", "3"),
        ("Слоты магии", "1/2", "2"),
        ("Макс. ХП", "5/8", "8"),
        ("Сила", "16/0", "0"),
    ],
)
def test_no_figure_of_a_cell_is_dropped_without_a_word(header, text, taken):
    found = find(f"Имя | Золото | {header}\nТорин | 1 | {text}")
    assert choices(found) == [("UNREAD", "Торин", taken, text)]


@pytest.mark.parametrize(
    "header", ["ХП (потеряно)", "ХП, врем.", "Золото (серебро)", "ХП (из 10)", "Здаровье", "Слоты"]
)
def test_a_header_with_a_word_to_spare_is_a_guess(header):
    (choice,) = find(f"Имя | Сила | {header}\nТорин | 2 | 3\nМира | 0 | 4").choices
    assert (choice.kind.name, choice.chosen) == ("GUESSED", header)


@pytest.mark.parametrize("header", ["Очки здоровья (макс.)", "💰 Золото (зм)", "2. Бонус атаки"])
def test_a_header_that_is_only_wordy_is_none(header):
    assert choices(find(f"Имя | Сила | {header}\nТорин | 2 | 3\nМира | 0 | 4")) == []


def test_equal_xp_for_each_evening_is_still_a_choice():
    found = find("Имя | ХП | Опыт 1 | Опыт 2\nТорин | 6 | 2 | 2")
    assert choices(found) == [("COLUMNS", "xp", "Опыт 2", "Опыт 1")]


def test_a_merged_level_is_everybodys_and_merged_coins_are_not():
    drawn = "Имя | ХП | Уровень | Золото\nТорин | 6 | 2 | 120\nМира | 4"
    found = find(marked(drawn, merges=((1, 2, 3, 3), (1, 3, 3, 4))))
    assert list(field(found, "level").values()) == [2, 2]
    assert list(field(found, "coins").values()) == [120, None]
    assert choices(found) == [("SHARED", "Торин", "120")]


def test_a_list_under_a_strange_title_adds_to_the_heroes_with_a_word():
    things = "Имя | Предмет\nТорин | латы\nМира | лук"
    assert choices(find({"Партия": TWO, "Снаряжение": things})) == []
    assert choices(find({"Партия": TWO, "Хотелки": things})) == [
        ("ADDED", "Хотелки", "", "Предмет")
    ]


def test_other_lists_may_name_players_or_several_heroes():
    party = "Игрок | Персонаж | ХП\nАня | Торин | 6\nБоря | Мира | 4"
    coins, spells = "Игрок | Золото\nБоря | 44\nАня | 8", "Свет | Торин и Мира\nСон | Мира"
    found = find({"Партия": party, "Деньги": coins, "Магия": spells})
    assert field(found, "coins") == {"Торин": 8, "Мира": 44}
    assert field(found, "spells") == {"Торин": "Свет", "Мира": "Свет, Сон"}


def test_a_cross_or_a_no_is_not_nothing():
    found = find("Имя | ХП | Выбыл | В игре\nТорин | ? | x\nМира | 4 | | нет")
    assert left_out(found) == [("column", "Выбыл"), ("column", "В игре")]
    assert choices(found) == [("UNREAD", "Торин", "", "?")]


def test_cards_two_abreast_are_not_creatures_named_after_their_things():
    cards = "Торин | | | Мира\nХП | 6 | | ХП | 4\nСила | 2 | | Сила | 0\nВещи | лом | | Вещи | мел"
    found = find(cards)
    assert (field(found, "backpack"), found.creatures) == (
        {"Торин": ("лом",), "Мира": ("мел",)},
        [],
    )


@pytest.mark.parametrize(
    ("colours", "odd"),
    [("-r--", ["Мира"]), ("bbbr", ["Эльга"]), ("rgby", []), ("-g-g", []), ("bbbb", [])],
)
def test_a_name_in_another_colour_is_pointed_out(colours, odd):
    painted = {row: {0: x} for row, x in enumerate(colours, 1) if x != "-"}
    found = find(marked(TWO + OTHER_TWO.partition("\n")[2], colours=painted))
    assert choices(found) == [("COLOURED", "", "", name) for name in odd]


def test_a_row_that_lacks_what_heroes_have_may_be_a_mule():
    found = find("Имя | Игрок | ХП | Сила\nТорин | Аня | 6 | 2\nЯша | | 8 | 3\nМира | Боря | 4 | 0")
    assert choices(found) == [("SPARSE", "", "", "Яша")]
    assert not found.has_guesses


def test_a_remark_among_things_is_pointed_out():
    found = find("Имя | ХП | Вещи\nТорин | 6 | мел, Гламдринг\nМира | 4 | то же, щит отдала")
    assert [(c.kind.name, c.about) for c in found.choices] == [
        ("REMARK", "то же"),
        ("REMARK", "щит отдала"),
    ]


def test_a_purse_outside_any_list_arrives():
    found = find(f"Сессия 14 | | Общак: | 340 зм | палатка\n\n{TWO}")
    assert (found.purse_coins, found.purse_things) == (340, ("палатка",))


def test_hit_dice_are_no_maximum():
    found = find({"Враги": "Имя | Хиты | Атака\nУпырь | 7 (2d6) | 1"})
    assert by_name(found.creatures)["Упырь"]["max_health"] == 7


def test_a_thing_with_no_count_or_a_negative_one_is_named():
    found = find({"Общак": "Что | Сколько\nночлег | -15\nфакел | 0\nмел | 1\nлом | 1"})
    assert (found.purse_things, left_out(found)) == (
        ("мел", "лом"),
        [("cells", "A2:A3 ночлег · факел")],
    )
    assert choices(found) == [("UNREAD", "Общак", "", "-15")]


def test_a_list_whose_title_does_not_say_where_it_goes():
    classes, shop = "Название | ХП | Сила\nВоин | 10 | 2", "Товар | Цена, см\nСабля | 150"
    assert choices(find({"Партия": TWO, "Классы": classes, "Кузница": shop})) == [
        ("DESTINED", "Классы", "creatures"),
        ("DESTINED", "Кузница", "prices"),
        ("GUESSED", "price", "Цена, см"),
    ]


@pytest.mark.parametrize(
    "tabs",
    [
        "Герой | | Скакун\nИмя | ХП | ХП | Атака\nТорин | 6 | 15 | 3\nМира | 4 | 12 | 1",
        " | Торин | Мира\nХП | 6 | 4\nЗолото | 0 | 0\nПИТОМЕЦ\nАтака | 3 | 1",
        {"Партия": TWO, "Оружие": "Чьё | Оружие | Атака | Цена\nТорин|меч|3|9\nМира|лук|1|5"},
    ],
    ids=["a mount's", "a pet's", "a weapon's"],
)
def test_numbers_that_are_not_the_heros(tabs):
    found = find(tabs)
    assert field(found, "health") == {"Торин": 6, "Мира": 4}
    assert field(found, "attack") == {"Торин": None, "Мира": None}
    assert any("Атака" in name for _, name in left_out(found))


def test_a_level_that_the_xp_does_not_give():
    assert choices(find("Имя | ХП | Ур. | Опыт\nТорин | 6 | 6 | 3")) == [
        ("UNEARNED", "Торин", "6", "2")
    ]


def test_a_level_written_under_xp_ends_no_table_and_is_no_xp():
    found = find(
        "Имя | ХП | Сила | Опыт\nТорин | 6 | 2 | 5\nМира | 4 | 0 | ур. 2\nБран | 5 | 1 | 4"
    )
    assert field(found, "xp") == {"Торин": 5, "Мира": None, "Бран": 4}
    assert choices(found) == [("UNREAD", "Мира", "", "ур. 2")]


def test_a_blank_does_not_cut_a_heros_column():
    found = find({"Партия": TWO, "Инвентарь": "Торин | Мира\nмеч | лук\nщит |\n15 зм | 21 зм"})
    assert field(found, "coins") == {"Торин": 15, "Мира": 21}


def test_a_lone_enemy_under_the_party_is_a_creature():
    found = find(f"{TWO}\n\nВраг | ХП | Урон\nУпырь | 12 | 1d6")
    assert (len(found.heroes), [each.name for each in found.creatures]) == (2, ["Упырь"])


def test_a_spells_description_is_no_note_of_the_hero():
    spells = "Название | Кто знает | Описание\nСвет | Торин | светит\nСон | Мира | усыпляет"
    found = find({"Партия": TWO, "Магия": spells})
    assert field(found, "spells") == {"Торин": "Свет", "Мира": "Сон"}
    assert left_out(found) == [("column", "Описание")]


def test_under_a_double_header_the_lower_one_is_the_thing():
    found = find("Имя | ХП | Припасы |\n | | Крюк | Факелы\nТорин | 6 | да | 2")
    assert field(found, "backpack") == {"Торин": ("Крюк", "факел", "факел")}


def test_the_word_enemy_in_a_row_ends_no_table():
    found = find(
        {"НПС": "Имя | Кто это | ХП\nБорис | друг | 8\nБарон | враг | 12\nАгата | друг | 4"}
    )
    assert [each.name for each in found.creatures] == ["Борис", "Агата", "Барон"]


def test_arrows_in_a_forms_list_are_a_line_of_it():
    found = find("Имя | Торин\nХП | 6\n\nВещи | Шт\nмел | 1\nстрелы | 2\nлом | 1")
    assert field(found, "backpack") == {"Торин": ("мел", "стрелы", "стрелы", "лом")}


EVENINGS = "\n\n".join(
    f"Сессия {n} ({n}2 сентября)\nИмя | ХП | Вещи\nТорин | {n} | мел\nМира | {n} | лом"
    for n in (1, 2, 3)
)


def test_a_dated_caption_is_no_part_of_the_header():
    assert field(find(EVENINGS), "health") == {"Торин": 3, "Мира": 3}


def test_of_one_name_three_times_the_preview_names_the_one_that_counts():
    found = find(EVENINGS, ("list", "Лист1", "", "party"), ("names", "Лист1", "", "A"))
    assert field(found, "health") == {"Торин": 3, "Мира": 3}
    assert choices(found)[0] == ("TWICE", "Торин", "A13", "A3", "A8")


def test_a_table_read_as_a_form_gives_its_first_hero_nobody_elses_things():
    found = find(
        "Имя | ХП | Вещи\nТорин | 6 | мел\nМира | 4 | лом", ("names", "Лист1", "", "forms")
    )
    assert field(found, "backpack") == {"Торин": ("мел",)}


def test_xp_of_another_game():
    assert choices(find("Имя | ХП | Опыт\nТорин | 6 | 900\nМира | 4 | 650")) == [
        ("TOP_LEVEL", "", "7")
    ]


def test_a_column_that_may_go_on_with_the_things_keeps_its_own_header():
    drawn = "Имя | ХП | Шмот | Прочее\nТорин | 6 | мел | брат Олафа"
    assert choices(find(drawn)) == [("GUESSED", "things", "Прочее")]
    assert field(find(drawn, ("column", "Лист1", "Прочее", "notes")), "backpack") == {
        "Торин": ("мел",)
    }


def test_prices_under_the_party_are_no_heroes_with_that_much_health():
    drawn = f"{TWO}\nНочлег | 2 зм"
    assert list(field(find(drawn), "health")) == ["Торин", "Мира"]
    assert find(drawn, ("row", "Лист1", "A5", "prices")).prices == [{"name": "Ночлег", "price": 2}]


@pytest.mark.parametrize(
    "drawn",
    [
        "Имя | ХП | Предмет | Где\nТорин | 6 | лук | в руках\n | | меч | рюкзак\n | | мел | дома",
        "Имя: | Торин\nХП: | 6\n\nПредмет | Шт | Где\nлук|1|в руках\nмеч|1|рюкзак\nмел|1|дома",
    ],
    ids=["table", "form"],
)
def test_things_lie_where_a_column_says(drawn):
    found = find(drawn)
    assert (field(found, "hands"), field(found, "backpack")) == (
        {"Торин": ("лук",)},
        {"Торин": ("меч", "мел")},
    )
    assert choices(found) == [("UNREAD", "Торин", "", "дома")]


def test_a_note_beside_one_of_many_things_may_be_about_the_thing():
    found = find("Имя | ХП | Вещь | Примечание\nТорин | 6 | меч | дедов\n | | щит")
    assert choices(found) == [("GUESSED", "notes", "Примечание")]


def test_forms_that_begin_with_a_name_and_a_race():
    form = "{} | дварф, воин | играет Саша\nХП | 6\nСила | 2\nВещи | мел | лом | крюк\n"
    found = find(f"{form.format('Торин')}\n{form.format('Бран')}")
    assert field(found, "backpack") == dict.fromkeys(("Торин", "Бран"), ("мел", "лом", "крюк"))


def test_names_under_a_header_that_we_do_not_know():
    assert choices(find(TWO.replace("Имя", "Искатель"))) == [("GUESSED", "name", "Искатель")]


def test_what_is_no_shield_is_not_taken_for_one():
    assert choices(find("Имя | ХП | Щит\nТорин | 6 | Сон")) == [("UNREAD", "Торин", "", "Сон")]


def test_a_row_that_is_left_out_hides_no_line_below_it():
    found = find("Имя | ХП | Сила | Вещи\nТорин | 6 | 2 | мел\nна потом | | | лом\n | | | крюк")
    assert left_out(found) == [("row", "на потом"), ("cells", "D4 крюк")]


def test_the_sheets_title_is_not_the_caption_of_its_first_card():
    cards = "Торин | | | Мира\nХП | 6 | | ХП | 4\nСила | 2 | | Сила | 0"
    assert list(field(find(f"Хроники Серой долины\n{cards}"), "name")) == ["Торин", "Мира"]


def test_a_list_that_is_left_out_is_named_by_who_is_on_it_too():
    assert ("list", "Погибшие: Бран…") in left_out(find(f"{TWO}\n\nПогибшие\n{OTHER_TWO}"))
