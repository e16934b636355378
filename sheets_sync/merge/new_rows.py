"""A row with a new name becomes a record."""

import re

from rules.model import limits
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.merge.merging import BOT_ONLY, Merging
from sheets_sync.merge.state import Owner
from sheets_sync.tabs.cells import (
    Unreadable,
    Value,
    as_read,
    explain,
    is_silent,
    read_cell,
    stated_maximum,
)
from sheets_sync.tabs.columns import HEALTH, ID, LEVEL, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.tab import Row

# Of the rows that are nobody's yet, a look takes this many; it is more than the rules would admit.
MAX_OTHER_ROWS = 400
MAX_OFFERED = 2 * MAX_OTHER_ROWS

_OUR_ID = re.compile(r"[a-z]{3,4}-\w+")  # of a copied row, or from another campaign


def welcome(merging: Merging, row: int, line: Owner, at_once: bool) -> Owner:
    """Offer a new row an ID, or make its record. The answer is what the line has become."""
    records, offered = merging.records, merging.memory.offered
    key = fold(merging.cell(row, NAME).text)
    try:
        values = {NAME.field: read_cell(NAME, merging.cell(row, NAME))}
        records.vet(merging.tab, values)
    except (Unreadable, Refusal) as error:
        merging.report(row, key, None, _reason(error))
        return Owner("refused", "")
    record_id = line.id or records.fresh_id()
    if line.kind == "new":
        offered[key] = record_id
        for stale in list(offered)[:-MAX_OFFERED]:
            del offered[stale]
        label = merging.cell(row, ID).text
        if label and not _OUR_ID.fullmatch(label):
            merging.report(row, key, ID, BOT_ONLY)
        if not at_once:
            return Owner("new", record_id)
    _admit(merging, row, record_id, values)
    if not at_once:
        merging.memory.offered = {name: i for name, i in offered.items() if i != record_id}
    return Owner("known", record_id)


def _admit(merging: Merging, row: int, record_id: str, values: Row) -> None:
    tab, records = merging.tab, merging.records
    base = merging.base[record_id] = dict(values)
    for column in merging.columns:
        cell = merging.cell(row, column)
        base.setdefault(column.field, _blank(column))
        if column is tab.name or is_silent(cell) or not cell.text:
            continue
        try:
            value = read_cell(column, cell)
            if column.editable or column is LEVEL:
                records.vet(tab, values | {column.field: value})
                values[column.field] = value
            base[column.field] = value
        except (Unreadable, Refusal) as error:
            if column.editable:
                merging.report(row, record_id, column, _reason(error))
    if MAX_HEALTH.field in tab.by_field and MAX_HEALTH.field not in values:
        if HEALTH.field in values:
            top = stated_maximum(merging.cell(row, HEALTH).text)
            values |= _figures(values[HEALTH.field], top)
        else:
            merging.memory.unsized.add(record_id)
    records.admit(tab, record_id, values)
    made = records.rows(tab)[record_id]
    for column in merging.columns:
        cell, value = merging.cell(row, column), made[column.field]
        if is_silent(cell):
            base[column.field] = as_read(column, value)  # so the formula stays, and counts later
        elif not (column.editable or cell.blank or merging.holds(row, column, value)):
            merging.report(row, record_id, column, BOT_ONLY)


def first_health(merging: Merging, row: int, record_id: str, ours: Row, typed: Row) -> Row:
    """A row is typed cell by cell, so its first health figure sets the other as on arrival."""
    cell = merging.cell(row, HEALTH)
    top = None if cell.formula else stated_maximum(cell.text)
    given = [column.field for column in (HEALTH, MAX_HEALTH) if column.field in typed]
    if not given and top is None:
        return {}
    merging.memory.unsized.remove(record_id)
    if top is not None and MAX_HEALTH.field not in given:
        return _figures(read_cell(HEALTH, cell), top)
    untouched = not ours["player"] and ours[HEALTH.field] == ours[MAX_HEALTH.field]
    figure, usual = typed[given[0]], ours[MAX_HEALTH.field]
    assert isinstance(figure, int)
    assert isinstance(usual, int)
    wounded = figure < usual and (ours["xp"] or merging.records.campaign.fighter(record_id))
    return _figures(figure, None) if len(given) == 1 and untouched and not wounded else {}


def _figures(health: Value, maximum: int | None) -> Row:
    """Health alone is also the maximum. Nothing, if no hero may have that maximum."""
    top, (low, high) = maximum or health, limits.BOUNDS[MAX_HEALTH.field]
    fits = isinstance(top, int) and low <= top <= high
    return {MAX_HEALTH.field: top, HEALTH.field: health} if fits else {}


def _blank(column: Column) -> Value:
    if column.is_wordy:
        return "" if column.kind is CellKind.TEXT else ()
    return False if column.kind is CellKind.CHECKBOX else None


def _reason(error: Unreadable | Refusal) -> str:
    return error.reason if isinstance(error, Unreadable) else explain(error)
