"""The three-way merge of one look at a tab into the campaign."""

from dataclasses import dataclass

from rules.model import limits
from rules.model.character import Items
from rules.model.effects.conditions import key, stacks_up
from rules.model.items import without
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.merge import formulas, renames, sorts
from sheets_sync.merge.layout import Layout, identify, place
from sheets_sync.merge.merging import BOT_ONLY, Merging, Problem
from sheets_sync.merge.new_rows import MAX_OTHER_ROWS, first_health, welcome
from sheets_sync.merge.state import FORMAT, Memory, Owner, Placement
from sheets_sync.tabs.cells import Unreadable, Value, as_read, explain, read_cell, same
from sheets_sync.tabs.columns import CONDITIONS, HEALTH, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.grid import Grid, at
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Row, Tab

NO_BASE = "не могу понять, правка это или устаревшее значение; если правка, повторите её"
RENAMED = "заголовок переименован, читаю его по-прежнему"
_NO_TITLE = "без названия нельзя; убирает запись команда /define удалить Название"
_DOUBLED_ROW = "запись повторяется; удалите лишнюю или смените имя"
_DOUBLED_HEADER = "таких заголовков два, и я не читаю ни один; удалите или переименуйте лишний"


@dataclass
class Merged:
    placement: Placement
    added: list[str]  # fields whose headers the tab lacks
    stored: dict[str, Row]  # as the merge left them
    problems: list[Problem]  # those not reported before
    notes: dict[tuple[int, str], Problem]  # all, by row and field
    restless: set[tuple[int, str]]  # formulas to replace with their values


def three_way(column: Column, base: Value, ours: Value, theirs: Value) -> Value:
    """The result for a cell that a person has changed from `base`."""
    if same(ours, base) or same(ours, theirs):
        return theirs
    if isinstance(base, tuple) and isinstance(ours, tuple) and isinstance(theirs, tuple):
        if column.kind is CellKind.CONDITIONS:
            return _conditions(base, ours, theirs)
        return _lists(base, ours, theirs)
    if base is None and column.field == "coins":
        base = 0  # a new row's blank
    if column.kind is CellKind.COUNTER and base is not None:
        base, ours, theirs = _whole(base), _whole(ours), _whole(theirs)
        # Two wounds that were each survived never add up to a death, nor two purchases to a debt.
        floor = 1 if column is HEALTH else limits.BOUNDS[column.field][0]
        return max(ours + theirs - base, min(floor, ours, theirs))
    return theirs


def _lists(base: Items, ours: Items, theirs: Items) -> Items:
    return without(ours, without(base, theirs)) + without(theirs, base)


def _conditions(base: Items, ours: Items, theirs: Items) -> Items:
    """By name, since a tick rewrites a condition: one that was left alone keeps the game's count,
    and one that was erased ends whatever its count is now."""
    merged: Items = ()
    for name in dict.fromkeys(map(key, ours + theirs)):
        was, mine, typed = (
            tuple(c for c in side if key(c) == name) for side in (base, ours, theirs)
        )
        if same(was, typed):
            merged += mine
        elif stacks_up(name) and mine != typed:
            merged += _lists(was, mine, typed)
        else:
            merged += typed
    return merged


def merge(
    tab: Tab, grid: Grid, memory: Memory, records: Records, source: formulas.Source = "live"
) -> Merged:
    """Take people's edits into `records`, and move `memory` on to this look.

    A new row becomes a record once its ID stands in the tab, or at once in a file, where no write
    can fail.
    """
    stored, before = _stored(tab, records, memory), records.campaign
    layout, renamed = renames.follow(tab, grid, memory)
    lines = identify(tab, grid, layout, stored, memory) if layout else {}
    merging = Merging(tab, grid, layout or Layout(0, {}), memory, records)
    for field, header in renamed.items():
        merging.problems.append(Problem("", tab.by_field[field].header, header, RENAMED))
    for field in merging.layout.doubled:
        merging.tell(("", field, ""), Problem("", tab.by_field[field].header, "", _DOUBLED_HEADER))
    formulas.watch(merging, lines, source)
    if shuffled := sorts.shuffled_rows(merging, lines, stored):
        sorts.set_aside(merging, {row: lines[row].id for row in sorted(shuffled)}, stored)
    for row, line in lines.items():
        if line.kind in ("known", "named") and row not in shuffled:
            _merge_row(merging, row, line, stored[line.id])
    others = [row for row, line in lines.items() if line.kind not in ("known", "named")]
    for row in others[MAX_OTHER_ROWS:]:
        del lines[row]
    for row in others[:MAX_OTHER_ROWS]:
        if (line := lines[row]).kind in ("new", "born"):
            lines[row] = welcome(merging, row, line, at_once=source == "file")
        elif line.kind == "double":
            merging.report(row, line.id, None, _DOUBLED_ROW)
        elif line.kind == "gone":
            _bid_farewell(merging, row, line.id)

    if records.campaign is not before:
        stored = _stored(tab, records, memory)
    memory.base, memory.told, memory.fresh = merging.base, merging.told, False
    memory.columns, memory.recovered, memory.format = merging.layout.columns, {}, FORMAT
    placement, top = place(tab, grid, layout, lines, stored), merging.layout.header_row
    headed = () if merging.layout.headless else merging.layout.columns.items()
    present = {field for field, index in headed if not at(grid, top, index).blank}
    added = [field for field in placement.columns if field not in present]
    return Merged(placement, added, stored, merging.problems, merging.notes, merging.restless)


def _stored(tab: Tab, records: Records, memory: Memory) -> dict[str, Row]:
    """The records' rows. Their names are noted, so that a removed one's row is not taken as new."""
    rows = records.rows(tab)
    for record_id, row in rows.items():
        memory.names.setdefault(record_id, set()).add(fold(str(row[NAME.field])))
    return rows


def _merge_row(merging: Merging, row: int, line: Owner, ours: Row) -> None:
    memory = merging.memory
    known = memory.base.get(line.id, {}) | _typed_again(merging, row, line.id)
    base = merging.base[line.id] = {}
    certain = line.kind == "known" and not memory.doubtful
    imports = memory.fresh and merging.tab.is_built_in(merging.records.view, line.id)
    # Without its name, the row was wiped by accident, and no blank in it is meant.
    wiped = merging.tab.name in merging.columns and merging.cell(row, NAME).blank
    typed: Row = {}
    for column in merging.columns:
        name, cell = column.field, merging.cell(row, column)
        if name in known and merging.holds(row, column, known[name]):
            base[name] = known[name]
            continue
        if name in known and certain:
            base[name] = known[name]
        if merging.holds(row, column, mine := as_read(column, ours[name])):
            base[name] = mine
        elif cell.blank and (wiped or name not in base or not column.editable):
            if column is merging.tab.name and name in base:
                nameless = "без имени нельзя" if column is NAME else _NO_TITLE
                merging.report(row, line.id, column, nameless, str(ours[name]))
        elif not column.editable:
            merging.report(row, line.id, column, BOT_ONLY)
        else:
            try:
                theirs = read_cell(column, cell)
            except Unreadable as error:
                merging.report(row, line.id, column, error.reason)
                continue
            if (
                name in base
                or imports
                or (certain and not mine and _was_peoples_own(memory, column))
            ):
                typed[name] = theirs
            else:
                merging.report(row, line.id, column, NO_BASE)
    is_new = certain and line.id in memory.unsized
    first = first_health(merging, row, line.id, ours, typed) if is_new else {}
    if typed or first:
        _take(merging, row, line.id, ours, typed, first)


def _was_peoples_own(memory: Memory, column: Column) -> bool:
    """A tab of format 1 had no «Состояния», unless people kept that column for themselves."""
    return column is CONDITIONS and memory.format == 1 and not memory.fresh


def _typed_again(merging: Merging, row: int, record_id: str) -> Row:
    recovered = merging.memory.recovered.get(record_id, {})
    columns = (column for column in merging.columns if column.field in recovered)
    again = (column for column in columns if merging.holds(row, column, recovered[column.field]))
    return {column.field: recovered[column.field] for column in again}


def _take(merging: Merging, row: int, record_id: str, ours: Row, typed: Row, first: Row) -> None:
    base, merged = merging.base[record_id], dict(first)
    # Health last: it needs the maximum.
    for name in sorted((name for name in typed if name not in first), key=HEALTH.field.__eq__):
        column, theirs = merging.tab.by_field[name], typed[name]
        was = base.get(name, ours[name])
        if column is HEALTH:
            top = _whole(merged.get(MAX_HEALTH.field, ours.get(MAX_HEALTH.field)))
            if _whole(theirs) > top:
                merging.report(row, record_id, column, f"здоровье бывает от 0 до {top}")
            was, theirs = (v and min(max(_whole(v), 0), top) for v in (was, theirs))
        merged[name] = three_way(column, was, as_read(column, ours[name]), theirs)
    try:
        merging.records.edit(merging.tab, record_id, merged)
        base |= typed
    except Refusal:
        for name, value in merged.items():
            try:
                merging.records.edit(merging.tab, record_id, {name: value})
                base |= {name: typed[name]} if name in typed else {}
            except Refusal as refusal:
                column, hero = merging.tab.by_field[name], str(ours[NAME.field])
                merging.report(row, record_id, column, explain(refusal), hero)


def _bid_farewell(merging: Merging, row: int, record_id: str) -> None:
    """The row will be cleared, so tell what people have typed there since the last look."""
    base = merging.base[record_id] = merging.memory.base.get(record_id, {})
    for column in merging.columns:
        if not merging.cell(row, column).blank and not merging.holds(
            row, column, base.get(column.field)
        ):
            merging.report(row, record_id, column, "записи с этим ID уже нет в игре")


def _whole(value: Value) -> int:
    assert isinstance(value, int)
    return value
