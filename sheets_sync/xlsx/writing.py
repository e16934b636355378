"""Changing an openpyxl workbook: applying plans, and turning a tab on its side."""

from collections.abc import Iterable
from copy import copy
from io import BytesIO
from math import ceil
from typing import Any

from openpyxl.comments import Comment
from openpyxl.utils import quote_sheetname
from openpyxl.workbook import Workbook

from sheets_sync.merge.state import Placement, Plan
from sheets_sync.tabs import read_only, style
from sheets_sync.tabs.cards import Formatting, Losses, losses_of, turned_formula
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Write, at
from sheets_sync.tabs.tab import Tab
from sheets_sync.xlsx import dressing
from sheets_sync.xlsx.reading import CARDS_MARK, STAMP_TAB, find_tab, grid_of, tabs_of


def blank_workbook() -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    dressing.set_default_font(book)
    return book


def to_bytes(book: Workbook, stamp: str, cards: bool = False) -> bytes:
    for cell in (cell for sheet in book.worksheets for cell in filled_cells(sheet) if cell.comment):
        # openpyxl forgets a comment's size when it loads a file.
        cell.comment.width = 300
        cell.comment.height = min(40 + 20 * ceil(len(cell.comment.text) / 36), 600)
    sheet = tab_titled(book, STAMP_TAB)
    sheet.sheet_state = "hidden"
    sheet["A1"], sheet["A2"] = stamp, "По этой метке Привал узнаёт, что изменилось в файле."
    sheet["A3"] = CARDS_MARK if cards else None
    book.save(file := BytesIO())
    return file.getvalue()


def apply_plan(book: Workbook, tab: Tab, plan: Plan, title: str = "") -> None:
    """`title` is what the file calls the tab, if people have renamed it."""
    sheet, placement = tab_titled(book, title or tab.title), plan.placement
    assert placement
    if placement.inserts_header:
        (sheet.insert_cols if plan.turned else sheet.insert_rows)(placement.header_row + 1)
    _write(sheet, plan.as_sent)
    dressing.dress_tab(sheet, tab, placement, plan.added, plan.turned)


def apply_view(book: Workbook, view: read_only.ReadOnlyTab) -> bool:
    """Whether anything had to be written."""
    sheet = find_tab(book, view.title) or _renamed(book, view) or book.create_sheet(view.title)
    if not read_only.is_ours(grid := grid_of(sheet)):
        return False
    _write(sheet, writes := read_only.plan_view(view, grid))
    dressing.dress_view(sheet, view, grid, {write.row for write in writes})
    return bool(writes)


def _renamed(book: Workbook, view: read_only.ReadOnlyTab) -> Any:
    def is_it(sheet: Any) -> bool:
        grid = grid_of(sheet)
        marks = at(grid, 0, 0).value, at(grid, read_only.HEADER_ROW, 1).value
        return marks == (read_only.BANNER, view.rows[0][1])

    return next(filter(is_it, book.worksheets), None)


def tab_titled(book: Workbook, title: str) -> Any:
    return find_tab(book, title) or book.create_sheet(title)


def filled_cells(sheet: Any) -> list[Any]:
    """Those that hold something. `iter_rows` would make every cell up to the farthest one."""
    return [cell for cell in sheet._cells.values() if cell.value is not None or cell.comment]


def _write(sheet: Any, writes: Iterable[Write]) -> None:
    for write in writes:
        cell, old, new = sheet.cell(write.row + 1, write.column + 1), write.old, write.new
        if covering := next((m for m in sheet.merged_cells if cell.coordinate in m), None):
            sheet.unmerge_cells(covering.coord)
            cell = sheet[cell.coordinate]
        if write.sets_content:
            if cell.is_date:
                cell.number_format = "General"
            cell.value = new.value
            if isinstance(new.value, str):
                cell.data_type = "s"  # openpyxl would take «=1+1» for a formula
                cell.quotePrefix = new.value.startswith(("=", "+", "-", "@"))
        if new.note != old.note:
            cell.comment = Comment(new.note, dressing.AUTHOR) if new.note else None


def losses(book: Workbook, data: bytes) -> Losses:
    """What turning «Персонажи» would cost people."""
    if not (title := tabs_of(book, data).titles.get(CHARACTERS.title)):
        return Losses()
    sheet: Any = book[title]
    colours = (rule for area in sheet.conditional_formatting for rule in area.rules)
    checks = sheet.data_validations.dataValidation
    has: dict[Formatting, object] = {
        "merges": sheet.merged_cells.ranges,
        "filter": sheet.auto_filter.ref,
        "rules": any(not style.is_health_colour(" ".join(rule.formula)) for rule in colours)
        or not all(map(dressing.is_our_validation, checks)),
    }
    return losses_of({each.title: grid_of(each) for each in book.worksheets}, title, has)


def turn(book: Workbook, tab: Tab, placement: Placement, cards: bool, title: str = "") -> None:
    """Replace the tab with one that lies the other way. Cells keep their looks, notes and names."""
    old = tab_titled(book, title or tab.title)
    new = book.create_sheet(index=book.index(old))
    for was in filled_cells(old):
        cell = new.cell(was.column, was.row)
        formula = was.data_type == "f" and isinstance(was.value, str)
        cell.value = turned_formula(was.value) if formula else was.value
        cell.data_type = was.data_type
        for part in ("font", "fill", "border", "alignment", "number_format", "quotePrefix"):
            setattr(cell, part, copy(getattr(was, part)))
        cell.comment, cell.hyperlink = copy(was.comment), copy(was.hyperlink)
    new.defined_names.update(old.defined_names)
    for named in (*book.defined_names.values(), *new.defined_names.values()):
        title, _, area = named.attr_text.rpartition("!")
        if title in (old.title, quote_sheetname(old.title)):
            named.attr_text = f"{title}!{turned_formula(area)}"
    book.remove(old)
    new.title = old.title
    dressing.dress_tab(new, tab, placement, list(placement.columns), cards)
