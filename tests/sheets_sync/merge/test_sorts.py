"""Sorts that took in only some of the columns."""

import pytest

from sheets_sync.merge.sorts import AMID_SORT, SORTED
from sheets_sync.tabs.grid import EMPTY


@pytest.fixture
def three(desk):
    desk.set(coins=77, health=5, backpack=("мел",))
    desk.add_row(name="Глеб", coins=3, health=9)
    desk.sync()
    return desk


def rotate(desk, fields, rows=(1, 2)):
    for column in [desk.spot(field)[1] for field in fields]:
        moved = [desk.grid[row].get(column, EMPTY) for row in rows]
        for row, cell in zip(rows, moved[1:] + moved[:1], strict=True):
            desk.grid[row][column] = cell


@pytest.mark.parametrize(
    ("fields", "rows"),
    [
        (["name"], (1, 2)),
        (["name", "coins", "backpack"], (1, 2, 3)),
        (["id"], (1, 3)),
        (["health", "coins", "backpack"], (1, 2)),
        (["coins"], (1, 2, 3)),
    ],
)
def test_nothing_is_taken_and_the_rows_are_written_again(three, fields, rows):
    before = three.game
    rotate(three, fields, rows)
    assert [problem.reason for problem in three.sync()] == [SORTED]
    assert three.game == before
    for hero in before.characters:
        shown = [three.cell(field, hero.name).value for field in ("id", "coins", "health")]
        assert shown == [hero.id, hero.coins, hero.health]
    assert (three.sync(), three.plans) == ([], {})


def test_an_edit_amid_the_sort_is_told_and_one_beside_it_is_taken(three):
    rotate(three, ["name", "coins"])
    three.type("notes", "найти брата")
    three.type("coins", 4, "Глеб")
    assert [(p.typed, p.reason) for p in three.sync()[1:]] == [("найти брата", AMID_SORT)]
    assert [(c.coins, c.notes) for c in three.game.characters] == [(77, ""), (10, ""), (4, "")]


def test_a_name_sorted_into_a_new_row_renames_nobody(three):
    three.add_row(name="Ада", coins=1)
    rotate(three, ["name", "coins"], (1, 4))
    assert "Ада" in [problem.typed for problem in three.sync()]
    assert (three.hero().coins, len(three.game.characters)) == (77, 3)


def test_one_hero_may_hand_a_thing_to_another(three):
    rotate(three, ["backpack"])
    assert three.sync() == []
    assert (three.hero().backpack, three.hero("Мира").backpack) == ((), ("мел",))
