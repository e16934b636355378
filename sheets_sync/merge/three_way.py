"""The three-way merge of one look at a tab into the campaign."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.model import limits
from rules.model.items import without
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.merge.layout import Layout, find_layout, identify, place, recall_layout
from sheets_sync.merge.state import Line, Memory, Placement
from sheets_sync.tabs.cells import Unreadable, Value, as_read, explain, read_cell, same, show
from sheets_sync.tabs.columns import HEALTH, ID, LEVEL, MAX_HEALTH, NAME, Column, Kind, Tab
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.records import Records, Row

# Of the rows that are nobody's yet, a look takes this many; it is more than the rules would admit.
MAX_OTHER_ROWS = 200
MAX_OFFERED = 2 * MAX_OTHER_ROWS

_OUR_ID = re.compile(r"[a-z]{3,4}-\w+")  # of a copied row, or from another campaign

BOT_ONLY = "этот столбец ведёт бот"
NO_BASE = "не могу понять, правка это или устаревшее значение; если правка, повторите её"


class Problem(NamedTuple):
    """Something in the tab that was not taken. A problem of a whole row has no header."""

    name: str
    header: str
    typed: str
    reason: str


@dataclass
class Merged:
    placement: Placement
    added: list[str]  # fields whose headers the tab lacks
    stored: dict[str, Row]  # as the merge left them
    problems: list[Problem] = field(default_factory=list)  # those not reported before
    notes: dict[tuple[int, str], Problem] = field(default_factory=dict)  # all, by row and field


def three_way(column: Column, base: Value, ours: Value, theirs: Value) -> Value:
    """The result for a cell that a person has changed from `base`."""
    if same(ours, base) or same(ours, theirs):
        return theirs
    if isinstance(base, tuple) and isinstance(ours, tuple) and isinstance(theirs, tuple):
        return without(ours, without(base, theirs)) + without(theirs, base)
    if base is None and column.field == "coins":
        base = 0  # a new row's blank
    if column.kind is Kind.COUNTER and base is not None:
        base, ours, theirs = _whole(base), _whole(ours), _whole(theirs)
        # Two wounds that were each survived never add up to a death, nor two purchases to a debt.
        floor = 1 if column is HEALTH else limits.BOUNDS[column.field][0]
        return max(ours + theirs - base, min(floor, ours, theirs))
    return theirs


def merge(tab: Tab, grid: Grid, memory: Memory, records: Records, at_once: bool = False) -> Merged:
    """Take people's edits into `records`, and move `memory` on to this look.

    A new row becomes a record once its ID stands in the tab, or `at_once` where no write can fail.
    """
    stored = _stored(tab, records, memory)
    layout = find_layout(tab, grid) or recall_layout(tab, grid, memory)
    lines = identify(grid, layout, stored, memory) if layout else {}
    look = _Look(tab, grid, layout or Layout(0, {}), memory, records, at_once)
    before = records.campaign
    for row, line in lines.items():
        if line.kind in ("known", "named"):
            look.merge_row(row, line, stored[line.id])
    others = [row for row, line in lines.items() if line.kind not in ("known", "named")]
    for row in others[MAX_OTHER_ROWS:]:
        del lines[row]
    for row in others[:MAX_OTHER_ROWS]:
        if (line := lines[row]).kind in ("new", "born"):
            lines[row] = look.welcome(row, line)
        elif line.kind == "double":
            look.report(row, line.id, None, "строка повторяется; удалите лишнюю или смените имя")
        elif line.kind == "gone":
            look.bid_farewell(row, line.id)
    for doubled in layout.doubled if layout else ():
        look.report_doubled(tab.by_field[doubled])

    if records.campaign is not before:
        stored = _stored(tab, records, memory)
    memory.base, memory.told, memory.fresh = look.base, look.told, False
    memory.columns, memory.recovered = layout.columns if layout else {}, {}
    placement = place(tab, grid, layout, lines, stored)
    present = layout.columns if layout and not layout.headless else {}
    added = [name for name in placement.columns if name not in present]
    return Merged(placement, added, stored, look.problems, look.notes)


def _stored(tab: Tab, records: Records, memory: Memory) -> dict[str, Row]:
    """The records' rows. Their names are noted, so that a removed one's row is not taken as new."""
    rows = records.rows(tab)
    for record_id, row in rows.items():
        memory.names.setdefault(record_id, set()).add(fold(str(row[NAME.field])))
    return rows


class _Look:
    def __init__(
        self, tab: Tab, grid: Grid, layout: Layout, memory: Memory, records: Records, at_once: bool
    ) -> None:
        self._tab, self._grid, self._layout = tab, grid, layout
        self._memory, self._records, self._at_once = memory, records, at_once
        self._columns = [c for c in tab.columns if c.field in layout.columns and c is not ID]
        self.base: dict[str, Row] = {}
        self.told: set[tuple[str, str, str]] = set()
        self.problems: list[Problem] = []
        self.notes: dict[tuple[int, str], Problem] = {}

    def merge_row(self, row: int, line: Line, ours: Row) -> None:
        known = self._memory.base.get(line.id, {}) | self._typed_again(row, line.id)
        base = self.base[line.id] = {}
        certain = line.kind == "known" and not self._memory.doubtful
        imports = self._memory.fresh and self._records.is_built_in(line.id)
        # Without its name, the row was wiped by accident, and no blank in it is meant.
        wiped = NAME in self._columns and self._cell(row, NAME).blank
        typed: Row = {}
        for column in self._columns:
            name, cell = column.field, self._cell(row, column)
            if name in known and (certain or self._holds(column, cell, known[name])):
                base[name] = known[name]
            if name in base and self._holds(column, cell, base[name]):
                continue
            if self._holds(column, cell, mine := as_read(column, ours[name])):
                base[name] = mine
            elif cell.blank and (wiped or name not in base or not column.editable):
                if column is NAME and name in base:
                    self.report(row, line.id, NAME, "без имени нельзя", str(ours[name]))
            elif not column.editable:
                self.report(row, line.id, column, BOT_ONLY)
            else:
                try:
                    theirs = read_cell(column, cell)
                except Unreadable as error:
                    self.report(row, line.id, column, error.reason)
                    continue
                if name in base or imports:
                    typed[name] = theirs
                else:
                    self.report(row, line.id, column, NO_BASE)
        if typed:
            self._take(row, line.id, ours, typed)

    def _typed_again(self, row: int, record_id: str) -> Row:
        recovered = self._memory.recovered.get(record_id, {})
        columns = (column for column in self._columns if column.field in recovered)
        again = (c for c in columns if self._holds(c, self._cell(row, c), recovered[c.field]))
        return {column.field: recovered[column.field] for column in again}

    def _take(self, row: int, record_id: str, ours: Row, typed: Row) -> None:
        base = self.base[record_id]
        merged = self._first_health(record_id, ours, typed)
        for name in sorted(typed, key=HEALTH.field.__eq__):  # health last: it needs the maximum
            column, theirs = self._tab.by_field[name], typed[name]
            was = base.get(name, ours[name])
            if column is HEALTH:
                top = _whole(merged.get(MAX_HEALTH.field, ours.get(MAX_HEALTH.field)))
                if not 0 <= _whole(theirs) <= top:
                    self.report(row, record_id, column, f"здоровье бывает от 0 до {top}")
                was, theirs = (v and min(max(_whole(v), 0), top) for v in (was, theirs))
            merged[name] = three_way(column, was, as_read(column, ours[name]), theirs)
        try:
            self._records.edit(record_id, merged)
            base |= typed
        except Refusal:
            for name, value in merged.items():
                try:
                    self._records.edit(record_id, {name: value})
                    base |= {name: typed[name]} if name in typed else {}
                except Refusal as refusal:
                    column, hero = self._tab.by_field[name], str(ours[NAME.field])
                    self.report(row, record_id, column, explain(refusal), hero)

    def _first_health(self, record_id: str, ours: Row, typed: Row) -> Row:
        """A row is typed cell by cell, so its first health figure sets the other as on arrival."""
        given = [column.field for column in (HEALTH, MAX_HEALTH) if column.field in typed]
        if record_id not in self._memory.unsized or not given:
            return {}
        self._memory.unsized.remove(record_id)
        figure, usual = _whole(typed[given[0]]), _whole(ours[MAX_HEALTH.field])
        untouched = not ours["player"] and ours[HEALTH.field] == usual
        if len(given) > 1 or not untouched or not usual < figure <= limits.BOUNDS["max_health"][1]:
            return {}
        return {MAX_HEALTH.field: figure, HEALTH.field: figure}

    def welcome(self, row: int, line: Line) -> Line:
        """Offer a new row an ID, or make its record. The answer is what the line has become."""
        records, offered = self._records, self._memory.offered
        key = fold(self._cell(row, NAME).text)
        try:
            values = {NAME.field: read_cell(NAME, self._cell(row, NAME))}
            records.vet(self._tab, values)
        except (Unreadable, Refusal) as error:
            self.report(row, key, None, _reason(error))
            return Line("refused", "")
        record_id = line.id or records.fresh_id()
        if line.kind == "new":
            offered[key] = record_id
            for stale in list(offered)[:-MAX_OFFERED]:
                del offered[stale]
            label = self._cell(row, ID).text
            if label and not _OUR_ID.fullmatch(label):
                self.report(row, key, ID, BOT_ONLY)
            if not self._at_once:
                return Line("new", record_id)

        base = self.base[record_id] = dict(values)
        for column in self._columns:
            cell = self._cell(row, column)
            base.setdefault(column.field, _blank(column))
            if column is NAME or cell.value is None or not cell.text:
                continue
            try:
                value = read_cell(column, cell)
                if column.editable or column is LEVEL:
                    records.vet(self._tab, values | {column.field: value})
                    values[column.field] = value
                base[column.field] = value
            except (Unreadable, Refusal) as error:
                if column.editable:
                    self.report(row, record_id, column, _reason(error))
        records.admit(self._tab, record_id, values)
        made = records.rows(self._tab)[record_id]
        for column in self._columns:
            cell = self._cell(row, column)
            if not (column.editable or cell.blank or self._holds(column, cell, made[column.field])):
                self.report(row, record_id, column, BOT_ONLY)
        if MAX_HEALTH.field in made and not values.keys() & {HEALTH.field, MAX_HEALTH.field}:
            self._memory.unsized.add(record_id)
        if not self._at_once:
            self._memory.offered = {name: i for name, i in offered.items() if i != record_id}
        return Line("known", record_id)

    def bid_farewell(self, row: int, record_id: str) -> None:
        """The row will be cleared, so tell what people have typed there since the last look."""
        base = self.base[record_id] = self._memory.base.get(record_id, {})
        for column in self._columns:
            cell = self._cell(row, column)
            if not cell.blank and not self._holds(column, cell, base.get(column.field)):
                self.report(row, record_id, column, "персонажа с этим ID уже нет в игре")

    def report(
        self, row: int, owner: str, column: Column | None, reason: str, name: str = ""
    ) -> None:
        name = name or self._cell(row, NAME).text or f"строка {row + 1}"
        typed = self._cell(row, column).text if column else ""
        problem = Problem(name, column.header if column else "", typed, reason)
        self.notes[row, (column or NAME).field] = problem
        self._tell((owner or name, column.field if column else "", typed), problem)

    def report_doubled(self, column: Column) -> None:
        reason = "таких столбцов два, и я не читаю ни один; удалите или переименуйте лишний"
        self._tell(("", column.field, ""), Problem("", column.header, "", reason))

    def _tell(self, key: tuple[str, str, str], problem: Problem) -> None:
        if key not in self._memory.told and key not in self.told:
            self.problems.append(problem)
        self.told.add(key)

    def _cell(self, row: int, column: Column) -> Cell:
        return self._layout.cell(self._grid, row, column.field)

    @staticmethod
    def _holds(column: Column, cell: Cell, value: Value) -> bool:
        if cell.value is None and cell.formula:
            return True  # no program has calculated it, so it says nothing new
        if cell.value == show(value) and not cell.broken:
            return True
        try:
            return same(read_cell(column, cell), value)
        except Unreadable:
            return value is None and cell.blank


def _blank(column: Column) -> Value:
    blanks: dict[Kind, Value] = {Kind.TEXT: "", Kind.ITEMS: (), Kind.CHECKBOX: False}
    return blanks.get(column.kind)


def _whole(value: Value) -> int:
    assert isinstance(value, int)
    return value


def _reason(error: Unreadable | Refusal) -> str:
    return error.reason if isinstance(error, Unreadable) else explain(error)
