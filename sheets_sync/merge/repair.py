"""Undoing a write that hit the wrong cells because people had moved rows or columns."""

from collections.abc import Callable

from sheets_sync.merge.layout import Layout
from sheets_sync.merge.merging import Problem
from sheets_sync.merge.state import Damage, Plan
from sheets_sync.tabs.columns import ID, NAME
from sheets_sync.tabs.grid import Grid, at, cells, differences, written

Finder = Callable[[Grid], Layout | None]

UNDONE = "в эту секунду я исправлял свою запись; проверьте ячейку и, если надо, повторите правку"
MOVED = (
    "строки или столбцы двигали как раз во время моей записи, "
    "и я вернул вкладку к тому, что было несколько секунд назад"
)


def assess(good: Grid, seen: Grid, in_place: bool) -> Damage | None:
    return Damage(good, seen, in_place) if differences(seen, good) else None


def look_past(find: Finder, damage: Damage, grid: Grid) -> tuple[Damage, list[Problem]]:
    """What the tab would hold now had the write not missed, and what must be given up for that."""
    if damage.in_place and _still_in_place(find, damage, grid):
        return Damage(written(grid, differences(damage.seen, damage.good)), grid, True), []
    if not any(write.sets_content for write in differences(damage.seen, damage.good)):
        return Damage(grid, grid, True), []  # a stray note is not worth undoing anybody's edits
    typed = _labelled(find, grid) - _labelled(find, damage.seen)
    problems = [Problem(*found, UNDONE) for found in sorted(typed)]
    if damage.in_place and differences(grid, damage.good):
        problems.insert(0, Problem("", "", "", MOVED))
    return Damage(damage.good, grid, False), problems


def plan_repair(damage: Damage) -> Plan:
    if damage.in_place:
        return Plan("mend", differences(damage.seen, damage.good))
    return Plan("rewrite", differences({}, damage.good))


def _still_in_place(find: Finder, damage: Damage, grid: Grid) -> bool:
    """Whether the spoilt cells stand untouched, under the same headers and in the same rows."""
    spoilt = {(write.row, write.column) for write in differences(damage.seen, damage.good)}
    changed = {(write.row, write.column) for write in differences(damage.seen, grid)}
    layout = find(damage.good)
    if not changed or not layout:
        return not changed
    labels = {layout.columns.get(NAME.field), layout.columns.get(ID.field)}
    if any(row <= layout.header_row or column in labels for row, column in spoilt):
        return False  # people cannot have known whose cell they were typing in
    rows = {row for row, _ in spoilt}
    # A row without an ID is recognised only by all that it holds.
    loose = {row for row in rows if layout.cell(grid, row, ID.field).blank}
    if any(all(cell.blank for cell in grid.get(row, {}).values()) for row in loose):
        return False
    return spoilt.isdisjoint(changed) and not any(
        row == layout.header_row or row in loose or (row in rows and column in labels)
        for row, column in changed
    )


def _labelled(find: Finder, grid: Grid) -> set[tuple[str, str, str]]:
    """Each filled cell with its row's name and its header, which moving it does not change."""
    layout = find(grid)
    return {
        (
            layout.cell(grid, row, NAME.field).text if layout else "",
            at(grid, layout.header_row, column).text if layout else "",
            cell.text,
        )
        for row, column, cell in cells(grid)
        if not cell.blank
    }
