"""The cells and notes to write so that a merged tab shows what is stored, and no others."""

from dataclasses import replace

from rules.model.ruleset import Ruleset
from rules.russian.text import clip
from sheets_sync.merge.merging import Merging, Problem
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

# What follows the first goes when the cell's value next changes. The second is people's to delete.
SIGNATURE, KEPT = "Привал: ", "Привал сохранил "
RETYPED = 200  # characters: the chat shows this much of a cell, and more is not typed twice
_LONGEST_NOTE = 50_000  # Google's limit on a cell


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


def note_for(old: Cell, new: Cell, problem: Problem | None) -> str:
    """People's own note, then what the bot keeps for them, then why it refused a value."""
    lasting, signed, passing = old.note.partition(SIGNATURE)
    remains = f"Осталось: {clip(new.text, 60) or 'пусто'}."
    replaced = old.entered != new.entered
    keeps = ""
    if replaced and old.formula:
        keeps = f"{KEPT}формулу: {old.formula}"
    elif problem and problem.header and len(problem.typed) > RETYPED:
        keeps = f"{KEPT}текст: {problem.typed}"

    if problem and problem.header:
        typed = f"«{clip(problem.typed, RETYPED)}»" if problem.typed else "пустая ячейка"
        passing = f"{typed} — {problem.reason}. {remains}"
    elif problem:
        passing = f"{problem.reason}."
    elif not passing.strip().endswith(remains):
        passing = ""
    elif not keeps:
        return old.note
    if not (signed or passing or keeps):
        return old.note
    # Were the signature among the kept words, all after it would pass for a passing remark.
    keeps = keeps.replace(SIGNATURE, SIGNATURE.replace(" ", "\xa0"))
    parts = [lasting.rstrip(), "" if keeps in lasting else keeps]
    note = "\n\n".join(filter(None, [*parts, SIGNATURE + passing if passing else ""]))
    return note if len(note) <= _LONGEST_NOTE else "\n\n".join(filter(None, parts))[-_LONGEST_NOTE:]
