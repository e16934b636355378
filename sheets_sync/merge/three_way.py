"""The three-way merge of one look at a tab into the campaign."""

from rules.model.secrets import any_concealed
from sheets_sync.merge import formulas, gone_rows, sorts
from sheets_sync.merge.known_rows import NO_BASE as NO_BASE
from sheets_sync.merge.known_rows import merge_row, mind_the_maximum
from sheets_sync.merge.layout import place
from sheets_sync.merge.merging import Merging, Problem, Source, stored_rows
from sheets_sync.merge.new_rows import MAX_OTHER_ROWS, is_peoples_own, welcome
from sheets_sync.merge.state import Memory, RowOwner
from sheets_sync.tabs.columns import NAME
from sheets_sync.tabs.grid import Grid, at
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab

RENAMED = "заголовок переименован, читаю его по-прежнему"
_DOUBLED_ROW = "запись повторяется; удалите лишнюю или смените имя"
_DOUBLED_HEADER = "таких заголовков два, и я не читаю ни один; удалите или переименуйте лишний"
_NOTE_TAKEN = "это примечание я убрал из таблицы вместе с ячейкой"


def merge(
    tab: Tab, grid: Grid, memory: Memory, records: Records, source: Source = "live"
) -> Merging:
    """Take people's edits into `records`, and move `memory` on to this look.

    A new row becomes a record once its ID stands in the tab, or at once in a file, where no write
    can fail.
    """
    merging, before = Merging(tab, grid, memory, records, source), records.campaign
    layout, lines = merging.layout, merging.lines
    for field, header in merging.renamed.items():
        merging.problems.append(Problem("", tab.by_field[field].header, header, RENAMED))
    for field in layout.doubled:
        merging.tell(("", field, ""), Problem("", tab.by_field[field].header, "", _DOUBLED_HEADER))
    formulas.watch(merging)
    gone_rows.miss_deleted(merging)
    _merge_rows(merging)

    if records.campaign is not before:
        merging.stored = stored_rows(tab, records, memory)
    for row, line in lines.items():
        if line.kind in ("known", "named") and line.id not in merging.stored:
            lines[row] = RowOwner("gone", line.id)  # by this very edit
        elif line.kind == "known":
            mind_the_maximum(merging, row, line.id)
    _keep_secrets(merging)
    merging.tells = bool(merging.secret) or _spells_out_tags(merging)
    memory.base, memory.told, memory.fresh = merging.base, merging.told, False
    memory.columns, memory.recovered = dict(layout.columns), {}
    merging.placement = place(tab, grid, layout, lines, merging.stored)
    headed = () if layout.headless else layout.columns.items()
    present = {field for field, index in headed if not at(grid, layout.header_row, index).blank}
    merging.added = [field for field in merging.placement.columns if field not in present]
    return merging


def _merge_rows(merging: Merging) -> None:
    """Leave in its `lines` what each has become."""
    lines = merging.lines
    if shuffled := sorts.shuffled_rows(merging):
        sorts.set_aside(merging, {row: lines[row].id for row in sorted(shuffled)})
    for row, line in lines.items():
        if line.kind in ("known", "named") and row not in shuffled:
            merge_row(merging, row, line)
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
            lines[row] = welcome(merging, row, line)


def _keep_secrets(merging: Merging) -> None:
    """Note the cells that have to be emptied. What there is to say of them is for the GM alone."""
    for row, line in merging.lines.items():
        shown = merging.stored.get(line.id)
        if shown is None and not (line.kind == "gone" and merging.tab.holds_secrets):
            continue
        for field in merging.layout.columns.keys() - (shown or ()):
            cell = merging.cell(row, column := merging.tab.by_field[field])
            if cell.entered is not None or cell.note:
                merging.secret.add((row, field))
            if cell.note:
                name = merging.cell(row, NAME).text
                problem = Problem(name, column.header, cell.note, _NOTE_TAKEN, secret=True)
                merging.tell((line.id, field, cell.note), problem)
    kept = [merging.notes.pop(spot) for spot in merging.secret if spot in merging.notes]
    merging.problems = [p._replace(secret=True) if p in kept else p for p in merging.problems]


def _spells_out_tags(merging: Merging) -> bool:
    """Whether someone has typed «(тайно, …)», which the cell will not keep."""
    return any(
        isinstance(value, str | tuple) and value != ours.get(field) and any_concealed(value)
        for record_id, ours in merging.stored.items()
        for field, value in merging.base.get(record_id, {}).items()
    )
