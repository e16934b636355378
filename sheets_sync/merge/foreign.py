"""Telling a group's own tab from ours, where the two have one title."""

import re

from rules.russian.text import fold
from sheets_sync.merge.layout import find_layout
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.state import Memory
from sheets_sync.merge.three_way import merge
from sheets_sync.tabs.columns import ID, NAME
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Grid, is_blank, same_content
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab

OUR_ID = re.compile(r"[bcdfghkmnpqrstvxz]{4}-s?\d+|(?:def|put)-[0-9a-f]{8}x*")


def is_foreign(tab: Tab, grid: Grid, memory: Memory, records: Records) -> bool:
    """A group may well keep a «Бестиарий» of lore, or a «Справочник» of prices."""
    if tab is CHARACTERS or not memory.fresh or is_blank(grid):
        return False
    if not (layout := find_layout(tab, grid)):
        return True
    # Linking asks before it takes a «Бестиарий», but the others also come to sheets long linked.
    labels = (layout.cell(grid, row, ID.field).text for row in grid)
    if tab is BESTIARY or any(map(OUR_ID.fullmatch, labels)):
        return False
    return (
        tab.columns[1].field not in layout.columns
        or synced_names(tab, grid, records.draft()) is None
    )


def synced_names(tab: Tab, grid: Grid, records: Records) -> set[str] | None:
    """Whom a first sync would read here; None if it would refuse or overwrite anything."""
    layout = find_layout(tab, grid)
    if not layout or NAME.field not in layout.columns:
        return None
    merged = merge(tab, grid, Memory(), records, "file")
    writes = plan_update(merged).writes
    if merged.problems or any(not w.old.blank and not same_content(w.old, w.new) for w in writes):
        return None
    rows = (row for row, line in merged.placement.lines.items() if line.kind != "absent")
    return {fold(layout.cell(grid, row, NAME.field).text) for row in rows}
