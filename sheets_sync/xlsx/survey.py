"""Every tab of a file from outside: an .xlsx workbook, or a .csv as one tab."""

import re
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import charset_normalizer
import clevercsv
import openpyxl
from openpyxl.utils import range_boundaries

from sheets_sync.tabs.grid import Grid, at, cells, from_rows
from sheets_sync.tabs.pages import MAX_COLUMNS, MAX_ROWS, MAX_TABS, Area, Page
from sheets_sync.xlsx.reading import (
    MAX_BYTES,
    MAX_UNPACKED_BYTES,
    TOO_BIG,
    BadWorkbook,
    grid_of,
    opening,
)

_ENCODINGS = ["utf_8", "cp1251", "utf_16"]
_SNIFFED = 20_000  # characters
_MOST_MERGES = 2000
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def workbook_pages(data: bytes) -> list[Page]:
    with opening():
        archive = ZipFile(BytesIO(data))
        unpacked = sum(part.file_size for part in archive.infolist())
        if len(data) > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
            raise BadWorkbook(TOO_BIG)
        book = openpyxl.load_workbook(BytesIO(data), read_only=True)
        if sum(tab.sheet_state == "visible" for tab in book.worksheets) > MAX_TABS:
            raise BadWorkbook(f"в нём больше {MAX_TABS} вкладок")
        pages = [_page(tab, archive) for tab in book.worksheets]
        if having := [page for page in pages if any(x.formula for _, _, x in cells(page.grid))]:
            # openpyxl gives either the formulas or their last results.
            calculated = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            for page in having:
                _add_results(page.grid, grid_of(calculated[page.title]))
        return pages


def _page(tab: Any, archive: ZipFile) -> Page:
    grid = grid_of(tab)
    # A streamed tab tells no merges, and a loaded one makes an object of each cell under them.
    found = islice(_MERGE.finditer(archive.read(tab._worksheet_path)), _MOST_MERGES)
    merges = tuple(_area(match[1].decode()) for match in found)
    return Page(tab.title, grid, merges, tab.sheet_state != "visible", MAX_ROWS - 1 in grid)


def _area(text: str) -> Area:
    left, top, right, bottom = (edge or 1 for edge in range_boundaries(text))
    return top - 1, left - 1, bottom, right


def _add_results(grid: Grid, results: Grid) -> None:
    for row, column, cell in cells(grid):
        if cell.formula:
            grid[row][column] = at(results, row, column)._replace(formula=cell.formula)


def csv_page(data: bytes) -> Page:
    if len(data) > MAX_BYTES:
        raise BadWorkbook(TOO_BIG)
    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    text = str(decoded or "")
    try:
        dialect = clevercsv.Sniffer().sniff(text[:_SNIFFED], delimiters=[",", ";", "\t"])
        lines = clevercsv.reader(StringIO(text, newline=""), dialect or "excel")
        rows = [row[:MAX_COLUMNS] for row in islice(lines, MAX_ROWS + 1)]
    except (clevercsv.Error, ValueError):
        decoded = None
    if decoded is None or "\0" in text:
        raise BadWorkbook("это не книга .xlsx и не таблица .csv в кодировке UTF-8 или Windows-1251")
    return Page("", from_rows(rows[:MAX_ROWS]), cut=len(rows) > MAX_ROWS)
