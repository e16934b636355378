"""The three-way merge of one look at a tab into the campaign."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.model.ruleset import Ruleset
from rules.model.secrets import any_concealed
from sheets_sync.merge import formulas, gone_rows, renames, sorts
from sheets_sync.merge.known_rows import NO_BASE as NO_BASE
from sheets_sync.merge.known_rows import merge_row, mind_the_maximum
from sheets_sync.merge.layout import Layout, identify, place
from sheets_sync.merge.merging import Merging, Problem, stored_rows
from sheets_sync.merge.new_rows import MAX_OTHER_ROWS, is_peoples_own, welcome
from sheets_sync.merge.state import Memory, Owner, Placement
from sheets_sync.tabs.columns import NAME
from sheets_sync.tabs.grid import Grid, at
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Row, Tab

RENAMED = "заголовок переименован, читаю его по-прежнему"
_DOUBLED_ROW = "запись повторяется; удалите лишнюю или смените имя"
_DOUBLED_HEADER = "таких заголовков два, и я не читаю ни один; удалите или переименуйте лишний"
_NOTE_TAKEN = "это примечание я убрал из таблицы вместе с ячейкой"


@dataclass
class Merged:
    placement: Placement
    added: list[str]  # fields whose headers the tab lacks
    stored: dict[str, Row]  # as the merge left them
    ruleset: Ruleset  # by which the cells were read
    problems: list[Problem]  # those not reported before
    notes: dict[tuple[int, str], Problem]  # all, by row and field
    restless: set[tuple[int, str]]  # formulas to replace with their values
    secret: set[tuple[int, str]]  # filled cells that may hold nothing, not even a note
    tells: bool  # the tab shows something that its audience may not see


def merge(
    tab: Tab, grid: Grid, memory: Memory, records: Records, source: formulas.Source = "live"
) -> Merged:
    """Take people's edits into `records`, and move `memory` on to this look.

    A new row becomes a record once its ID stands in the tab, or at once in a file, where no write
    can fail.
    """
    stored, before = stored_rows(tab, records, memory), records.campaign
    layout, renamed = renames.follow(tab, grid, memory, records.view.ruleset)
    lines = identify(tab, grid, layout, stored, memory) if layout else {}
    merging = Merging(tab, grid, layout or Layout(0, {}), memory, records)
    for field, header in renamed.items():
        merging.problems.append(Problem("", tab.by_field[field].header, header, RENAMED))
    for field in merging.layout.doubled:
        merging.tell(("", field, ""), Problem("", tab.by_field[field].header, "", _DOUBLED_HEADER))
    formulas.watch(merging, lines, source)
    gone_rows.miss_deleted(merging, lines, stored)
    _merge_rows(merging, lines, stored, at_once=source == "file")

    if records.campaign is not before:
        stored = stored_rows(tab, records, memory)
    for row, line in lines.items():
        if line.kind in ("known", "named") and line.id not in stored:
            lines[row] = Owner("gone", line.id)  # by this very edit
        elif line.kind == "known":
            mind_the_maximum(merging, row, line.id, stored[line.id])
    secret = _keep_secrets(merging, lines, stored)
    tells = bool(secret) or _spells_out_tags(merging, stored)
    memory.base, memory.told, memory.fresh = merging.base, merging.told, False
    memory.columns, memory.recovered = merging.layout.columns, {}
    placement, top = place(tab, grid, layout, lines, stored), merging.layout.header_row
    headed = () if merging.layout.headless else merging.layout.columns.items()
    present = {field for field, index in headed if not at(grid, top, index).blank}
    added = [field for field in placement.columns if field not in present]
    found = merging.problems, merging.notes, merging.restless, secret, tells
    return Merged(placement, added, stored, merging.ruleset, *found)


def _merge_rows(
    merging: Merging, lines: dict[int, Owner], stored: Mapping[str, Row], at_once: bool
) -> None:
    """Leave in `lines` what each has become."""
    if shuffled := sorts.shuffled_rows(merging, lines, stored):
        sorts.set_aside(merging, {row: lines[row].id for row in sorted(shuffled)}, stored)
    for row, line in lines.items():
        if line.kind in ("known", "named") and row not in shuffled:
            merge_row(merging, row, line, stored[line.id])
        elif line.kind == "gone":
            gone_rows.bid_farewell(merging, row, line.id)
    others = [row for row, line in lines.items() if line.kind in ("new", "born", "double")]
    for row in others[MAX_OTHER_ROWS:]:
        del lines[row]
    for row in others[:MAX_OTHER_ROWS]:
        if not (line := lines[row]).id and is_peoples_own(merging, row):
            del lines[row]
        elif line.kind == "double":
            merging.report(row, line.id, None, _DOUBLED_ROW)
        else:
            lines[row] = welcome(merging, row, line, at_once)


def _keep_secrets(
    merging: Merging, lines: Mapping[int, Owner], stored: Mapping[str, Row]
) -> set[tuple[int, str]]:
    """The cells that have to be emptied. What there is to say of them is for the GM alone."""
    found: set[tuple[int, str]] = set()
    for row, line in lines.items():
        shown = stored.get(line.id)
        if shown is None and not (line.kind == "gone" and merging.tab.holds_secrets):
            continue
        for field in merging.layout.columns.keys() - (shown or ()):
            cell, column = (
                merging.layout.cell(merging.grid, row, field),
                merging.tab.by_field[field],
            )
            if cell.entered is not None or cell.note:
                found.add((row, field))
            if cell.note:
                name = merging.cell(row, NAME).text
                problem = Problem(name, column.header, cell.note, _NOTE_TAKEN, secret=True)
                merging.tell((line.id, field, cell.note), problem)
    kept = [merging.notes.pop(spot) for spot in found if spot in merging.notes]
    merging.problems = [p._replace(secret=True) if p in kept else p for p in merging.problems]
    return found


def _spells_out_tags(merging: Merging, stored: Mapping[str, Row]) -> bool:
    """Whether someone has typed «(тайно, …)», which the cell will not keep."""
    return any(
        isinstance(value, str | tuple) and value != stored[i].get(field) and any_concealed(value)
        for i, base in merging.base.items()
        if i in stored
        for field, value in base.items()
    )
