"""Plans as requests of one `spreadsheets.batchUpdate`, which Google applies whole or not at all."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf

from sheets_sync.google import batch_turn
from sheets_sync.google.addresses import free_title
from sheets_sync.google.client import Json
from sheets_sync.merge.state import Plan
from sheets_sync.tabs.grid import Cell, Sheet, Write
from sheets_sync.tabs.tab import Tab

SPARE_ROWS, SPARE_COLUMNS = 20, 3
_CONTENT, _FORMAT, _NOTE = "userEnteredValue", "userEnteredFormat.numberFormat", "note"
_CHECKBOX = "dataValidation"


def fenced(
    tab: Tab, plan: Plan, sheets: Mapping[str, Sheet], bare: bool = False, first: bool = False
) -> Iterator[Json]:
    """Replace the hidden copy, then write.

    Deleting the old copy by id, or taking its title where there was none, fails the second time.
    """
    live, copy = sheets.get(tab.title), sheets.get(tab.copy_title)
    if copy:
        yield from removal(copy, with_names=not bare)
    if not live:
        live = Sheet(plan.sheet_id, {}, 2 * SPARE_ROWS, len(tab.columns) + SPARE_COLUMNS)
        place = {"index": 0} if first else {}
        yield add_tab(free_title(tab.title, sheets), live, **place)
    if plan.plain:
        yield empty_copy(tab, plan.token)
    else:
        copying = {"sourceSheetId": live.id, "newSheetId": plan.token}
        naming = {"newSheetName": tab.copy_title, "insertSheetIndex": max(len(sheets) - 1, 1)}
        yield {"duplicateSheet": copying | naming}
        hidden = {"sheetId": plan.token, "hidden": True}
        yield {"updateSheetProperties": {"properties": hidden, "fields": "hidden"}}
    yield from _changes(plan, live, not (bare or has_table(live)))


def removal(sheet: Sheet, with_names: bool = True) -> Iterator[Json]:
    """A duplicate may get named ranges of its own, and each would outlive it as a «#REF!»."""
    for named in sheet.given.get("namedRanges", ()) if with_names else ():
        yield {"deleteNamedRange": {"namedRangeId": named["namedRangeId"]}}
    yield {"deleteSheet": {"sheetId": sheet.id}}


def empty_copy(tab: Tab, token: int) -> Json:
    """It holds only the token. A read takes one request only while all its tabs exist."""
    return add_tab(tab.copy_title, Sheet(token, {}, 1, 1), hidden=True)


def _changes(plan: Plan, live: Sheet, checkboxes: bool) -> Iterator[Json]:
    writes = plan.as_sent
    if plan.replaces_all:
        yield {"updateCells": {"range": {"sheetId": live.id}, "fields": f"{_CONTENT},{_NOTE}"}}
    was = live
    if plan.kind == "turn":
        height, width = _extent(writes)
        roomy = live._replace(height=max(live.height, height + 1), width=max(live.width, width + 1))
        yield from batch_turn.strip(live)
        yield from _growth(live, roomy.height, roomy.width)
        yield from batch_turn.carry_over(live, roomy, height, width)
        live = roomy
    if plan.placement and plan.placement.inserts_header:
        index, dimension = plan.placement.header_row, "COLUMNS" if plan.turned else "ROWS"
        area = {"dimension": dimension, "startIndex": index, "endIndex": index + 1}
        yield {"insertDimension": {"range": {"sheetId": live.id} | area}}
    yield from cell_requests(live, writes, checkboxes and plan.kind == "update")
    if plan.kind == "turn":
        yield from batch_turn.text_runs(was, writes)


def _extent(writes: Sequence[Write]) -> tuple[int, int]:
    return max(w.row for w in writes) + 1, max(w.column for w in writes) + 1


def _growth(sheet: Sheet, height: int, width: int) -> Iterator[Json]:
    for dimension, needed, size, spare in (
        ("ROWS", height, sheet.height, SPARE_ROWS),
        ("COLUMNS", width, sheet.width, SPARE_COLUMNS),
    ):
        if needed > size:
            more = {"dimension": dimension, "length": needed - size + spare}
            yield {"appendDimension": {"sheetId": sheet.id} | more}


def add_tab(title: str, sheet: Sheet, **properties: object) -> Json:
    size = {"rowCount": sheet.height, "columnCount": sheet.width}
    given = {"sheetId": sheet.id, "title": title, "gridProperties": size}
    return {"addSheet": {"properties": given | properties}}


def cell_requests(
    sheet: Sheet, writes: Sequence[Write], checkboxes: bool = False
) -> Iterator[Json]:
    """Grow the tab if need be, then one request for each run of neighbouring cells."""
    if not writes:
        return
    yield from _growth(sheet, *_extent(writes))

    runs: list[tuple[Write, str, list[Json]]] = []
    for write in sorted(writes, key=lambda w: (w.row, w.column)):
        fields, data = _cell_data(write, checkboxes)
        first, run_fields, values = runs[-1] if runs else (write, "", [])
        if (first.row, first.column + len(values), run_fields) == (write.row, write.column, fields):
            values.append(data)
        else:
            runs.append((write, fields, [data]))
    for first, fields, values in runs:
        start = {"sheetId": sheet.id, "rowIndex": first.row, "columnIndex": first.column}
        yield {"updateCells": {"start": start, "rows": [{"values": values}], "fields": fields}}


def _cell_data(write: Write, checkboxes: bool) -> tuple[str, Json]:
    old, new = write.old, write.new
    fields: list[str] = []
    data: Json = {}
    if write.sets_content:
        fields.append(_CONTENT)
        if new.entered is not None:
            data[_CONTENT] = _entered(new)
    if new.date_format != old.date_format:
        fields.append(_FORMAT)
        if new.date_format:
            pattern = {"type": "DATE", "pattern": new.date_format}
            data["userEnteredFormat"] = {"numberFormat": pattern}
    if new.note != old.note:
        fields.append(_NOTE)
        if new.note:
            data[_NOTE] = new.note
    # Row by row, not down the column, where a thousand empty boxes would be read on every pass.
    if checkboxes and isinstance(new.value, bool) != isinstance(old.value, bool):
        fields.append(_CHECKBOX)
        if isinstance(new.value, bool):
            data[_CHECKBOX] = {"condition": {"type": "BOOLEAN"}}
    return ",".join(fields), data


def _entered(cell: Cell) -> Json:
    """A typed value: Google stores `stringValue` unparsed, so chat text never becomes a formula."""
    if cell.formula:
        return {"formulaValue": cell.formula}
    if isinstance(cell.value, bool):
        return {"boolValue": cell.value}
    return {"stringValue" if isinstance(cell.value, str) else "numberValue": cell.value}


def locks(sheet: Sheet) -> list[Json]:
    """The ranges that are protected against the bot. One write there fails a whole batch."""
    found = sheet.given.get("protectedRanges", ())
    shut = (p for p in found if not p.get("requestingUserCanEdit") and not p.get("warningOnly"))
    return [protection.get("range", {}) for protection in shut]


def is_locked(sheet: Sheet, writes: Iterable[Write]) -> bool:
    def within(area: Json, axis: str, index: int) -> bool:
        return bool(area.get(f"start{axis}Index", 0) <= index < area.get(f"end{axis}Index", inf))

    areas = locks(sheet)
    return any(
        within(a, "Row", w.row) and within(a, "Column", w.column) for w in writes for a in areas
    )


def has_table(sheet: Sheet) -> bool:
    """«Преобразовать в таблицу» gives columns types, and they take no validation of ours."""
    return bool(sheet.given.get("tables"))
