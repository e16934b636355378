"""The row of a record that the game has: which cells are edits, and what comes of them."""

from rules.model.effects.conditions import is_secret, key
from sheets_sync.merge.cell_values import three_way, whole
from sheets_sync.merge.merging import BOT_ONLY, Merging, Problem
from sheets_sync.merge.new_rows import first_health
from sheets_sync.merge.state import RowOwner
from sheets_sync.tabs.cells import Unreadable, Value, stated_maximum
from sheets_sync.tabs.columns import CONDITIONS, HEALTH, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.tab import Row

NO_BASE = "не могу понять, правка это или устаревшее значение; если правка, повторите её"
_SECRET_STAYS = "тайное состояние остаётся. Снимает его команда: /effect Имя снять Название"
_COUNTED_ONCE = "ровно то же уже сделали в чате, и я считаю это один раз"


def merge_row(merging: Merging, row: int, line: RowOwner) -> None:
    memory, ours = merging.memory, merging.stored[line.id]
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
        mine = merging.as_read(column, ours)
        if merging.holds(row, column, mine) or (name not in ours and cell.blank):
            if column.kind is CellKind.COUNTER and isinstance(base.get(name), int) and name in ours:
                _tell(merging, row, line.id, column, _COUNTED_ONCE)
            base[name] = mine
        elif cell.blank and (wiped or name not in base or not column.editable):
            if column is merging.tab.name and name in base:
                way_out = merging.tab.how_to_remove.format(ours[name])
                nameless = f"без {'имени' if column is NAME else 'названия'} нельзя. {way_out}"
                merging.report(row, line.id, column, nameless, str(ours[name]))
        elif not column.editable:
            if name in base or not column.summary:
                merging.report(row, line.id, column, BOT_ONLY)
        else:
            try:
                theirs = merging.read(row, column)
            except Unreadable as error:
                merging.report(row, line.id, column, error.reason)
                continue
            if name in base or imports:
                typed[name] = theirs
            else:
                merging.report(row, line.id, column, NO_BASE)
    is_new = certain and line.id in memory.unsized and HEALTH.field in ours
    first = first_health(merging, row, line.id, ours, typed) if is_new else {}
    if typed or first:
        _take(merging, row, line.id, ours, typed, first)


def mind_the_maximum(merging: Merging, row: int, record_id: str) -> None:
    """«2/10» gives only the health, so a maximum that says otherwise must not pass unremarked."""
    column, ours = merging.tab.by_field.get(HEALTH.field), merging.stored[record_id]
    if not column or HEALTH.field not in ours or (row, HEALTH.field) in merging.notes:
        return
    cell, top = merging.cell(row, column), ours.get(MAX_HEALTH.field, ours[HEALTH.field])
    typed = (isinstance(cell.value, str) or cell.date) and not cell.formula
    if typed and stated_maximum(cell.text) not in (None, top):
        where = f". Он в ячейке «{MAX_HEALTH.header}»" if MAX_HEALTH.field in ours else ""
        reason = f"беру первое число, а максимум остаётся {top}{where}"
        merging.report(row, record_id, column, reason)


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
        if name not in ours:  # a hidden value has no difference to merge
            merged[name] = theirs
            continue
        was, mine = base.get(name, ours[name]), merging.as_read(column, ours)
        if column is HEALTH:
            top = whole(merged.get(MAX_HEALTH.field, ours.get(MAX_HEALTH.field)))
            if whole(theirs) > top:
                reason = f"здоровье бывает от 0 до {top}. Максимум — в ячейке «{MAX_HEALTH.header}»"
                merging.report(row, record_id, column, reason)
            was, theirs = (v and min(max(whole(v), 0), top) for v in (was, theirs))
        merged[name] = three_way(column, was, mine, theirs)
        if column is CONDITIONS and _drops_a_secret(mine, merged[name]):
            _tell(merging, row, record_id, column, _SECRET_STAYS)
        if reason := _stopped(column, was, mine, theirs, merged[name]):
            _tell(merging, row, record_id, column, reason)
    try:
        merging.edit(record_id, merged)
        base |= typed
    except Unreadable:
        for name, value in merged.items():
            try:
                merging.edit(record_id, {name: value})
                base |= {name: typed[name]} if name in typed else {}
            except Unreadable as error:
                column, hero = merging.tab.by_field[name], str(ours[NAME.field])
                merging.report(row, record_id, column, error.reason, hero)


def _drops_a_secret(mine: Value, merged: Value) -> bool:
    """Only a GM's own export shows such conditions."""
    assert isinstance(mine, tuple)
    assert isinstance(merged, tuple)
    return any(is_secret(each) and key(each) not in map(key, merged) for each in mine)


def _stopped(column: Column, was: Value, mine: Value, theirs: Value, merged: Value) -> str:
    """Why the two differences were not simply added up, if they were not."""
    if column.kind is not CellKind.COUNTER or was is None or mine == theirs:
        return ""
    if (total := whole(mine) + whole(theirs) - whole(was)) == merged:
        return ""
    shown = str(total).replace("-", "−")
    return f"вместе с тем, что сделали в чате, выходит {shown}; оставляю {merged}"


def _tell(merging: Merging, row: int, record_id: str, column: Column, reason: str) -> None:
    """Of an edit that was taken, so it gets no note."""
    name, typed = merging.cell(row, NAME).text, merging.cell(row, column).text
    merging.tell((record_id, column.field, reason), Problem(name, column.header, typed, reason))
