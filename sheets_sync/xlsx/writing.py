"""Applying plans to an openpyxl workbook, and its styling."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from math import ceil
from textwrap import wrap
from typing import Any

from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.workbook import Workbook
from openpyxl.worksheet.datavalidation import DataValidation

from sheets_sync.merge.state import Plan
from sheets_sync.tabs import style, views
from sheets_sync.tabs.columns import HEALTH, MAX_HEALTH, NAME, TABS, Column, Kind, Tab
from sheets_sync.tabs.grid import Write, cells
from sheets_sync.xlsx.reading import MAX_ROWS, STAMP_TAB, find_tab, grid_of

_FONT: dict[str, Any] = {"name": "Arial", "size": 10}
_HEADER_HEIGHT, _LINE_HEIGHT, _MOST_LINES = 30, 13, 30
_AUTHOR = "Привал"
_YES_OR_NO = '"да";"да";"нет"'


def blank_workbook() -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    return book


def to_bytes(book: Workbook, stamp: str) -> bytes:
    for tab in filter(None, (find_tab(book, tab.title) for tab in TABS)):
        for row, column, cell in cells(grid_of(tab)):
            if cell.note:  # openpyxl forgets a comment's size when it loads a file
                comment = tab.cell(row + 1, column + 1).comment
                comment.width, comment.height = 300, 40 + 20 * ceil(len(cell.note) / 36)
    sheet = _tab(book, STAMP_TAB)
    sheet.sheet_state = "hidden"
    sheet["A1"], sheet["A2"] = stamp, "По этой метке Привал узнаёт, что изменилось в файле."
    book.save(file := BytesIO())
    return file.getvalue()


def apply_plan(book: Workbook, tab: Tab, plan: Plan) -> None:
    sheet, placement = _tab(book, tab.title), plan.placement
    assert placement
    top, columns = placement.header_row, placement.columns
    if placement.inserts_header:
        sheet.insert_rows(top + 1)
    _write(sheet, plan.writes)
    for field in plan.added:
        column, header = tab.by_field[field], sheet.cell(top + 1, columns[field] + 1)
        _dress_header(header, column.editable, "center")
        header.comment = Comment(column.hint, _AUTHOR)
        if not placement.restores_header:
            _dress_column(sheet, column, header.column_letter, top)
    for row, line in placement.lines.items():
        for field in columns if line.kind == "absent" else plan.added:
            _dress_cell(sheet.cell(row + 1, columns[field] + 1), tab.by_field[field])
        _fit_row(sheet, row, {columns[c.field]: c.width for c in tab.columns if c.field in columns})

    if NAME.field in plan.added:
        sheet.row_dimensions[top + 1].height = _HEADER_HEIGHT
        if top < style.MOST_FROZEN:
            sheet.freeze_panes = sheet.cell(top + 2, 1 if columns[NAME.field] else 2)
    if {HEALTH.field, MAX_HEALTH.field} & set(plan.added) and not placement.restores_header:
        for formula, fill in style.health_colours(columns, top + 1):
            rule = FormulaRule(formula=[formula], fill=PatternFill(bgColor=fill), stopIfTrue=True)  # type: ignore[no-untyped-call]
            area = _below(get_column_letter(columns[HEALTH.field] + 1), top)
            sheet.conditional_formatting.add(area, rule)


def apply_view(book: Workbook, view: views.View) -> bool:
    """Whether anything had to be written."""
    sheet = _tab(book, view.title)
    grid = grid_of(sheet)
    writes = views.plan_view(view, grid) if views.is_ours(grid) else []
    _write(sheet, writes)
    for write in (w for w in writes if w.old.value is None and w.row > views.HEADER_ROW):
        cell = sheet.cell(write.row + 1, write.column + 1)
        cell.font, cell.alignment = Font(**_FONT), Alignment("left", "top", wrap_text=True)
    for row in {write.row for write in writes if write.row > views.HEADER_ROW}:
        sheet.row_dimensions[row + 1].height = None
        _fit_row(sheet, row, dict(enumerate(view.widths)))
    if views.is_blank(grid):
        sheet["A1"].font = Font(italic=True, color=style.MUTED_INK, **_FONT)
        sheet.freeze_panes = sheet.cell(views.HEADER_ROW + 2, 1)
        for index, letters in enumerate(view.widths, 1):
            sheet.column_dimensions[get_column_letter(index)].width = letters + 1
            _dress_header(sheet.cell(views.HEADER_ROW + 1, index), True, "left")
    return bool(writes)


def _tab(book: Workbook, title: str) -> Any:
    found = find_tab(book, title)
    return book.create_sheet(title) if found is None else found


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
            cell.comment = Comment(new.note, _AUTHOR) if new.note else None


def _fit_row(sheet: Any, row: int, widths: Mapping[int, int]) -> None:
    """LibreOffice and phones' previews do not make room for wrapped text by themselves."""
    texts = ((str(sheet.cell(row + 1, c + 1).value or ""), width) for c, width in widths.items())
    lines = max(sum(len(wrap(line, w)) or 1 for line in text.split("\n")) for text, w in texts)
    height = min(lines, _MOST_LINES) * _LINE_HEIGHT + 4
    if lines > 1 and height > (sheet.row_dimensions[row + 1].height or 0):
        sheet.row_dimensions[row + 1].height = height


def _dress_header(cell: Any, editable: bool, side: Any) -> None:
    fill = style.HEADER_FILL if editable else style.BOT_HEADER_FILL
    cell.fill = PatternFill("solid", fgColor=fill)
    cell.font = Font(bold=True, color=style.HEADER_INK, **_FONT)
    cell.alignment = Alignment(side, "center", wrap_text=True)


def _dress_column(sheet: Any, column: Column, letter: str, top: int) -> None:
    sheet.column_dimensions[letter].width = column.width + 1
    _dress_cell(sheet.column_dimensions[letter], column)
    if column.kind is Kind.CHECKBOX:
        choice = DataValidation("list", '"да,нет"')
        choice.add(_below(letter, top))
        sheet.add_data_validation(choice)
    if not column.editable:
        warning = DataValidation("custom", "FALSE", errorStyle="warning", showErrorMessage=True)
        warning.error = style.BOT_WARNING
        warning.add(_below(letter, top))
        sheet.add_data_validation(warning)


def _dress_cell(cell: Any, column: Column) -> None:
    look = style.look_of(column)
    cell.alignment = Alignment("center" if look.centred else "left", "center", wrap_text=True)
    cell.font = Font(bold=look.bold, color=style.BOT_INK if look.shaded else None, **_FONT)
    if column.kind is Kind.CHECKBOX:
        cell.number_format = _YES_OR_NO
    if look.shaded:
        cell.fill = PatternFill("solid", fgColor=style.BOT_FILL)


def _below(letter: str, top: int) -> str:
    return f"{letter}{top + 2}:{letter}{MAX_ROWS}"
