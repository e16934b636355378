"""Turning a tab on its side: what goes with the cells, and what cannot."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from sheets_sync.google.client import FORMATS, RUNS, Google, Json, sheet_of
from sheets_sync.google.survey import ListedTab
from sheets_sync.tabs.cards import Formatting, Losses, losses_of, turned_formula
from sheets_sync.tabs.grid import Sheet, Write

_PLAIN_WIDTH = 100


def losses(
    google: Google, spreadsheet: str, tabs: Iterable[ListedTab], turning: ListedTab
) -> Losses:
    """One read, of the formulas of all these tabs."""
    ranges = ["'{}'".format(tab.title.replace("'", "''")) for tab in tabs if tab.height]
    cells = "data/rowData/values(userEnteredValue/formulaValue,chipRuns)"
    fields = f"sheets(properties(sheetId,title),merges,basicFilter/range,{cells})"
    found, _ = google.fetch(spreadsheet, {"fields": fields, "ranges": ranges})
    sheets = {sheet.title: sheet for sheet in map(sheet_of, found["sheets"])}
    own = sheets[turning.title].given if turning.title in sheets else {}
    has: dict[Formatting, object] = {
        "merges": own.get("merges"),
        "filter": own.get("basicFilter"),
        "chips": any("chipRuns" in cell for cell in _turned_cells(own).values()),
    }
    return losses_of({title: sheet.grid for title, sheet in sheets.items()}, turning.title, has)


def strip(sheet: Sheet) -> Iterator[Json]:
    """Take off whatever belongs to a row or a column as such."""
    whole = {"sheetId": sheet.id}
    thawed = whole | {"gridProperties": {"frozenRowCount": 0, "frozenColumnCount": 0}}
    fields = "gridProperties(frozenRowCount,frozenColumnCount)"
    yield {"updateSheetProperties": {"properties": thawed, "fields": fields}}
    if "basicFilter" in sheet.given:
        yield {"clearBasicFilter": whole}
    yield {"unmergeCells": {"range": whole}}
    yield {"updateCells": {"range": whole, "fields": ",".join(FORMATS)}}
    for dimension, plain in (("ROWS", {}), ("COLUMNS", {"pixelSize": _PLAIN_WIDTH})):
        shown = {"hiddenByUser": False} | plain
        area = whole | {"dimension": dimension}
        change = {"range": area, "properties": shown, "fields": ",".join(shown)}
        yield {"updateDimensionProperties": change}


def carry_over(old: Sheet, new: Sheet, height: int, width: int) -> Iterator[Json]:
    """The formats of the cells that fill so much of the new tab, its colour rules, protections
    and named ranges."""
    cells = _turned_cells(old.given)

    def format_at(row: int, column: int) -> Json:
        cell = cells.get((row, column), {})
        return {part: _turned(cell[part]) for part in FORMATS if part in cell}

    rows = [{"values": [format_at(r, c) for c in range(width)]} for r in range(height)]
    start = {"sheetId": new.id, "rowIndex": 0, "columnIndex": 0}
    yield {"updateCells": {"start": start, "rows": rows, "fields": ",".join(FORMATS)}}
    for index, rule in enumerate(old.given.get("conditionalFormats", ())):
        moved = _turned(rule) | {"ranges": [_area(area, old, new) for area in rule["ranges"]]}
        yield {"updateConditionalFormatRule": {"sheetId": new.id, "index": index, "rule": moved}}
    for given in old.given.get("protectedRanges", ()):
        area = _area(given.get("range", {}), old, new)
        if len(area) > 1:  # one of the whole tab has nowhere to move
            moved = {"protectedRangeId": given["protectedRangeId"], "range": area}
            yield {"updateProtectedRange": {"protectedRange": moved, "fields": "range"}}
    for named in old.given.get("namedRanges", ()):
        moved = {"namedRangeId": named["namedRangeId"], "range": _area(named["range"], old, new)}
        yield {"updateNamedRange": {"namedRange": moved, "fields": "range"}}


def text_runs(old: Sheet, writes: Iterable[Write]) -> Iterator[Json]:
    """Formatting inside a text. A new value erases it, so it goes last, and with its text."""
    cells = _turned_cells(old.given)
    for row, column, _, new in writes:
        cell = cells.get((row, column), {})
        if RUNS in cell and isinstance(new.value, str) and not new.formula:
            given = {"userEnteredValue": {"stringValue": new.value}, RUNS: cell[RUNS]}
            start = {"sheetId": old.id, "rowIndex": row, "columnIndex": column}
            change = {"start": start, "rows": [{"values": [given]}], "fields": ",".join(given)}
            yield {"updateCells": change}


def _turned_cells(given: Mapping[str, Any]) -> dict[tuple[int, int], Json]:
    """As Google sent them, by the row and the column that they go to."""
    rows = enumerate(given.get("data", [{}])[0].get("rowData", ()))
    return {(c, r): cell for r, row in rows for c, cell in enumerate(row.get("values", ()))}


def _turned(part: Any) -> Any:
    """With the formulas of its conditions turned."""
    if isinstance(part, list):
        return [_turned(item) for item in part]
    if not isinstance(part, dict):
        return part
    if str(formula := part.get("userEnteredValue")).startswith("="):
        return part | {"userEnteredValue": turned_formula(str(formula))}
    return {name: _turned(item) for name, item in part.items()}


def _area(area: Json, old: Sheet, new: Sheet) -> Json:
    """A range that ran to the edge still does."""
    result = {"sheetId": new.id}
    for was, now, edge, size in (
        ("Row", "Column", old.height, new.width),
        ("Column", "Row", old.width, new.height),
    ):
        if start := area.get(f"start{was}Index"):
            result[f"start{now}Index"] = min(start, size - 1)
        if (end := area.get(f"end{was}Index", edge)) < min(edge, size):
            result[f"end{now}Index"] = end
    return result
