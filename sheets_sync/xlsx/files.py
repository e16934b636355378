"""A workbook file through the same merge as a live sheet.

A file needs no fence. Each one written carries a stamp, and the caller keeps the base under that
stamp, so a file that comes back, however late, is merged against the state that it showed.
"""

import secrets
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from sheets_sync.merge.foreign import is_foreign
from sheets_sync.merge.merging import Problem
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.protocol import agree
from sheets_sync.merge.state import Memory, Placement, Plan
from sheets_sync.merge.three_way import merge
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.grid import Grid
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab, merging_order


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
