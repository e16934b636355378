"""The cells to write so that a merged tab shows what is stored, and no others."""

from dataclasses import replace

from rules.russian.text import clip
from sheets_sync.merge.merging import Problem
from sheets_sync.merge.state import Memory, Plan
from sheets_sync.merge.three_way import Merged
from sheets_sync.tabs.cells import Unreadable, Value, as_read, is_silent, read_cell, same, show
from sheets_sync.tabs.columns import ID, Column
from sheets_sync.tabs.grid import EMPTY, Cell, Grid, Write, at
from sheets_sync.tabs.tab import Tab

SIGNATURE = "Привал: "


def plan_update(tab: Tab, grid: Grid, merged: Merged, memory: Memory) -> Plan:
    placement = merged.placement
    top, columns = placement.header_row, placement.columns
    plan = Plan("update", [], replace(placement, lines={}), added=merged.added)
    plan.turned = memory.turned
    assert plan.placement
    for field in merged.added:
        old = EMPTY if placement.inserts_header else at(grid, top, columns[field])
        plan.writes.append(Write(top, columns[field], old, _put(old, tab.by_field[field].header)))

    for row, line in placement.lines.items():
        values, base = merged.stored.get(line.id, {}), memory.base.get(line.id, {})
        for field, index in columns.items():
            column, new = tab.by_field[field], at(grid, row, index)
            old = new
            if line.kind == "gone":
                new = _put(old, None)
            elif line.kind == "new" and column is ID:
                new = _put(old, line.id)
            elif line.kind in ("known", "named", "absent"):
                restless = (row, field) in merged.restless
                if restless or not _shows(column, old, values[field], base.get(field)):
                    new = _put(old, values[field])
                if column is not ID and (new is not old or field not in base):
                    plan.agreed.setdefault(line.id, {})[field] = as_read(column, values[field])
            problem = merged.notes.get((row, field)) if line.kind != "gone" else None
            if problem or old.note:
                new = new._replace(note=_note(new, problem))
            if new is not old and (new != old or type(new.value) is not type(old.value)):
                plan.writes.append(Write(row, index, old, new))
                plan.placement.lines[row] = line
        if line.id in plan.agreed:
            plan.placement.lines[row] = line
    return plan


def _put(old: Cell, value: Value) -> Cell:
    return Cell(show(value), note=old.note)


def _shows(column: Column, cell: Cell, value: Value, base: Value) -> bool:
    """Whether the cell may stay as it is. A formula or a list as typed does; «3/6» does not."""
    shown = show(value)
    if is_silent(cell):
        return column is not ID and same(base, as_read(column, value))
    if cell.broken or cell.date or (cell.date_format and isinstance(shown, int)):
        return False
    if cell.value == shown:
        return isinstance(cell.value, bool) == isinstance(shown, bool)
    if column is ID or not (cell.formula or column.is_wordy):
        return False
    try:
        return same(read_cell(column, cell), as_read(column, value))
    except Unreadable:
        return False


def _note(cell: Cell, problem: Problem | None) -> str:
    """People's own note, then ours for as long as the cell holds the value that it names."""
    theirs, signed, ours = cell.note.partition(SIGNATURE)
    kept = f"Осталось: {clip(cell.text, 60) or 'пусто'}."
    if problem and problem.header:
        typed = f"«{clip(problem.typed, 2000)}»" if problem.typed else "пустая ячейка"
        ours = f"{typed} — {problem.reason}. {kept}"
    elif problem:
        ours = f"{problem.reason}."
    elif not signed or ours.strip().endswith(kept):
        return cell.note
    else:
        return theirs.rstrip()
    return f"{theirs.rstrip()}\n\n{SIGNATURE}{ours}".lstrip()
