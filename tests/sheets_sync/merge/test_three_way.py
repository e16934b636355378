"""The merge and the plan, on a tab that nobody races for."""

import pytest

from rules.characters import bestiary
from sheets_sync.merge.merging import BOT_ONLY
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Cell, at, from_rows
from tests.sheets_sync.merge.desk import RULESET, Desk


@pytest.mark.parametrize(
    ("field", "in_chat", "in_sheet", "merged"),
    [
        pytest.param("coins", 7, 15, 12, id="both differences of a counter apply"),
        pytest.param("health", 15, 15, 15, id="a wound noted twice counts once"),
        pytest.param("health", 3, 5, 1, id="a merge alone never kills"),
        pytest.param("health", 18, 0, 0, id="a person may"),
        pytest.param("health", 18, 99, 28, id="health is cut before it is merged"),
        pytest.param("coins", 2, 3, 0, id="two purchases leave no debt"),
        pytest.param("strength", 2, 3, 3, id="the person wins a number"),
        pytest.param("notes", "из чата", "из таблицы", "из таблицы", id="and a text"),
    ],
)
def test_both_sides_change_a_cell(desk, field, in_chat, in_sheet, merged):
    desk.set(**{field: in_chat})
    desk.type(field, in_sheet)
    desk.sync()
    assert getattr(desk.hero(), field) == desk.cell(field).value == merged


def test_both_sides_additions_and_removals_of_items_apply(desk):
    desk.set(backpack=("мел", "факел", "факел", "нож"))
    desk.sync()
    desk.set(backpack=("факел", "факел", "нож", "верёвка"))
    desk.type("backpack", "Мел; факел\nнож, лопата")
    desk.sync()
    assert sorted(desk.hero().backpack) == ["верёвка", "лопата", "нож", "факел"]


def test_nothing_is_written_while_the_tab_shows_what_is_stored(desk):
    desk.type("backpack", "мел;ФАКЕЛ;  факел")
    desk.type("coins", Cell(12, "=10+2"))
    assert desk.sync() == []
    (only,) = (write for plan in desk.plans.values() for write in plan.writes)
    assert only.new.value.endswith("рюкзак 3 из 10")
    assert (desk.hero().coins, len(desk.hero().backpack)) == (12, 3)


def test_a_formula_stays_until_the_bot_has_a_new_value(desk):
    desk.type("coins", Cell(12, "=10+2"))
    desk.sync()
    desk.set(coins=5)
    desk.sync()
    assert desk.cell("coins") == Cell(5, note="Привал сохранил формулу: =10+2")
    desk.set(coins=6)
    desk.sync()
    assert desk.cell("coins") == Cell(6, note="Привал сохранил формулу: =10+2")


def test_a_date_in_health_becomes_a_plain_number(desk):
    desk.type("health", Cell(46541, date="3/6", date_format="d/m"))
    (problem,) = desk.sync()
    assert desk.cell("health")._replace(note="") == Cell(3)
    assert (problem.typed, "максимум остаётся 30" in problem.reason) == ("3/6", True)


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("coins", "много", "целое число"),
        ("coins", None, "целое число"),
        ("coins", -5, "сколько осталось"),
        ("coins", "+10", "сколько стало всего"),
        ("coins", Cell(10, "=+10"), "сколько стало всего"),
        ("max_health", "+2 хп", "сколько стало всего"),
        ("coins", "40 см", "целое число"),
        ("conditions", "мёртв", "впишите 0"),
        ("health", -2, "сколько здоровья осталось"),
        ("health", "−2", "сколько здоровья осталось"),
        ("strength", Cell("#ERROR!", "=+2 от кольца", broken=True), "ошибка"),
        ("level", 5, "ведёт бот"),
        ("name", "мира", "уже занято"),
        ("name", None, "без имени"),
    ],
)
def test_a_bad_cell_comes_back_with_a_note_and_its_neighbour_is_taken(desk, field, typed, cause):
    before, spot = desk.cell(field).value, desk.spot(field)
    desk.type("xp", 1)
    desk.type(field, typed)
    (problem,) = desk.sync()
    cell = at(desk.grid, *spot)
    assert cause in problem.reason
    assert (cell.value, desk.hero().xp) == (before, 1)
    assert cause in cell.note
    assert str(getattr(typed, "formula", typed) or "пустая") in cell.note
    assert desk.sync() == []


def test_our_note_goes_when_the_cell_moves_on_and_peoples_own_stays(desk):
    row, column = desk.spot("coins")
    desk.grid[row][column] = Cell("много", note="долг трактирщику")
    desk.sync()
    assert desk.cell("coins").note.startswith("долг трактирщику\n\nПривал: «много»")
    desk.type("coins", 11)
    desk.sync()
    assert desk.cell("coins") == Cell(11, note="долг трактирщику")


def test_a_row_wiped_up_to_its_id_loses_nothing(desk):
    desk.set(backpack=("мел",), notes="важно")
    desk.sync()
    before, (row, column) = desk.hero(), desk.spot("id")
    desk.grid[row] = {column: desk.grid[row][column]}
    desk.sync()
    assert (desk.hero(), desk.cell("backpack").value) == (before, "мел")


def test_an_overfull_belt_sheds_its_last_item(desk):
    desk.type("belt", "мел, нож, трут")
    desk.sync()
    assert (desk.cell("belt").value, desk.hero().backpack) == ("мел, нож", ("трут",))


@pytest.mark.parametrize(
    ("cells", "made"),
    [
        ({}, (1, 0, 4, 4)),
        ({"level": 3}, (3, 6, 4, 4)),
        ({"xp": 12, "health": "7/9", "max_health": 9}, (4, 12, 7, 9)),
        ({"health": 11, "strength": 500}, (1, 0, 11, 11)),
        ({"health": 3}, (1, 0, 3, 3)),
        ({"health": 0}, (1, 0, 0, 4)),
        ({"health": "5/8"}, (1, 0, 5, 8)),
        ({"health": "5 Из 8"}, (1, 0, 5, 8)),
        ({"health": "9/8"}, (1, 0, 8, 8)),
        ({"health": "5/8", "max_health": 10}, (1, 0, 5, 10)),
        ({"health": -2}, (1, 0, 4, 4)),
    ],
)
def test_a_new_row_is_taken_as_it_stands(desk, cells, made):
    desk.add_row(name="Глеб", **cells)
    desk.sync()
    hero = desk.hero("Глеб")
    assert (hero.level, hero.xp, hero.health, hero.max_health) == made
    assert (hero.dinner, hero.strength, desk.cell("id", "Глеб").value) == (True, 0, "kqz-3")


@pytest.mark.parametrize(
    ("cells", "figures"),
    [
        ([("health", 12), ("max_health", 14)], (12, 14)),
        ([("health", "2/3")], (2, 3)),
        ([("health", "4 из 8"), ("health", "3/8")], (3, 8)),
        ([("health", 3)], (3, 3)),
        ([("xp", 1), ("health", 3)], (3, 4)),
        ([("health", 3), ("max_health", 12)], (3, 12)),
        ([("max_health", 12), ("max_health", 20)], (12, 20)),
    ],
)
def test_a_new_rows_health_may_be_typed_after_its_name(desk, cells, figures):
    desk.add_row(name="Глеб")
    desk.sync()
    for field, value in cells:
        desk.type(field, value, "Глеб")
        assert desk.sync() == []
    assert (desk.hero("Глеб").health, desk.hero("Глеб").max_health) == figures


def test_what_a_new_row_holds_in_the_bots_columns_is_reported_before_it_goes(desk):
    desk.add_row(name="Глеб", status="в розыске", player="Вася", armor="кольчуга", id=17, level=2)
    told = {(problem.typed, problem.reason) for problem in desk.sync()}
    assert told == {(typed, BOT_ONLY) for typed in ("в розыске", "Вася", "кольчуга", "17")}


def test_a_refused_name_is_reported_under_the_old_one(desk):
    desk.type("name", "Мира")
    assert [(problem.name, problem.typed) for problem in desk.sync()] == [("Торин", "Мира")]


def test_a_row_of_sums_is_no_character(desk):
    desk.add_row(name="Итого:", coins=20)
    assert desk.sync() == []
    assert (len(desk.game.characters), desk.plans) == (2, {})


def test_a_copied_and_renamed_row_is_a_new_character(desk):
    desk.grid[3] = desk.grid[1] | {0: Cell("Балин")}
    assert desk.sync() == []
    assert (desk.hero("Балин").health, desk.cell("id", "Балин").value) == (20, "kqz-3")
    assert desk.cell("id").value == "kqz-1"


def test_a_doubled_row_changes_nothing_until_one_is_removed(desk):
    desk.grid[3] = dict(desk.grid[1])
    desk.type("coins", 99)
    assert ["повторяется" in problem.reason for problem in desk.sync()] == [True]
    del desk.grid[3]
    assert [problem.typed for problem in desk.sync()] == ["99"]
    assert (desk.hero().coins, desk.cell("coins").value, desk.cell("name").note) == (10, 10, "")


def test_the_row_of_a_removed_character_is_cleared_and_never_comes_back(desk):
    old_row = dict(desk.grid[1])
    desk.game = desk.game.without([desk.hero().id])
    assert desk.sync() == []
    desk.grid[9] = old_row
    desk.sync()
    assert [c.name for c in desk.game.characters] == ["Мира"]
    assert all(cell.blank for row in (1, 9) for cell in desk.grid[row].values())


@pytest.mark.parametrize("shift", [0, 1], ids=["cleared", "deleted"])
def test_a_lost_header_is_put_back_above_its_rows(desk, shift):
    before = {row: dict(line) for row, line in desk.grid.items()}
    desk.grids[CHARACTERS.title] = {r - shift: line for r, line in before.items() if r}
    assert desk.sync() == []
    assert desk.grid == before


def test_an_existing_sheet_is_imported_around_what_people_keep_there():
    rows = [
        ["Наша партия", None, "Имя"],
        [],
        ["Раса", "здоровье ", "ИМЯ", "Рюкзак", "ID"],
        ["гном", 12, "Глеб", "мел; нож", "xyz-4"],
        [],
        ["эльф", 5, "мира"],
    ]
    desk = Desk(**{CHARACTERS.title: from_rows(rows)})
    assert (desk.hero("Глеб").health, desk.hero("Глеб").backpack) == (12, ("мел", "нож"))
    assert desk.hero("Мира").health == 20
    assert "5" in [problem.typed for problem in desk.problems]
    assert [at(desk.grid, r, 0).value for r in (0, 3, 5)] == ["Наша партия", "гном", "эльф"]
    assert [at(desk.grid, r, 2).value for r in (3, 4, 5, 6)] == ["Глеб", None, "Мира", "Торин"]


def test_a_first_import_may_change_a_built_in_creature():
    rows = [["Имя", "Здоровье", "Бескровный"], ["Гоблин", 9], ["Слизень", 2, True]]
    desk = Desk(**{BESTIARY.title: from_rows(rows)})
    entries = {c.name: c for c in bestiary.entries(desk.game, RULESET)}
    assert (entries["Гоблин"].max_health, entries["Гоблин"].hands) == (9, ("кинжал",))
    assert (entries["Слизень"].max_health, entries["Слизень"].bloodless) == (2, True)
