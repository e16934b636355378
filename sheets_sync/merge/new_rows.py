"""A row with a new name becomes a record."""

import re
from contextlib import suppress

from rules.model import limits
from rules.russian.text import fold
from sheets_sync.merge.cell_values import whole
from sheets_sync.merge.merging import BOT_ONLY, Merging, Problem, stored_rows
from sheets_sync.merge.state import RowOwner
from sheets_sync.tabs import remarks
from sheets_sync.tabs.cells import Unreadable, Value, is_silent, stated_maximum
from sheets_sync.tabs.columns import HEALTH, ID, LEVEL, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.tab import Row

# Of the rows that are nobody's yet, a look takes this many; it is more than the rules would admit.
MAX_OTHER_ROWS = 400
MAX_OFFERED = 2 * MAX_OTHER_ROWS

_REMARK = "это похоже на вашу пометку, и я её не трогаю. Если это герой, впишите ему здоровье"
_PURSE = "эту строку я не трогаю. Общие деньги и вещи я считаю на вкладке «Общак»"
_OUR_ID = re.compile(r"[a-z]{3,4}-\w+")  # of a copied row, or from another campaign


def is_peoples_own(merging: Merging, row: int) -> bool:
    """A remark among the names. It is left as it is, and the chat hears so once."""
    name = merging.cell(row, NAME).text
    alone = not any(_gives(merging, row, c) for c in merging.columns if c is not merging.tab.name)
    if not merging.tab.is_remark(name, alone):
        return False
    key = (fold(name), "", "remark")
    if merging.memory.fresh or remarks.is_total(name):
        merging.told.add(key)
    else:
        merging.tell(key, Problem(name, "", "", _PURSE if remarks.is_purse(name) else _REMARK))
    return True


def _gives(merging: Merging, row: int, column: Column) -> bool:
    if not (column.summary or merging.cell(row, column).blank):
        with suppress(Unreadable):
            return merging.read(row, column) is not None
    return False


def welcome(merging: Merging, row: int, line: RowOwner) -> RowOwner:
    """Offer a new row an ID, or make its record. The answer is what the line has become."""
    records, offered, at_once = merging.records, merging.memory.offered, merging.source == "file"
    key = fold(merging.cell(row, NAME).text)
    try:
        values = {NAME.field: merging.read(row, NAME)}
        records.vet(merging.tab, values)
    except Unreadable as error:
        merging.report(row, key, None, error.reason)
        return RowOwner("refused", "")
    record_id = line.id or records.fresh_id()
    if line.kind == "new":
        offered[key] = record_id
        for stale in list(offered)[:-MAX_OFFERED]:
            del offered[stale]
        label = merging.cell(row, ID).text
        if label and not _OUR_ID.fullmatch(label):
            merging.report(row, key, ID, BOT_ONLY)
        if not at_once:
            return RowOwner("new", record_id)
    _admit(merging, row, record_id, values)
    if not at_once:
        merging.memory.offered = {name: i for name, i in offered.items() if i != record_id}
    return RowOwner("known", record_id)


def _admit(merging: Merging, row: int, record_id: str, values: Row) -> None:
    tab, records = merging.tab, merging.records
    base = merging.base[record_id] = dict(values)
    for column in merging.columns:
        cell = merging.cell(row, column)
        base.setdefault(column.field, _blank(column))
        if column is tab.name or is_silent(cell) or not cell.text:
            continue
        try:
            value = merging.read(row, column)
            if column.editable or column is LEVEL:
                records.vet(tab, values | {column.field: value})
                values[column.field] = value
            base[column.field] = value
        except Unreadable as error:
            if column.editable:
                merging.report(row, record_id, column, error.reason)
    if MAX_HEALTH.field in tab.by_field and MAX_HEALTH.field not in values:
        if HEALTH.field in values:
            top = stated_maximum(merging.cell(row, HEALTH).text)
            values |= _figures(values[HEALTH.field], top)
        else:
            merging.memory.unsized.add(record_id)
    merging.admit(record_id, values)
    made = stored_rows(tab, records, merging.memory).get(record_id, {})
    for column in merging.columns:
        cell, value = merging.cell(row, column), made.get(column.field)
        if is_silent(cell):  # the formula stays, and counts later
            base[column.field] = merging.as_read(column, made)
        elif not (
            column.editable or column.summary or cell.blank or merging.holds(row, column, value)
        ):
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
        return _figures(merging.read(row, HEALTH), top)
    untouched = not ours["player"] and ours[HEALTH.field] == ours[MAX_HEALTH.field]
    figure, usual = whole(typed[given[0]]), whole(ours[MAX_HEALTH.field])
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
