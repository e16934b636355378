"""Following a renamed header by the cells under it."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher

from rules.model.ruleset import Ruleset
from sheets_sync.merge.layout import Layout, find_layout, recall_layout
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.cells import holds
from sheets_sync.tabs.columns import ID, header_key
from sheets_sync.tabs.grid import Grid, at
from sheets_sync.tabs.tab import Tab


def follow(
    tab: Tab, grid: Grid, memory: Memory, ruleset: Ruleset
) -> tuple[Layout | None, dict[str, str]]:
    """The layout, and the new header of each field that has just been renamed."""
    layout = find_layout(tab, grid, memory.renamed) or _all_renamed(tab, grid, memory, ruleset)
    if not layout or layout.headless:
        return layout, {}
    texts = {c: cell.text for c, cell in grid[layout.header_row].items() if not cell.blank}
    lost = [f for f in memory.columns if f not in layout.columns and f not in layout.doubled]
    for field in sorted(lost, key=ID.field.__ne__):  # the ID first: it tells whose each row is
        found = _successor(tab, field, grid, layout, memory, ruleset)
        if found is not None:
            layout = replace(layout, columns=layout.columns | {field: found})

    labels, known = _labels(layout, grid), memory.renamed
    ours = {header_key(texts.get(index, "")): field for field, index in layout.columns.items()}
    kept = {key: field for key, field in known.items() if field in layout.doubled}
    memory.renamed = kept | {k: f for k, f in ours.items() if k and k not in tab.by_header}
    memory.own_headers = {c: text for c, text in labels.items() if c not in layout.columns.values()}
    new = (field for key, field in memory.renamed.items() if key not in known)
    return layout, {field: texts[layout.columns[field]] for field in new}


def _all_renamed(tab: Tab, grid: Grid, memory: Memory, ruleset: Ruleset) -> Layout | None:
    """Intact rows under a full row of unknown words have a header, not a title."""
    if not (layout := recall_layout(tab, grid, memory, ruleset)):
        return None
    above = (at(grid, layout.header_row, index).value for index in layout.columns.values())
    words = {header_key(value) for value in above if isinstance(value, str)}
    return replace(layout, headless=len(words) < len(layout.columns))


def _labels(layout: Layout, grid: Grid) -> dict[int, str]:
    """Our columns by their fields, which no header's key can be equal to, and the others by key."""
    theirs = {c: header_key(x.text) for c, x in grid[layout.header_row].items() if not x.blank}
    return theirs | {index: f":{field}" for field, index in layout.columns.items()}


def _successor(
    tab: Tab, field: str, grid: Grid, layout: Layout, memory: Memory, ruleset: Ruleset
) -> int | None:
    """The column under a header that was not there before, which holds what this one held."""
    column, labels = tab.by_field[field], _labels(layout, grid)
    before = memory.own_headers | {index: f":{name}" for name, index in memory.columns.items()}
    old = {*memory.own_headers.values(), *memory.renamed, *tab.by_header} - {""}
    # A restored version has columns of its own, whatever stood in their places since.
    same_place = [] if memory.doubtful else _same_place(before, labels, memory.columns[field])
    rows = [row for row in grid if row > layout.header_row]
    for index in dict.fromkeys([*same_place, *labels]):
        label = labels.get(index, "")
        if label.startswith(":") or label in old:
            continue
        if column is ID:
            if any(at(grid, row, index).text in memory.base for row in rows):
                return index
            continue
        bases = ((row, memory.base.get(layout.cell(grid, row, ID.field).text, {})) for row in rows)
        pairs = [(at(grid, r, index), base[field]) for r, base in bases if field in base]
        changed = [cell for cell, was in pairs if not holds(column, cell, was, ruleset)]
        if index in same_place:
            # People rename a header and edit under it at one sitting.
            if len(changed) <= max(1, len(pairs) // 2) and not any(cell.blank for cell in changed):
                return index
        elif not changed and any(not cell.blank for cell, _ in pairs):
            return index
    return None


def _same_place(before: Mapping[int, str], now: Mapping[int, str], index: int) -> list[int]:
    """The column, if any, that has taken this one's place between the same neighbours."""
    old, new = ([row.get(c, "") for c in range(max(row) + 1)] for row in (before, now))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        start + index - first
        for _, first, last, start, end in changes
        if first <= index < last and last - first == end - start
    ]
