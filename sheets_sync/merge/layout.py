"""Finding the header, its columns and each record's row, wherever people have moved them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from rules.model.ruleset import Ruleset
from rules.russian.text import fold
from sheets_sync.merge.state import Memory, Placement, RowOwner
from sheets_sync.tabs.cards import turned
from sheets_sync.tabs.cells import holds, is_silent
from sheets_sync.tabs.columns import ID, NAME, header_key
from sheets_sync.tabs.grid import EMPTY, Cell, Grid, at, cells
from sheets_sync.tabs.tab import Row, Tab


@dataclass(frozen=True)
class Layout:
    header_row: int
    columns: dict[str, int]
    doubled: tuple[str, ...] = ()  # fields under two headers, which are neither read nor written
    headless: bool = False  # the header is gone, and belongs at `header_row`

    def cell(self, grid: Grid, row: int, field: str) -> Cell:
        return at(grid, row, self.columns[field]) if field in self.columns else EMPTY


NOT_FOUND = Layout(0, {})


def find_layout(tab: Tab, grid: Grid, renamed: Mapping[str, str] | None = None) -> Layout | None:
    """The header is the topmost of the rows with the most of our headers."""
    known = {key: column.field for key, column in tab.by_header.items()} | dict(renamed or {})
    best: tuple[int, list[tuple[str, int]]] | None = None
    most = 0
    for row in sorted(grid):
        found = [
            (known[key], index)
            for index, cell in sorted(grid[row].items())
            if isinstance(cell.value, str) and (key := header_key(cell.value)) in known
        ]
        fields = {field for field, _ in found}
        if len(fields) > most and (len(fields) > 2 or fields & {NAME.field, ID.field}):
            best, most = (row, found), len(fields)
            if 2 * most > len(tab.columns):
                break
    if not best:
        return None
    row, found = best
    times = Counter(field for field, _ in found)
    doubled = tuple(f for f, n in times.items() if n > 1 and f not in (NAME.field, ID.field))
    return Layout(row, {f: index for f, index in reversed(found) if f not in doubled}, doubled)


def holds_cards(tab: Tab, grid: Grid, last: bool, renamed: Mapping[str, str] | None = None) -> bool:
    """Whether the headers run down a column. A tab lies as it `last` did unless they say not."""

    def found(cards: bool) -> set[str]:
        layout = find_layout(tab, turned(grid) if cards else grid, renamed)
        return {*layout.columns, *layout.doubled} if layout else set()

    if 2 * len(usual := found(last)) > len(tab.columns):
        return last
    other = found(not last)
    return last != (len(other) > max(len(usual), 2) and bool(other & {NAME.field, ID.field}))


def recall_layout(tab: Tab, grid: Grid, memory: Memory, ruleset: Ruleset) -> Layout | None:
    """The last layout, if only its header is gone: every row still holds exactly its base."""
    if ID.field not in memory.columns:
        return None
    last = Layout(0, memory.columns)
    rows = {r: i for r in grid if (i := last.cell(grid, r, ID.field).text) in memory.names}
    try:
        intact = all(
            holds(tab.by_field[field], last.cell(grid, row, field), memory.base[i][field], ruleset)
            for row, i in rows.items()
            for field in memory.columns.keys() - {ID.field}
        )
    except KeyError:
        return None
    if not (rows and intact and len(rows) == len(set(rows.values()))):
        return None
    return Layout(min(rows) - 1, memory.columns, headless=True)


def identify(
    tab: Tab, grid: Grid, layout: Layout, stored: Mapping[str, Row], memory: Memory
) -> dict[int, RowOwner]:
    """Whose each row below the header is. A new row has no ID here unless one was offered."""
    names: dict[int, str] = {}
    holders: dict[str, list[int]] = {}
    offered, every_name = set(memory.offered.values()), set().union(*memory.names.values())
    for row in sorted(r for r in grid if r > layout.header_row):
        labels = (layout.cell(grid, row, column.field) for column in (NAME, ID))
        name, label = ("" if is_silent(cell) else fold(cell.text) for cell in labels)
        if name == fold(tab.name.header):
            continue  # the header again
        names[row] = name
        left_behind = label in memory.names and (not name or name in every_name)
        if not (label in stored or left_behind or label in offered - memory.names.keys()):
            # A workbook that is sent twice still lacks the IDs that its new rows were given.
            label = memory.offered[name] if memory.offered.get(name) in memory.names else ""
        if label:
            holders.setdefault(label, []).append(row)

    lines: dict[int, RowOwner] = {}
    for record_id, rows in holders.items():
        if record_id in stored:
            lines |= _lines_of(record_id, rows, names, fold(str(stored[record_id][NAME.field])))
        elif record_id in memory.names:
            lines |= dict.fromkeys(rows, RowOwner("gone", record_id))
        elif len(rows) == 1 and names[rows[0]]:
            lines[rows[0]] = RowOwner("born", record_id)

    placed = {line.id for line in lines.values()}
    rowless = {fold(str(r[NAME.field])): i for i, r in stored.items() if i not in placed}
    # With its ID cleared, the row of what has just become a secret would make it anew.
    left = (i for i in memory.base if tab.holds_secrets and i not in stored and i not in placed)
    secret = {name: i for i in left for name in memory.names.get(i, ())}
    taken = {names[row] for row, line in lines.items() if line.kind == "born"}
    for row, name in names.items():
        if row in lines or not name:
            continue
        if name in taken:
            lines[row] = RowOwner("double", "")
        elif name in rowless:
            lines[row] = RowOwner("named", rowless[name])
        elif name in secret:
            lines[row] = RowOwner("gone", secret[name])
        else:
            record_id = memory.offered.get(name, "")
            lines[row] = RowOwner("new", "" if record_id in placed else record_id)
        taken.add(name)
    return dict(sorted(lines.items()))


def _lines_of(
    record_id: str, rows: list[int], names: dict[int, str], name: str
) -> dict[int, RowOwner]:
    if len(rows) == 1:
        return {rows[0]: RowOwner("known", record_id)}
    # Copying a row and renaming the copy is how people make a similar character.
    namesakes = [row for row in rows if names[row] == name]
    if len(namesakes) == 1:
        return {namesakes[0]: RowOwner("named", record_id)}
    return dict.fromkeys(namesakes or rows, RowOwner("double", record_id))


def place(
    tab: Tab, grid: Grid, layout: Layout, lines: dict[int, RowOwner], stored: Mapping[str, Row]
) -> Placement:
    """Give free room to the header, the columns and the records that the tab lacks."""
    if layout is NOT_FOUND:
        filled = [row for row, _, cell in cells(grid) if not cell.blank]
        layout = Layout(max(filled) + 2 if filled else 0, {})
    top, columns = layout.header_row, dict(layout.columns)
    if layout.headless:
        taken = top < 0 or any(not at(grid, top, index).blank for index in columns.values())
        return Placement(top + taken, columns, {}, True, taken)

    missing = [f for f in tab.by_field if f not in columns and f not in layout.doubled]
    if missing:
        used = [c for r, c, cell in cells(grid) if r >= top and not cell.blank]
        columns |= zip(missing, count(max(used, default=-1) + 1))

    placed = {line.id for line in lines.values()}
    absent = (RowOwner("absent", record_id) for record_id in stored if record_id not in placed)
    free = (r for r in count(max(lines, default=top) + 1) if _is_free(grid, r, columns))
    return Placement(top, columns, lines | {next(free): line for line in absent})


def still_holds(planned: Placement, found: Placement, grid: Grid) -> bool:
    """Whether writes aimed by one placement reach the same owners in a grid with another."""
    if replace(planned, lines={}) != replace(found, lines={}):
        return False
    present = {line.id for line in found.lines.values() if line.kind != "absent"}

    def stands(row: int, line: RowOwner) -> bool:
        if line.kind == "absent":
            return line.id not in present and _is_free(grid, row, found.columns)
        return found.lines.get(row) in (line, RowOwner("gone", line.id))

    return all(stands(row, line) for row, line in planned.lines.items())


def _is_free(grid: Grid, row: int, columns: dict[str, int]) -> bool:
    """People fill their own formulas down far past the last row, so those do not count."""
    line = grid.get(row, {}).items()
    return all(cell.blank or (cell.formula and c not in columns.values()) for c, cell in line)
