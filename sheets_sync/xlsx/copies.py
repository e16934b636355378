"""Several files that come back from one export: each may or may not hold the others' edits."""

from collections.abc import Mapping

from rules.model.items import without
from rules.model.ruleset import Ruleset
from sheets_sync.merge.layout import find_layout
from sheets_sync.tabs.cells import Unreadable, Value, read_cell, same, show
from sheets_sync.tabs.columns import ID
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.tab import Row, Tab


def with_earlier_edits(
    tab: Tab, grid: Grid, exported: Mapping[str, Row], taken: Mapping[str, Row], ruleset: Ruleset
) -> Grid:
    """The tab as it would be had it been edited on top of the files already taken.

    Without this, a cell left as it was exported would take an earlier file's edit back.
    """
    if not (layout := find_layout(tab, grid)):
        return grid
    result = {row: dict(cells) for row, cells in grid.items()}
    for row in grid:
        record_id = layout.cell(grid, row, ID.field).text
        earlier = taken.get(record_id, {})
        for field, was in exported.get(record_id, {}).items():
            if field not in layout.columns or same(was, earlier.get(field, was)):
                continue
            try:
                typed = read_cell(tab.by_field[field], layout.cell(grid, row, field), ruleset)
            except Unreadable:
                continue
            result[row][layout.columns[field]] = Cell(show(_together(was, earlier[field], typed)))
    return result


def _together(was: Value, earlier: Value, typed: Value) -> Value:
    """What both files add or remove counts once."""
    if isinstance(was, tuple) and isinstance(earlier, tuple) and isinstance(typed, tuple):
        added = without(without(typed, was), without(earlier, was))
        removed = without(without(was, typed), without(was, earlier))
        return without(earlier, removed) + added
    return earlier if same(typed, was) else typed
