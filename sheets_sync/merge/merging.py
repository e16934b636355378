"""One look at a tab: its cells by field, the base that it leaves, and what it has to report."""

from typing import NamedTuple

from openpyxl.utils import get_column_letter

from rules.russian.text import tidy
from sheets_sync.merge.layout import Layout
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.cells import Value, holds
from sheets_sync.tabs.columns import ID, NAME, Column
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Row, Tab

BOT_ONLY = "это поле ведёт бот"


class Problem(NamedTuple):
    """Something in the tab that was not taken. A problem of a whole row has no header."""

    name: str
    header: str
    typed: str
    reason: str


class Merging:
    def __init__(
        self, tab: Tab, grid: Grid, layout: Layout, memory: Memory, records: Records
    ) -> None:
        self.tab, self.grid, self.layout = tab, grid, layout
        self.memory, self.records = memory, records
        self.columns = [c for c in tab.columns if c.field in layout.columns and c is not ID]
        self.base: dict[str, Row] = {}
        self.told: set[tuple[str, str, str]] = set()
        self.problems: list[Problem] = []  # those not reported before
        self.notes: dict[tuple[int, str], Problem] = {}  # all, by row and field
        self.hushed: set[tuple[int, str]] = set()  # formulas whose results are no edits
        self.restless: set[tuple[int, str]] = set()  # formulas to replace with their values

    def cell(self, row: int, column: Column) -> Cell:
        return self.layout.cell(self.grid, row, column.field)

    def holds(self, row: int, column: Column, value: Value) -> bool:
        return (row, column.field) in self.hushed or holds(column, self.cell(row, column), value)

    def report(
        self, row: int, owner: str, column: Column | None, reason: str, name: str = ""
    ) -> None:
        name = name or tidy(self.cell(row, NAME).text) or self._place(row)
        typed = self.cell(row, column).text if column else ""
        problem = Problem(name, column.header if column else "", typed, reason)
        self.notes[row, (column or NAME).field] = problem
        self.tell((owner or name, column.field if column else "", typed), problem)

    def tell(self, key: tuple[str, str, str], problem: Problem) -> None:
        """Once, for as long as every look finds it."""
        if key not in self.memory.told and key not in self.told:
            self.problems.append(problem)
        self.told.add(key)

    def _place(self, row: int) -> str:
        if self.memory.turned:
            return f"столбец {get_column_letter(row + 1)}"
        return f"строка {row + 1}"
