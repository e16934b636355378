"""A row whose record has left the audience's view, and a record whose row people have deleted."""

from sheets_sync.merge.merging import Merging, Problem
from sheets_sync.tabs.columns import NAME

_GONE = "этой записи на вкладке уже нет, и правку я не принял"


def bid_farewell(merging: Merging, row: int, record_id: str) -> None:
    """The row will be cleared, so tell what people have typed there since the last look."""
    base = merging.base[record_id] = merging.memory.base.get(record_id, {})
    for column in merging.columns if base or not merging.tab.holds_secrets else ():
        cell = merging.cell(row, column)
        if not cell.blank and not merging.holds(row, column, base.get(column.field)):
            merging.report(row, record_id, column, _GONE)


def miss_deleted(merging: Merging) -> None:
    """Whoever deletes a row means to be rid of its record, and has to learn how."""
    memory, stored = merging.memory, merging.stored
    present = {line.id for line in merging.lines.values()}
    if memory.doubtful or NAME.field not in merging.layout.columns:
        return
    missing = [i for i in memory.base if i in stored and i not in present]
    if names := [str(stored[record_id][NAME.field]) for record_id in missing]:
        reason = f"удаление строки ничего не стирает из игры. {merging.tab.how_to_remove}"
        merging.problems.append(Problem(", ".join(names), "", "", reason.format(names[0])))
