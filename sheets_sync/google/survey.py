"""A first look at a spreadsheet: all its tabs in two requests, however many there are."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from gspread.urls import SPREADSHEET_URL
from openpyxl.utils import get_column_letter

from sheets_sync.google.client import CELL_FIELDS, Google, Json, sheet_of
from sheets_sync.tabs.grid import at
from sheets_sync.tabs.pages import MAX_COLUMNS, MAX_ROWS, Area, SheetPage

# Of all tabs together, blank cells too: how many are filled is not known until they are read.
MAX_CELLS = 1_200_000

_PROPERTIES = "properties(sheetId,title,hidden,sheetType,gridProperties(rowCount,columnCount))"
_STYLE = (
    "userEnteredFormat/backgroundColor,userEnteredFormat/textFormat(strikethrough,foregroundColor),"
    "textFormatRuns(startIndex,format/strikethrough)"
)
_USUAL_COLOURS: tuple[Json, Json] = ({"red": 1, "green": 1, "blue": 1}, {})  # black on white
_UNIT = re.compile(r"[^\W\d]|%")
_HIDING = "rowMetadata(hiddenByUser,hiddenByFilter),columnMetadata/hiddenByUser"
_EDGES = ("startRowIndex", "startColumnIndex", "endRowIndex", "endColumnIndex")


class ListedTab(NamedTuple):
    id: int
    title: str
    hidden: bool
    height: int
    width: int


def list_pages(google: Google, spreadsheet: str) -> tuple[str, list[ListedTab]]:
    """The spreadsheet's title and its tabs."""
    found, _ = google.fetch(spreadsheet, {"fields": f"properties/title,sheets({_PROPERTIES})"})
    listed = []
    for tab in (sheet["properties"] for sheet in found["sheets"]):
        size = tab.get("gridProperties", {}) if tab.get("sheetType", "GRID") == "GRID" else {}
        height, width = size.get("rowCount", 0), size.get("columnCount", 0)
        listed.append(
            ListedTab(tab.get("sheetId", 0), tab["title"], tab.get("hidden", False), height, width)
        )
    return found["properties"]["title"], listed


def read_pages(google: Google, spreadsheet: str, tabs: Sequence[ListedTab]) -> list[SheetPage]:
    """A tab that holds only a chart has no cells, and is passed over."""
    sizes = {t.title: (t.height, min(t.width, MAX_COLUMNS)) for t in tabs if t.height and t.width}
    if not sizes:
        return []
    rows = MAX_ROWS
    while sum(min(height, rows) * width for height, width in sizes.values()) > MAX_CELLS:
        rows -= 50
    ranges = [
        "'{}'!A1:{}{}".format(title.replace("'", "''"), get_column_letter(width), min(height, rows))
        for title, (height, width) in sizes.items()
    ]
    data = f"rowData/values({CELL_FIELDS},{_STYLE}),{_HIDING}"
    fields = f"sheets({_PROPERTIES},merges,data({data}))"
    params: Json = {"fields": fields, "ranges": ranges, "prettyPrint": "false"}

    def converted(each: Json) -> Json | SheetPage:
        return _page(each, rows) if "properties" in each and "sheets" not in each else each

    with google._client() as client:
        response = client.request("get", SPREADSHEET_URL % spreadsheet, params=params)
        # The parser lets no other thread run until it ends, unless it has Python to call. And the
        # JSON of all tabs at once would take long to search for garbage, and to free.
        return list(response.json(object_hook=converted)["sheets"])


def _page(tab: Mapping[str, Any], rows: int) -> SheetPage:
    sheet, properties = sheet_of(tab), tab["properties"]
    merges = tuple(map(_area, tab.get("merges", ())))
    edge = [*sheet.grid.get(rows - 1, {}).values()] if sheet.height > rows else []
    if sheet.width > MAX_COLUMNS:
        edge += (at(sheet.grid, row, MAX_COLUMNS - 1) for row in sheet.grid)
    cut = not all(cell.blank for cell in edge)
    data = tab.get("data", [{}])[0]
    struck, shown, colours = (defaultdict[int, dict[int, str]](dict) for _ in range(3))
    for r, row in enumerate(data.get("rowData", ())):
        for c, given in enumerate(row.get("values", ())):
            if "userEnteredFormat" not in given and "textFormatRuns" not in given:
                continue
            cell, text = at(sheet.grid, r, c), given.get("formattedValue", "")
            if (rest := _unstruck(given)) is not None:
                struck[r][c] = rest
            if type(cell.value) in (int, float) and not cell.date_format and _UNIT.search(text):
                shown[r][c] = text
            if text and (colour := _colour(given.get("userEnteredFormat", {}))):
                colours[r][c] = colour
    hidden_rows, hidden_columns = (
        frozenset(index for index, line in enumerate(data.get(axis, ())) if any(line.values()))
        for axis in ("rowMetadata", "columnMetadata")
    )
    title, hidden = properties["title"], properties.get("hidden", False)
    marks = dict(struck), hidden_rows, hidden_columns, dict(shown), dict(colours)
    return SheetPage(title, sheet.grid, merges, hidden, cut, *marks)


def _colour(style: Mapping[str, Any]) -> str:
    fill, font = _USUAL_COLOURS
    both = (
        style.get("backgroundColor", fill),
        style.get("textFormat", {}).get("foregroundColor", font),
    )
    return "" if both == _USUAL_COLOURS else repr(both)


def _unstruck(given: Mapping[str, Any]) -> str | None:
    """What is left of a cell's text; None if none of it is struck out."""
    whole = given.get("userEnteredFormat", {}).get("textFormat", {}).get("strikethrough", False)
    runs = {0: whole} | {
        run.get("startIndex", 0): run.get("format", {}).get("strikethrough", whole)
        for run in given.get("textFormatRuns", ())
    }
    if not any(runs.values()):
        return None
    units = given.get("formattedValue", "").encode("utf-16-le")  # what Google counts in
    spans = pairwise([*runs, len(units)])
    kept = b"".join(units[2 * start : 2 * end] for start, end in spans if not runs[start])
    return kept.decode("utf-16-le", "ignore").strip()


def _area(merge: Mapping[str, int]) -> Area:
    top, left, bottom, right = (merge.get(edge, 0) for edge in _EDGES)
    return top, left, bottom, right


def renaming(tab: ListedTab, title: str) -> Json:
    properties = {"sheetId": tab.id, "title": title}
    return {"updateSheetProperties": {"properties": properties, "fields": "title"}}
