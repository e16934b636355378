"""The three-way merge of one look at a tab into the campaign."""

import re

from rules.model.secrets import any_concealed
from sheets_sync.merge import sorts
from sheets_sync.merge.known_rows import NO_BASE as NO_BASE
from sheets_sync.merge.known_rows import merge_row, mind_the_maximum
from sheets_sync.merge.layout import place
from sheets_sync.merge.merging import Merging, Problem, Source, stored_rows
from sheets_sync.merge.new_rows import MAX_OTHER_ROWS, is_peoples_own, welcome
from sheets_sync.merge.state import Formula, Memory, RowOwner
from sheets_sync.tabs.cells import is_silent
from sheets_sync.tabs.columns import NAME
from sheets_sync.tabs.grid import Grid, at
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab

RENAMED = "заголовок переименован, читаю его по-прежнему"
_DOUBLED_ROW = "запись повторяется; удалите лишнюю или смените имя"
_DOUBLED_HEADER = "таких заголовков два, и я не читаю ни один; удалите или переименуйте лишний"
_NOTE_TAKEN = "это примечание я убрал из таблицы вместе с ячейкой"
_GONE = "этой записи на вкладке уже нет, и правку я не принял"
# In passes running. A person who edits what a formula refers to pauses sooner than that.
MOST_CHANGES = 5
RESTLESS = "формула меняется после каждой моей записи, и я заменил её значением"

_RANDOM = re.compile(r"\b(RAND|RANDBETWEEN|RANDARRAY|СЛЧИС|СЛУЧМЕЖДУ)\(", re.IGNORECASE)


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
    _watch_formulas(merging)
    _miss_deleted(merging)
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
            _bid_farewell(merging, row, line.id)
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


def _bid_farewell(merging: Merging, row: int, record_id: str) -> None:
    """Its record has left the view and the row will be cleared, so tell what was typed there."""
    base = merging.base[record_id] = merging.memory.base.get(record_id, {})
    for column in merging.columns if base or not merging.tab.holds_secrets else ():
        cell = merging.cell(row, column)
        if not cell.blank and not merging.holds(row, column, base.get(column.field)):
            merging.report(row, record_id, column, _GONE)


def _miss_deleted(merging: Merging) -> None:
    """Whoever deletes a row means to be rid of its record, and has to learn how."""
    memory, stored = merging.memory, merging.stored
    present = {line.id for line in merging.lines.values()}
    if memory.doubtful or NAME.field not in merging.layout.columns:
        return
    missing = [i for i in memory.base if i in stored and i not in present]
    if names := [str(stored[record_id][NAME.field]) for record_id in missing]:
        reason = f"удаление строки ничего не стирает из игры. {merging.tab.how_to_remove}"
        merging.problems.append(Problem(", ".join(names), "", "", reason.format(names[0])))


def _watch_formulas(merging: Merging) -> None:
    """A restless formula counts one last time. Then it is hushed until a write has replaced it.

    Google recalculates on every write, and every edit leads to a write, so taking each result of
    «=RANDBETWEEN(3;18)» as an edit would go on for ever.
    """
    before, merging.memory.formulas = merging.memory.formulas, {}
    columns = [column for column in merging.columns if column.editable]
    for row, line in merging.lines.items():
        for column in columns if line.kind in ("known", "born") else ():
            if not (cell := merging.cell(row, column)).formula:
                continue
            seen = before.get(line.id, {}).get(column.field)
            if not seen or seen.text != cell.formula:
                seen = Formula(cell.formula, "", 0)
            # The hidden copy calculates its formulas anew, and no person has seen those results.
            if seen.changes >= MOST_CHANGES or (merging.source == "copy" and seen.result):
                merging.hushed.add((row, column.field))
            elif not is_silent(cell):
                has_changed = merging.source != "file" and cell.text != seen.result
                changes = seen.changes + 1 if has_changed else 0
                random = _RANDOM.search(cell.formula)
                seen = Formula(cell.formula, cell.text, MOST_CHANGES if random else changes)
            merging.memory.formulas.setdefault(line.id, {})[column.field] = seen
            if seen.changes >= MOST_CHANGES:
                merging.restless.add((row, column.field))
                problem = Problem(merging.cell(row, NAME).text, column.header, "", RESTLESS)
                merging.tell((line.id, column.field, cell.formula), problem)
                merging.notes[row, column.field] = problem._replace(header="")
