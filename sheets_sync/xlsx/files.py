"""A workbook file through the same merge as a live sheet.

A file needs no fence. Each one written carries a stamp, and the caller keeps the base under that
stamp, so a file that comes back, however late, is merged against the state that it showed.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from rules.model.items import without
from rules.model.ruleset import Ruleset
from sheets_sync.merge.foreign import is_foreign
from sheets_sync.merge.layout import find_layout
from sheets_sync.merge.merging import Problem
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.protocol import agree
from sheets_sync.merge.state import Memory, Placement, Plan
from sheets_sync.merge.three_way import merge
from sheets_sync.tabs.cells import Unreadable, Value, read_cell, same, show
from sheets_sync.tabs.columns import ID
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Row, Tab, merging_order


@dataclass
class FilePass:
    problems: dict[str, list[Problem]] = field(default_factory=dict)  # by tab
    plans: dict[Tab, Plan] = field(default_factory=dict)  # only those with writes
    placements: dict[Tab, Placement] = field(default_factory=dict)
    next_memories: dict[str, Memory] = field(default_factory=dict)  # for the file once written


def fresh_stamp(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(8)}"


def merge_file(
    grids: Mapping[str, Grid],
    memories: dict[str, Memory],
    records: Records,
    cards: Collection[str] = (),
    tabs: Sequence[Tab] = TABS,
) -> FilePass:
    """Change `records`, and move `memories` on to what this file holds.

    The grids are as rows; `cards` are the tabs whose plans are to be written on their side.
    """
    result = FilePass()
    for tab in merging_order(tabs):
        memory, grid = memories.setdefault(tab.title, Memory()), grids.get(tab.title, {})
        if is_foreign(tab, grid, memory, records):
            continue
        memory.turned = tab.title in cards
        merged = merge(tab, grid, memory, records, "file")
        result.problems[tab.title], result.placements[tab] = merged.problems, merged.placement
        plan = plan_update(merged)
        if plan.writes:
            result.plans[tab] = plan
        following = result.next_memories[tab.title] = deepcopy(memory)
        following.offered = {}
        agree(following, plan)
    result.plans = {tab: result.plans[tab] for tab in tabs if tab in result.plans}
    return result


def with_earlier_edits(
    tab: Tab, grid: Grid, exported: Mapping[str, Row], taken: Mapping[str, Row], ruleset: Ruleset
) -> Grid:
    """The tab as it would be had it been edited on top of the files already taken from its export.

    Without this, a cell left as it was exported would take an earlier file's edit back.
    """
    if not (layout := find_layout(tab, grid)):
        return grid
    result = {row: dict(cells) for row, cells in grid.items()}
    for row in grid:
        record_id = layout.cell(grid, row, ID.field).text
        earlier = taken.get(record_id, {})
        for name, was in exported.get(record_id, {}).items():
            if name not in layout.columns or same(was, earlier.get(name, was)):
                continue
            try:
                typed = read_cell(tab.by_field[name], layout.cell(grid, row, name), ruleset)
            except Unreadable:
                continue
            result[row][layout.columns[name]] = Cell(show(_together(was, earlier[name], typed)))
    return result


def _together(was: Value, earlier: Value, typed: Value) -> Value:
    """What both files add or remove counts once."""
    if isinstance(was, tuple) and isinstance(earlier, tuple) and isinstance(typed, tuple):
        added = without(without(typed, was), without(earlier, was))
        removed = without(without(was, typed), without(was, earlier))
        return without(earlier, removed) + added
    return earlier if same(typed, was) else typed
