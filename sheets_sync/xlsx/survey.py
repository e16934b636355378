"""Every tab of a file from outside: an .xlsx workbook, or a .csv or .tsv as one tab."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring

from sheets_sync.tabs.grid import Cell, Grid, at, cells, from_rows
from sheets_sync.tabs.pages import MAX_COLUMNS, MAX_ROWS, MAX_TABS, Area, ByCell, SheetPage
from sheets_sync.xlsx.reading import (
    MAX_BYTES,
    MAX_UNPACKED_BYTES,
    TOO_BIG,
    BadWorkbook,
    grid_of,
    opening,
)

_ENCODINGS = ["utf_8", "cp1251", "utf_16"]
_SNIFFED = 3000  # characters; the time grows much faster than they do
_MOST_MERGES, _MOST_NOTES = 2000, 500
_STRIKE = re.compile(rb'<(?:\w+:)?strike(?! val="(?:0|false)")')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) ([^<>]*hidden="(?:1|true)"[^<>]*)>')
_INDEX = re.compile(rb'\b(?:r|min|max)="(\d{1,7})"')
# A filled cell that may lie past what is read.
_FAR = re.compile(rb'c r="((?:[C-Z][A-Z]|[A-Z]{3})\d{1,7}|[A-Z]{1,2}\d{4,7})"[^<>]*(?<!/)><(?!/)')
_STYLED = re.compile(rb'c r="([A-Z]{1,2}\d{1,4})"[^<>]* s="([1-9]\d*)"[^<>]*(?<!/)>')
_UNIT = re.compile(r'"[^"]*[^\W\d][^"]*"|%')
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')


def workbook_pages(data: bytes) -> list[SheetPage]:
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
        if any(_STRIKE.search(archive.read(name)) for name in archive.namelist()):
            styled = openpyxl.load_workbook(BytesIO(data), read_only=True, rich_text=True)
            pages = [p._replace(struck=_struck(styled[p.title])) for p in pages]
        return pages


def _page(tab: Any, archive: ZipFile) -> SheetPage:
    grid, xml = grid_of(tab), archive.read(tab._worksheet_path)
    # A streamed tab tells neither merges nor what is hidden, and a loaded one makes an object of
    # each cell under a merge.
    merges = tuple(_area(found[1].decode()) for found in islice(_MERGE.finditer(xml), _MOST_MERGES))
    hidden: dict[bytes, set[int]] = {b"row": set(), b"col": set()}
    for found in islice(_HIDDEN.finditer(xml), MAX_ROWS + MAX_COLUMNS):
        if edges := [int(index) for index in _INDEX.findall(found[2])]:
            hidden[found[1]].update(range(min(edges) - 1, min(max(edges), MAX_ROWS)))
    rows, columns = map(frozenset, hidden.values())
    for address, note in islice(_notes(tab, archive), _MOST_NOTES):
        row, column = (index - 1 for index in coordinate_to_tuple(address))
        if row < MAX_ROWS and column < MAX_COLUMNS:
            grid.setdefault(row, {})[column] = at(grid, row, column)._replace(note=note)
    places = (coordinate_to_tuple(found[1].decode()) for found in _FAR.finditer(xml))
    cut = any(row > MAX_ROWS or column > MAX_COLUMNS for row, column in places)
    is_hidden = tab.sheet_state != "visible"
    return SheetPage(
        tab.title, grid, merges, is_hidden, cut, {}, rows, columns, *_styled(tab, xml, grid)
    )


def _styled(tab: Any, xml: bytes, grid: Grid) -> tuple[ByCell, ByCell]:
    """Numbers as their formats show them, and colours."""
    shown, colours = (defaultdict[int, dict[int, str]](dict) for _ in range(2))
    style = cache(partial(_style, tab))
    for found in _STYLED.finditer(xml):
        unit, colour = style(int(found[2]))
        row, column = (index - 1 for index in coordinate_to_tuple(found[1].decode()))
        cell = at(grid, row, column)
        if unit and isinstance(cell.value, int | float) and not cell.date_format:
            number = Cell(cell.value * 100) if unit == "%" else cell
            shown[row][column] = f"{number.text} {unit}"
        if colour and not cell.blank:
            colours[row][column] = colour
    return dict(shown), dict(colours)


def _style(tab: Any, number: int) -> tuple[str, str]:
    """The unit that it adds to a number, and its colours unless they are black on white."""
    styled: Any = ReadOnlyCell(tab, 1, 1, None, style_id=number)
    unit = _UNIT.search(styled.number_format)
    fill = styled.fill.fgColor.value if getattr(styled.fill, "patternType", None) else None
    font = styled.font.color.value if styled.font.color else None
    is_plain = fill in (None, 0, "FFFFFFFF", "00FFFFFF") and font in (
        None,
        1,
        "FF000000",
        "00000000",
    )
    return unit[0].strip('" ') if unit else "", "" if is_plain else f"{fill} {font}"


def _notes(tab: Any, archive: ZipFile) -> Iterator[tuple[str, str]]:
    """A streamed tab has none."""
    path = get_rels_path(tab._worksheet_path)  # type: ignore[no-untyped-call]
    if path in archive.namelist():
        for part in get_dependents(archive, path).find(COMMENTS_NS):
            tree: Any = fromstring(archive.read(part.target))
            sheet: Any = CommentSheet.from_tree(tree)
            yield from ((address, comment.text) for address, comment in sheet.comments)


def _struck(tab: Any) -> dict[int, dict[int, str]]:
    """A streamed tab drops the formatting of text that is stored in it, so its parser is asked."""
    book, struck = tab.parent, dict[int, dict[int, str]]()
    with tab._get_source() as source:
        lines = WorkSheetParser(source, tab._shared_strings, rich_text=True).parse()
        for cell in (cell for _, line in islice(lines, MAX_ROWS) for cell in line):
            font = book._fonts[book._cell_styles[cell["style_id"]].fontId]
            parts = cell["value"] if isinstance(cell["value"], CellRichText) else [""]
            kept = [str(part) for part in parts if not getattr(part, "font", font).strike]
            if cell["value"] is not None and len(kept) < len(parts):
                struck.setdefault(cell["row"] - 1, {})[cell["column"] - 1] = "".join(kept).strip()
    return struck


def _area(text: str) -> Area:
    left, top, right, bottom = (edge or 1 for edge in range_boundaries(text))
    return top - 1, left - 1, bottom, right


def _add_results(grid: Grid, results: Grid) -> None:
    for row, column, cell in cells(grid):
        if cell.formula:
            grid[row][column] = at(results, row, column)._replace(
                formula=cell.formula, note=cell.note
            )


def csv_page(data: bytes, title: str) -> SheetPage:
    # Few chats ever send one, and these take long to load.
    import charset_normalizer
    import clevercsv

    if len(data) > MAX_BYTES:
        raise BadWorkbook(TOO_BIG)
    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    text = str(decoded or "")
    try:
        dialect = clevercsv.Sniffer().sniff(text[:_SNIFFED], delimiters=[",", ";", "\t"])
        # Only the delimiter varies: every spreadsheet quotes alike.
        lines = csv.reader(
            StringIO(text, newline=""), delimiter=(dialect and dialect.delimiter) or ";"
        )
        rows = list(islice(lines, MAX_ROWS + 1))
    except (clevercsv.Error, csv.Error, ValueError):
        decoded = None
    if decoded is None or "\0" in text:
        raise BadWorkbook("это не книга .xlsx и не таблица .csv в кодировке UTF-8 или Windows-1251")
    cut = len(rows) > MAX_ROWS or any(any(row[MAX_COLUMNS:]) for row in rows)
    return SheetPage(title, from_rows(row[:MAX_COLUMNS] for row in rows[:MAX_ROWS]), cut=cut)
