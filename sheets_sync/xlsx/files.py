"""A workbook file through the same merge as a live sheet.

A file needs no fence. Each one written carries a stamp, and the caller keeps the base under that
stamp, so a file that comes back, however late, is merged against the state that it showed.
"""

import secrets
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field

from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.protocol import agree
from sheets_sync.merge.state import Memory, Plan
from sheets_sync.merge.three_way import Problem, merge
from sheets_sync.tabs.columns import TABS, Tab
from sheets_sync.tabs.grid import Grid
from sheets_sync.tabs.records import Records


@dataclass
class FilePass:
    problems: dict[str, list[Problem]] = field(default_factory=dict)  # by tab
    plans: dict[Tab, Plan] = field(default_factory=dict)  # only those with writes
    next_memories: dict[str, Memory] = field(default_factory=dict)  # for the file once written


def fresh_stamp(prefix: str) -> str:
    return f"{prefix}-{secrets.token_hex(8)}"


def merge_file(
    grids: Mapping[str, Grid], memories: dict[str, Memory], records: Records
) -> FilePass:
    """Change `records`, and move `memories` on to what this file holds."""
    result = FilePass()
    for tab in TABS:
        memory, grid = memories.setdefault(tab.title, Memory()), grids.get(tab.title, {})
        merged = merge(tab, grid, memory, records, at_once=True)
        result.problems[tab.title] = merged.problems
        plan = plan_update(tab, grid, merged, memory)
        if plan.writes:
            result.plans[tab] = plan
        following = result.next_memories[tab.title] = deepcopy(memory)
        following.offered, following.columns = {}, merged.placement.columns
        agree(following, plan)
    return result
