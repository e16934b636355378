"""The cells to write so that a merged tab shows what is stored, and no others."""

from dataclasses import replace

from rules.model.ruleset import Ruleset
from sheets_sync.merge.merging import Merging
from sheets_sync.merge.notes import note_for
from sheets_sync.merge.state import Plan
from sheets_sync.tabs.cells import (
    Unreadable,
    Value,
    adds,
    as_read,
    is_silent,
    read_cell,
    same,
    show,
)
from sheets_sync.tabs.columns import ID, Column
from sheets_sync.tabs.grid import EMPTY, Cell, Write, at


def plan_update(merged: Merging) -> Plan:
    tab, grid, memory, placement = merged.tab, merged.grid, merged.memory, merged.placement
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
            secret = (row, field) in merged.secret
            if line.kind == "gone" or secret:
                new = _put(old, None)
            elif line.kind == "new" and column is ID:
                new = _put(old, line.id)
            if line.kind in ("known", "named", "absent"):
                shown = _shows(column, old, values.get(field), base.get(field), merged.ruleset)
                if not shown or (row, field) in merged.restless:
                    new = _put(old, values.get(field))
                if column is not ID and (new is not old or field not in base):
                    plan.agreed.setdefault(line.id, {})[field] = merged.as_read(column, values)
            problem = merged.notes.get((row, field)) if line.kind != "gone" else None
            if secret:
                new = new._replace(note="")
            elif problem or old.note or old.formula:
                new = new._replace(note=note_for(old, new, problem))
            if new is not old and (new != old or type(new.value) is not type(old.value)):
                plan.writes.append(Write(row, index, old, new))
                plan.placement.lines[row] = line
        if line.id in plan.agreed:
            plan.placement.lines[row] = line
    return plan


def _put(old: Cell, value: Value) -> Cell:
    return Cell(show(value), note=old.note)


def _shows(column: Column, cell: Cell, value: Value, base: Value, ruleset: Ruleset) -> bool:
    """Whether the cell may stay as it is. A formula or a list as typed does; «3/6» does not."""
    shown = show(value)
    if is_silent(cell):
        return column is not ID and same(base, as_read(column, value, ruleset))
    dated = cell.date or (cell.date_format and isinstance(shown, int))
    if cell.broken or dated or adds(column, cell):
        return False
    if cell.value == shown:
        return isinstance(cell.value, bool) == isinstance(shown, bool)
    if column is ID or not (cell.formula or column.is_wordy):
        return False
    try:
        return same(read_cell(column, cell, ruleset), as_read(column, value, ruleset))
    except Unreadable:
        return False
