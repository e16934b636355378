"""What people type is never lost or turned against them."""

import pytest

from rules.model.effects import stats
from sheets_sync.tabs import remarks
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.grid import Cell
from tests.sheets_sync.merge.desk import RULESET

STORY = " ".join(f"Глава {n} про детство героя." for n in range(600))


def test_notes_hold_a_long_story_and_a_longer_one_stays_in_the_cells_note(desk):
    desk.type("notes", STORY[:10_000].strip())
    assert desk.sync() == []
    desk.type("notes", STORY)
    assert len(desk.sync()) == 1
    desk.type("notes", "коротко")
    desk.sync()
    assert (desk.hero().notes, desk.cell("notes").note) == (
        "коротко",
        f"Привал сохранил текст: {STORY}",
    )


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [("coins", "40 зм", 40), ("health", "7 хп", 7), ("health", "7/30 HP", 7), ("xp", "1 опыт", 1)],
)
def test_a_unit_is_read(desk, field, typed, value):
    desk.type(field, typed)
    assert (desk.sync(), getattr(desk.hero(), field)) == ([], value)


@pytest.mark.parametrize("typed", ["здоров", "Здорова", "в норме", "жив-здоров", "всё ок"])
def test_being_well_is_no_condition(desk, typed):
    desk.set(conditions="Яд")
    desk.sync()
    desk.type("conditions", typed)
    assert (desk.sync(), desk.hero().conditions) == ([], ())


def test_coins_and_places_in_a_list_count_once_though_the_write_is_lost(desk):
    desk.type("backpack", "кожаный пояс, 50 монет, латы (надеты), три факела")
    typed = {row: dict(line) for row, line in desk.grid.items()}
    desk.sync(lands=False)
    assert desk.grid == typed
    desk.sync()
    hero = desk.hero()
    assert (hero.coins, hero.worn) == (60, ("латы",))
    assert desk.cell("backpack").value == "кожаный пояс, факел x3"


@pytest.mark.parametrize(
    ("field", "in_chat", "typed", "kept", "told"),
    [
        ("coins", 2, 5, 0, "выходит −3; оставляю 0"),
        ("health", 5, 10, 1, "выходит −5; оставляю 1"),
        ("health", 15, 15, 15, "один раз"),
    ],
)
def test_a_merge_that_is_no_plain_sum_is_told(desk, field, in_chat, typed, kept, told):
    desk.set(**{field: in_chat})
    desk.type(field, typed)
    (problem,) = desk.sync()
    assert (told in problem.reason, getattr(desk.hero(), field)) == (True, kept)
    assert desk.sync() == []


REMARKS = (
    "Погибшие|ПОГИБШИЕ|Союзники|Запасные|Выбывшие герои|В резерве|Резерв|Следующая игра в субботу|"
    "Сессия 5|Идём в Морию|Торин ранен|Не забыть про мельника|Кто взял ключ?|--- старые ---|"
    "Игра в 19:00|Купить верёвку|Должны трактирщику 30"
)
NAMES = (
    "Гимли|Тори|Мира Быстрая|Гимли сын Глоина|Эльга из Долины|старый Том|Мастер Ли|Гость 7|Вей|"
    "Безымянный|Рыжий бард|Сэр Робин|Aragorn|Д'Артаньян|ольга|Леголас|Кили|Лис"
)


def test_a_sentence_or_a_heading_is_told_from_a_name():
    assert [text for text in REMARKS.split("|") if not remarks.is_no_name(text)] == []
    assert [text for text in NAMES.split("|") if remarks.is_no_name(text)] == []


@pytest.mark.parametrize(
    "cells",
    [
        {"name": "Погибшие"},
        {"name": "Общак", "coins": 120},
        {"name": "Игра в субботу", "xp": "в 7"},
    ],
)
def test_a_remark_stays_peoples_own_and_is_told_once(desk, cells):
    desk.add_row(**cells)
    assert [len(desk.sync()), len(desk.sync()), len(desk.game.characters)] == [1, 0, 2]
    assert not desk.plans


def test_a_hero_with_an_odd_name_gets_in_with_one_more_cell(desk):
    desk.add_row(name="Рыцарь без имени", health=6)
    assert (desk.sync(), desk.hero("Рыцарь без имени").health) == ([], 6)


def test_a_deleted_row_comes_back_with_a_word(desk):
    del desk.grid[desk.spot("name", "Мира")[0]]
    (problem,) = desk.sync()
    assert "/remove Мира" in problem.reason
    assert (desk.cell("coins", "Мира").value, desk.sync()) == (10, [])


def test_a_creatures_armour_is_typed_and_a_blank_gives_it_back(desk):
    grid = desk.grids[BESTIARY.title]
    row = next(row for row, line in grid.items() if line[0].value == "Гоблин")
    for typed, armor in ((9, 9), (4, 4), (None, 6)):
        desk.grids[BESTIARY.title][row][2] = Cell(typed)
        assert desk.sync() == []
        shown = desk.grids[BESTIARY.title][row][2].value
        assert stats.armor(desk.game.creatures[0], RULESET) == shown == armor
