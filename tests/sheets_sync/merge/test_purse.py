"""«Общак» as a tab."""

import pytest

from sheets_sync.tabs.editable.purse import PURSE
from sheets_sync.tabs.grid import Cell, at
from tests.sheets_sync.merge.desk import Desk


class Purse(Desk):
    def __init__(self):
        super().__init__()
        self.hold("верёвка", "факел", "факел", coins=15)
        self.sync()

    def hold(self, *things, coins=15):
        self.game = self.game.evolve(purse=things, purse_coins=coins)

    def put(self, row, *values):
        line = self.grids[PURSE.title].setdefault(row, {})
        line |= {column: Cell(value) for column, value in enumerate(values) if value is not ...}

    @property
    def shown(self):
        grid = self.grids[PURSE.title]
        rows = [(at(grid, row, 0).value, at(grid, row, 1).value) for row in sorted(grid)[1:]]
        return [row for row in rows if any(row)]


@pytest.fixture
def purse():
    return Purse()


def test_counts_are_counters_and_nought_removes(purse):
    purse.put(1, ..., "21 зм")
    purse.put(2, ..., 0)
    purse.put(3, ..., "5 шт.")
    purse.hold("верёвка", "факел", coins=10)
    assert purse.sync() == []
    assert purse.shown == [("Монеты", 16), ("факел", 4)]
    assert (purse.game.purse, purse.sync(), purse.plans) == (("факел",) * 4, [], {})


def test_a_new_row_is_typed_cell_by_cell_and_a_renamed_one_keeps_its_place(purse):
    purse.put(4, "три пайка")
    purse.sync()
    assert purse.shown[-1] == ("паёк", 3)
    purse.put(4, ..., 5)
    purse.put(2, "цепь")
    purse.sync()
    purse.hold(*purse.game.purse, "верёвка")
    assert purse.sync() == []
    assert purse.shown[1:] == [("цепь", 1), ("факел", 2), ("паёк", 5), ("верёвка", 1)]


@pytest.mark.parametrize(
    ("row", "values", "cause"),
    [
        (4, ["Факел", 3], "уже есть"),
        (4, ["50 монет"], "в строке «Монеты»"),
        (4, ["меч, щит"], "по одной"),
        (1, ["меч"], "для монет"),
        (1, [..., "+5"], "сколько стало"),
        (2, [..., 5000], "от 0 до"),
    ],
)
def test_what_it_cannot_take_changes_nothing(purse, row, values, cause):
    before = purse.game
    purse.put(row, *values)
    (problem,) = purse.sync()
    assert (cause in problem.reason, purse.game) == (True, before)


def test_a_deleted_row_comes_back_with_the_way_to_remove_it(purse):
    del purse.grids[PURSE.title][2]
    (problem,) = purse.sync()
    assert (problem.name, "впишите 0" in problem.reason) == ("верёвка", True)
    assert ("верёвка", 1) in purse.shown
