"""One look at a tab: its cells by field, the base that it leaves, and what it has to report."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple

from openpyxl.utils import get_column_letter

from rules.russian.text import fold, tidy
from sheets_sync.merge import renames
from sheets_sync.merge.layout import NOT_FOUND, identify
from sheets_sync.merge.state import Memory, Placement
from sheets_sync.tabs.cells import Value, as_read, holds, read_cell
from sheets_sync.tabs.columns import ID, NAME, Column
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Row, Tab

Source = Literal["live", "copy", "file"]

BOT_ONLY = "это поле ведёт бот"


class Problem(NamedTuple):
    """Something in the tab that was not taken. A problem of a whole row has no header."""

    name: str
    header: str
    typed: str
    reason: str
    secret: bool = False  # it quotes what the audience may no longer see


def stored_rows(tab: Tab, records: Records, memory: Memory) -> dict[str, Row]:
    """By the IDs that the tab knows. Names are noted, so that a gone record's row is not new."""
    rows = records.rows(tab)
    if tab.ids_follow_names:
        rows = _under_row_ids(rows, memory)
    for record_id, name in records.all_names(tab, rows).items():
        memory.names.setdefault(record_id, set()).add(fold(name))
    return rows


def _under_row_ids(rows: Mapping[str, Row], memory: Memory) -> dict[str, Row]:
    ids = {own: given for own, given in memory.row_ids.items() if own in rows}
    taken = set(ids.values())
    for own in (own for own in rows if own not in ids):
        ids[own] = own
        while ids[own] in taken:  # by the row in which this name was changed to another
            ids[own] += "x"
        taken.add(ids[own])
    memory.row_ids = {own: given for own, given in ids.items() if own != given}
    return {ids[own]: row | {ID.field: ids[own]} for own, row in rows.items()}


class Merging:
    def __init__(
        self, tab: Tab, grid: Grid, memory: Memory, records: Records, source: Source
    ) -> None:
        self.tab, self.grid, self.source = tab, grid, source
        self.memory, self.records, self.ruleset = memory, records, records.view.ruleset
        self.stored = stored_rows(tab, records, memory)  # in the end, as the merge left them
        layout, self.renamed = renames.follow(tab, grid, memory, self.ruleset)
        self.lines = identify(tab, grid, layout, self.stored, memory) if layout else {}
        self.layout = layout or NOT_FOUND
        self.columns = [c for c in tab.columns if c.field in self.layout.columns and c is not ID]
        self.base: dict[str, Row] = {}
        self.told: set[tuple[str, str, str]] = set()
        self.problems: list[Problem] = []  # those not reported before
        self.notes: dict[tuple[int, str], Problem] = {}  # all, by row and field
        self.hushed: set[tuple[int, str]] = set()  # formulas whose results are no edits
        self.restless: set[tuple[int, str]] = set()  # formulas to replace with their values
        self.secret: set[tuple[int, str]] = set()  # filled cells that may not even hold a note
        self.tells = False  # the tab shows something that its audience may not see
        self.placement = Placement(0, {}, {})
        self.added: list[str] = []  # fields whose headers the tab lacks

    def cell(self, row: int, column: Column) -> Cell:
        return self.layout.cell(self.grid, row, column.field)

    def holds(self, row: int, column: Column, value: Value) -> bool:
        cell = self.cell(row, column)
        return (row, column.field) in self.hushed or holds(column, cell, value, self.ruleset)

    def read(self, row: int, column: Column) -> Value:
        return read_cell(column, self.cell(row, column), self.ruleset)

    def as_read(self, column: Column, stored: Row) -> Value:
        return as_read(column, stored.get(column.field), self.ruleset)

    def edit(self, record_id: str, values: Row) -> None:
        own = next((i for i, given in self.memory.row_ids.items() if given == record_id), record_id)
        with self._keeping(record_id):
            self.records.edit(self.tab, own, values)

    def admit(self, record_id: str, values: Row) -> None:
        with self._keeping(record_id):
            self.records.admit(self.tab, record_id, values)

    @contextmanager
    def _keeping(self, record_id: str) -> Iterator[None]:
        """A row keeps its ID, though the game now knows its record by another."""
        before = self.records.rows(self.tab) if self.tab.ids_follow_names else None
        yield
        for own in self.records.rows(self.tab).keys() - before if before is not None else ():
            others = {i: given for i, given in self.memory.row_ids.items() if given != record_id}
            self.memory.row_ids = others | {own: record_id}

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
