"""Reading an .xlsx file, whichever program saved it last."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.datetime import to_excel
from openpyxl.workbook import Workbook
from openpyxl.worksheet._reader import WorkSheetParser

from rules.russian.text import fold
from sheets_sync.merge.layout import find_layout, holds_cards
from sheets_sync.tabs.cards import turned
from sheets_sync.tabs.columns import ID
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Cell, Grid, at, cells, was_typed_as_date
from sheets_sync.tabs.tab import Tab

MAX_BYTES = 2 * 2**20
MAX_UNPACKED_BYTES = 10 * 2**20
MAX_ROWS, MAX_COLUMNS = 2000, 200
TOO_BIG = f"он больше {MAX_BYTES >> 20} МБ (или {MAX_UNPACKED_BYTES >> 20} МБ без сжатия)"
_FEW_HEADERS = 4  # fewer of a tab's are no sign of it, unless they are all that it has

# A hidden tab is the one place that Excel, LibreOffice and Google all keep.
STAMP_TAB = "Привал (служебная)"
CARDS_MARK = "карточки"  # in its third row, for when the headers no longer tell


class BadWorkbook(Exception):
    """Its text is a Russian phrase with no capital and no full stop."""


@dataclass(frozen=True)
class Tabs:
    stamp: str  # names the state that the file was written from
    grids: dict[str, Grid]  # the editable tabs that it has, by our titles and as rows
    titles: dict[str, str] = field(default_factory=dict)  # what the file calls them
    cards: frozenset[str] = frozenset()  # those that lie on their side


def read_tabs(data: bytes) -> Tabs:
    """Read a file from outside. It is streamed, and refused if it is too big."""
    with opening():
        unpacked = sum(part.file_size for part in ZipFile(BytesIO(data)).infolist())
        if len(data) > MAX_BYTES or unpacked > MAX_UNPACKED_BYTES:
            raise BadWorkbook(TOO_BIG)
        return tabs_of(openpyxl.load_workbook(BytesIO(data), read_only=True), data)


def load(data: bytes) -> Workbook:
    """Open a file to change it."""
    with opening():
        return openpyxl.load_workbook(BytesIO(data), rich_text=True)


@contextmanager
def opening() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of Excel's features that openpyxl lacks
            yield
    except BadWorkbook:
        raise
    except Exception as error:  # a damaged file can fail anywhere in zipfile, XML or openpyxl
        raise BadWorkbook("это не книга .xlsx, либо она повреждена или закрыта паролем") from error


def find_tab(book: Workbook, title: str) -> Any:
    return next((tab for tab in book.worksheets if fold(tab.title) == fold(title)), None)


def tabs_of(book: Workbook, data: bytes) -> Tabs:
    marks = grid_of(find_tab(book, STAMP_TAB))
    stamp, was_cards = at(marks, 0, 0).text, at(marks, 2, 0).text == CARDS_MARK
    sheets = {tab.title: s for tab in TABS if (s := find_tab(book, tab.title)) is not None}
    if stamp and len(sheets) < len(TABS):
        sheets = _renamed(book) | sheets
    grids = {title: grid_of(sheet) for title, sheet in sheets.items()}
    formulas = [(t, r, c) for t, grid in grids.items() for r, c, x in cells(grid) if x.formula]
    if formulas:
        # openpyxl gives either the formulas or their last results.
        calculated = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        results = {title: grid_of(calculated[sheets[title].title]) for title in grids}
        for title, row, column in formulas:
            cell, result = grids[title][row][column], at(results[title], row, column)
            grids[title][row][column] = result._replace(formula=cell.formula, note=cell.note)
    cards = frozenset(
        tab.title
        for tab in TABS
        if tab.title in grids
        and holds_cards(tab, grids[tab.title], was_cards and tab is CHARACTERS)
    )
    upright = grids | {title: turned(grids[title]) for title in cards}
    return Tabs(stamp, upright, {title: sheet.title for title, sheet in sheets.items()}, cards)


def _renamed(book: Workbook) -> dict[str, Any]:
    """A file keeps no lasting id for a tab, so a renamed one of ours is known by its header."""
    titles = {fold(each.title) for each in TABS}
    alike: dict[str, list[Any]] = {}
    for sheet in book.worksheets:
        if fold(sheet.title) not in titles and (tab := _tab_like(grid_of(sheet))):
            alike.setdefault(tab.title, []).append(sheet)
    return {title: found[0] for title, found in alike.items() if len(found) == 1}


def _tab_like(grid: Grid) -> Tab | None:
    """The tab whose header, ID and all, this one has the most of."""
    layouts = ((tab, find_layout(tab, way)) for way in (grid, turned(grid)) for tab in TABS)
    found = [(len(x.columns), tab) for tab, x in layouts if x and ID.field in x.columns]
    count, tab = max(found, key=lambda pair: pair[0], default=(0, CHARACTERS))
    enough = max(len(tab.columns) // 2 + 1, min(len(tab.columns), _FEW_HEADERS))
    return tab if count >= enough else None


def grid_of(sheet: Any) -> Grid:
    grid: Grid = {}
    for given in () if sheet is None else _stored_cells(sheet):
        if given.column <= MAX_COLUMNS and (given.value is not None or _note(given)):
            grid.setdefault(given.row - 1, {})[given.column - 1] = _cell(given)
    return grid


def _stored_cells(sheet: Any) -> Iterator[Any]:
    """Only those that the file has. `iter_rows` makes up every blank one between them, and so
    takes as long over two cells in opposite corners as over a full tab."""
    book = sheet.parent
    if not book.read_only:
        yield from (cell for (row, _), cell in sorted(sheet._cells.items()) if row <= MAX_ROWS)
        return
    dates = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as source:
        for row, line in WorkSheetParser(
            source, sheet._shared_strings, book.data_only, *dates
        ).parse():
            if row > MAX_ROWS:
                return
            yield from (ReadOnlyCell(sheet, **cell) for cell in line if cell["value"] is not None)


def _note(given: Any) -> str:
    comment = getattr(given, "comment", None)
    return str(comment.text) if comment else ""


def _cell(given: Any) -> Cell:
    value, note = given.value, _note(given)
    if isinstance(value, CellRichText):
        value = str(value)
    if given.data_type == "f":
        if value in ("=TRUE()", "=FALSE()"):  # how LibreOffice saves a plain yes or no
            return Cell(value == "=TRUE()", note=note)
        return Cell(None, str(getattr(value, "text", value)), note=note)
    if isinstance(value, date | time | timedelta):
        serial, pattern = to_excel(value), given.number_format  # type: ignore[no-untyped-call]
        typed = _as_typed(value, pattern) if was_typed_as_date(serial) else ""
        return Cell(serial, "", False, typed, pattern, note)
    return Cell(value, broken=given.data_type == "e", note=note)


def _as_typed(value: date | time | timedelta, pattern: str) -> str:
    """A file keeps no trace of what was typed, only the date and which of its parts to show."""
    units = re.sub(r'\[.*?]|["\\]|;.*', "", pattern).lower()
    if not isinstance(value, date):
        return str(value)
    if "d" in units and "y" in units:
        return f"{value:%d.%m.%Y}"
    if "y" in units:
        return f"{value.month}/{value:%y}"
    if re.fullmatch(r"dd?\.mm?", units):
        return f"{value.day}.{value.month}"
    # The locale decides which comes first, but health is never above its maximum.
    return "/".join(map(str, sorted((value.day, value.month))))
