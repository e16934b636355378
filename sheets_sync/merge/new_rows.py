"""A row with a new name becomes a record."""

import re

from rules.model import limits
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.merge.look import BOT_ONLY, Look
from sheets_sync.merge.state import Line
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
from sheets_sync.tabs.records import Row

# Of the rows that are nobody's yet, a look takes this many; it is more than the rules would admit.
MAX_OTHER_ROWS = 400
MAX_OFFERED = 2 * MAX_OTHER_ROWS

_OUR_ID = re.compile(r"[a-z]{3,4}-\w+")  # of a copied row, or from another campaign


def welcome(look: Look, row: int, line: Line, at_once: bool) -> Line:
    """Offer a new row an ID, or make its record. The answer is what the line has become."""
    records, offered = look.records, look.memory.offered
    key = fold(look.cell(row, NAME).text)
    try:
        values = {NAME.field: read_cell(NAME, look.cell(row, NAME))}
        records.vet(look.tab, values)
    except (Unreadable, Refusal) as error:
        look.report(row, key, None, _reason(error))
        return Line("refused", "")
    record_id = line.id or records.fresh_id()
    if line.kind == "new":
        offered[key] = record_id
        for stale in list(offered)[:-MAX_OFFERED]:
            del offered[stale]
        label = look.cell(row, ID).text
        if label and not _OUR_ID.fullmatch(label):
            look.report(row, key, ID, BOT_ONLY)
        if not at_once:
            return Line("new", record_id)
    _admit(look, row, record_id, values)
    if not at_once:
        look.memory.offered = {name: i for name, i in offered.items() if i != record_id}
    return Line("known", record_id)


def _admit(look: Look, row: int, record_id: str, values: Row) -> None:
    tab, records = look.tab, look.records
    base = look.base[record_id] = dict(values)
    for column in look.columns:
        cell = look.cell(row, column)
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
                look.report(row, record_id, column, _reason(error))
    if MAX_HEALTH.field in tab.by_field and MAX_HEALTH.field not in values:
        if HEALTH.field in values:
            top = stated_maximum(look.cell(row, HEALTH).text)
            values |= _figures(values[HEALTH.field], top)
        else:
            look.memory.unsized.add(record_id)
    records.admit(tab, record_id, values)
    made = records.row(tab, record_id)
    for column in look.columns:
        cell, value = look.cell(row, column), made[column.field]
        if is_silent(cell):
            base[column.field] = as_read(column, value)  # so the formula stays, and counts later
        elif not (column.editable or cell.blank or look.holds(row, column, value)):
            look.report(row, record_id, column, BOT_ONLY)


def first_health(look: Look, row: int, record_id: str, ours: Row, typed: Row) -> Row:
    """A row is typed cell by cell, so its first health figure sets the other as on arrival."""
    cell = look.cell(row, HEALTH)
    top = None if cell.formula else stated_maximum(cell.text)
    given = [column.field for column in (HEALTH, MAX_HEALTH) if column.field in typed]
    if not given and top is None:
        return {}
    look.memory.unsized.remove(record_id)
    if top is not None and MAX_HEALTH.field not in given:
        return _figures(read_cell(HEALTH, cell), top)
    untouched = not ours["player"] and ours[HEALTH.field] == ours[MAX_HEALTH.field]
    figure, usual = typed[given[0]], ours[MAX_HEALTH.field]
    assert isinstance(figure, int)
    assert isinstance(usual, int)
    wounded = figure < usual and (ours["xp"] or look.records.campaign.fighter(record_id))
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
