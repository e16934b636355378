"""A sort of only some columns leaves values beside other records' IDs. None of that is an edit."""

from collections import Counter
from collections.abc import Mapping

from rules.russian.text import fold
from sheets_sync.merge.merging import Merging, Problem
from sheets_sync.tabs.cells import Unreadable, Value
from sheets_sync.tabs.columns import NAME, CellKind, Column

SORTED = (
    "похоже, отсортировали не все столбцы, и значения перепутались. Свои ячейки я возвращаю на "
    "место, а ваши рядом проверьте. Если это обмен, вносите его по одной ячейке"
)
AMID_SORT = "рядом перепутались значения; если это правка, повторите её"


def shuffled_rows(merging: Merging) -> set[int]:
    owners = {row: line.id for row, line in merging.lines.items() if line.kind == "known"}
    return _by_names(merging, owners) or _by_values(merging, owners)


def set_aside(merging: Merging, owners: Mapping[int, str]) -> None:
    """Take nothing from these rows, and report whatever the sort does not explain."""
    bases = {i: merging.memory.base.get(i, {}) for i in owners.values()}
    names = {i: str(merging.stored[i][NAME.field]) for i in bases}
    merging.tell(("", "", "sorted"), Problem(", ".join(names.values()), "", "", SORTED))
    for row, record_id in owners.items():
        base = merging.base[record_id] = {}
        for column in merging.columns:
            field, cell = column.field, merging.cell(row, column)
            if field in bases[record_id] and merging.holds(row, column, bases[record_id][field]):
                base[field] = bases[record_id][field]
                continue
            usual = [known[field] for known in bases.values() if field in known]
            usual += [merging.as_read(column, merging.stored[i]) for i in bases]
            explained = any(merging.holds(row, column, value) for value in usual)
            if cell.blank or column.summary or explained:
                merging.told.add((record_id, field, cell.text))
            else:
                merging.report(row, record_id, column, AMID_SORT, names[record_id])


def _by_names(merging: Merging, owners: Mapping[int, str]) -> set[int]:
    """A record's name has left its row and stands in another."""
    if merging.tab.name not in merging.columns:
        return set()
    lines, stored = merging.lines, merging.stored
    placed = {line.id for line in lines.values() if line.kind != "gone"}
    rowless = dict.fromkeys(i for i in [*stored, *merging.memory.base] if i not in placed)
    homes: dict[str, int | None] = rowless | {record_id: row for row, record_id in owners.items()}
    left: dict[str, int | None] = {}
    for record_id, home in homes.items():
        known = (stored.get(record_id, {}), merging.memory.base.get(record_id, {}))
        names = [values[NAME.field] for values in known if NAME.field in values]
        if home is None or not any(merging.holds(home, NAME, name) for name in names):
            left |= {fold(str(name)): home for name in names}
    found: set[int | None] = set()
    for row in (row for row in lines if left and (row not in owners or row in left.values())):
        if (home := left.get(fold(merging.cell(row, NAME).text), row)) != row:
            found |= {row, home}
    # An earlier look has taken the base from a name that is still not put right.
    for row in (row for row in left.values() if row is not None):
        name, ever = fold(merging.cell(row, NAME).text), merging.memory.names
        stray = any(name in names for i, names in ever.items() if i != owners[row])
        if stray and NAME.field not in merging.memory.base.get(owners[row], {}):
            found.add(row)
    return {row for row in owners if row in found}


def _by_values(merging: Merging, owners: Mapping[int, str]) -> set[int]:
    """Rows have traded values. Two in one column is how one hero hands a thing to another."""
    traded = {c: rows for c in merging.columns if (rows := _traded(merging, c, owners))}
    rows = set().union(*traded.values())
    if len(traded) == 1:
        return rows if len(rows) > 2 and next(iter(traded)).kind is not CellKind.CHECKBOX else set()
    bases = (merging.memory.base.get(owners[row], {}) for row in rows)
    was = Counter(tuple(base.get(column.field) for column in traded) for base in bases)
    now = Counter(tuple(_value(merging, row, column) for column in traded) for row in rows)
    return rows if was == now else set()


def _traded(merging: Merging, column: Column, owners: Mapping[int, str]) -> set[int]:
    bases = ((row, merging.memory.base.get(i, {})) for row, i in owners.items())
    was = {row: base[column.field] for row, base in bases if column.field in base}
    changed = {row for row in was if not merging.holds(row, column, was[row])}
    now = Counter(_value(merging, row, column) for row in changed)
    return changed if now == Counter(was[row] for row in changed) else set()


def _value(merging: Merging, row: int, column: Column) -> Value:
    try:
        return merging.read(row, column)
    except Unreadable:
        return merging.cell(row, column).text
