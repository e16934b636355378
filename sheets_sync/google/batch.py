"""Plans as requests of one `spreadsheets.batchUpdate`, which Google applies whole or not at all."""

from collections.abc import Iterator, Mapping, Sequence

from sheets_sync.google.client import Json
from sheets_sync.merge.state import Plan
from sheets_sync.tabs.columns import CHARACTERS, Tab
from sheets_sync.tabs.grid import Cell, Sheet, Write

SPARE_ROWS = 20
_CONTENT, _FORMAT, _NOTE = "userEnteredValue", "userEnteredFormat.numberFormat", "note"
_CHECKBOX = "dataValidation"


def fenced(tab: Tab, plan: Plan, sheets: Mapping[str, Sheet]) -> Iterator[Json]:
    """Replace the hidden copy, then write.

    Deleting the old copy by id, or taking its title where there was none, fails the second time.
    """
    live, copy = sheets.get(tab.title), sheets.get(tab.copy_title)
    if copy:
        yield {"deleteSheet": {"sheetId": copy.id}}
    if not live:
        live = Sheet(plan.sheet_id, {}, 2 * SPARE_ROWS, len(tab.columns) + 3)
        yield add_tab(tab.title, live, **({"index": 0} if tab is CHARACTERS else {}))
    if plan.plain:
        yield add_tab(tab.copy_title, Sheet(plan.token, {}, 1, 1), hidden=True)
    else:
        copying = {"sourceSheetId": live.id, "newSheetId": plan.token}
        place = {"newSheetName": tab.copy_title, "insertSheetIndex": max(len(sheets) - 1, 1)}
        yield {"duplicateSheet": copying | place}
        hidden = {"sheetId": plan.token, "hidden": True}
        yield {"updateSheetProperties": {"properties": hidden, "fields": "hidden"}}
    if plan.kind == "rewrite":
        yield {"updateCells": {"range": {"sheetId": live.id}, "fields": f"{_CONTENT},{_NOTE}"}}
    if plan.placement and plan.placement.inserts_header:
        row = plan.placement.header_row
        rows = {"sheetId": live.id, "dimension": "ROWS", "startIndex": row, "endIndex": row + 1}
        yield {"insertDimension": {"range": rows}}
    yield from cell_requests(live, plan.writes, checkboxes=plan.kind == "update")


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
    for dimension, needed, size, spare in (
        ("ROWS", max(w.row for w in writes) + 1, sheet.height, SPARE_ROWS),
        ("COLUMNS", max(w.column for w in writes) + 1, sheet.width, 0),
    ):
        if needed > size:
            more = {"dimension": dimension, "length": needed - size + spare}
            yield {"appendDimension": {"sheetId": sheet.id} | more}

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
