"""Headers that people have renamed."""

import pytest

from sheets_sync.merge.three_way import RENAMED
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Cell, at


def headers(desk):
    return [cell.value for _, cell in sorted(desk.grid[0].items())]


def shift_right(desk, first):
    for row, line in desk.grid.items():
        desk.grid[row] = {column + (column >= first): cell for column, cell in line.items()}


@pytest.mark.parametrize("field", ["name", "health", "belt", "dinner", "armor", "id"])
@pytest.mark.parametrize("header", ["Как у нас", "❤️"])
def test_any_header_is_followed_and_that_is_told_once(desk, field, header):
    coins = desk.spot("coins")
    desk.grid[0][desk.spot(field)[1]] = Cell(header)
    before = headers(desk)
    assert [(problem.typed, problem.reason) for problem in desk.sync()] == [(header, RENAMED)]
    desk.grid[coins[0]][coins[1]] = Cell(11)
    assert (desk.sync(), desk.hero().coins, headers(desk)) == ([], 11, before)


def test_every_header_may_be_renamed_at_once(desk):
    row, column = desk.spot("coins")
    desk.grid[0] = {index: Cell(f"Column {index}") for index in desk.grid[0]}
    assert len(desk.sync()) == len(CHARACTERS.columns)
    desk.set(coins=7)
    desk.sync()
    assert (at(desk.grid, row, column).value, len(headers(desk))) == (7, len(CHARACTERS.columns))


def test_an_edit_and_a_new_column_may_come_with_the_renaming(desk):
    desk.type("coins", 15)
    desk.grid[0][desk.spot("coins")[1]] = Cell("Золото")
    shift_right(desk, 1)
    desk.grid[0][1] = Cell("Раса")
    desk.sync()
    assert (desk.hero().coins, "Монеты" in headers(desk)) == (15, False)


def test_a_column_that_was_moved_as_well_is_known_by_its_cells(desk):
    column = desk.spot("coins")[1]
    for line in desk.grid.values():
        line[40] = line.pop(column)
    desk.grid[0][40] = Cell("Золото")
    desk.set(coins=7)
    desk.sync()
    assert (at(desk.grid, 1, 40).value, "Монеты" in headers(desk)) == (7, False)


def test_a_cleared_header_is_written_back_in_its_place(desk):
    before = headers(desk)
    del desk.grid[0][desk.spot("coins")[1]]
    assert (desk.sync(), headers(desk)) == ([], before)


def test_peoples_own_column_is_not_taken_for_a_deleted_one(desk):
    column = desk.spot("coins")[1]
    shift_right(desk, column + 1)
    for row, value in enumerate(["Долг", 10, 10]):
        desk.grid[row][column + 1] = Cell(value)
    desk.sync()
    for row, line in desk.grid.items():
        desk.grid[row] = {c - (c > column): cell for c, cell in line.items() if c != column}
    desk.set(coins=7)
    assert desk.sync() == []
    assert (at(desk.grid, 1, column).value, desk.cell("coins").value) == (10, 7)


def test_a_column_that_people_have_filled_with_something_else_is_theirs(desk):
    desk.set(backpack=("мел",))
    desk.sync()
    column = desk.spot("backpack")[1]
    for row, value in enumerate(["Раса", "гном", "эльф"]):
        desk.grid[row][column] = Cell(value)
    desk.sync()
    assert (desk.cell("backpack").value, at(desk.grid, 1, column).value) == ("мел", "гном")
