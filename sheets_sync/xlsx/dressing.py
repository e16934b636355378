"""How a workbook's tabs wanted."""

from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from functools import partial
from textwrap import wrap
from typing import Any

from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet.datavalidation import DataValidation

from sheets_sync.merge.state import Placement
from sheets_sync.tabs import read_only, style
from sheets_sync.tabs.cards import turned_formula
from sheets_sync.tabs.columns import HEALTH, MAX_HEALTH, NAME, CellKind, Column
from sheets_sync.tabs.grid import Grid
from sheets_sync.tabs.tab import Tab
from sheets_sync.xlsx.reading import MAX_COLUMNS, MAX_ROWS

AUTHOR = "Привал"
_FONT: dict[str, Any] = {"name": "Arial", "size": 10}
_HEADER_HEIGHT, _LINE_HEIGHT, _MOST_LINES = 30, 13, 30
_YES_OR_NO = '"да";"да";"нет"'
_CHOICE = '"да,нет"'
_SPARE_CARDS = 3


def set_default_font(book: Any) -> None:
    """Widths are counted in its digits, and where Calibri is missing a wider font stands in."""
    book._fonts = IndexedList([font := Font(**_FONT)])
    book._named_styles["Normal"].font = font


def dress_tab(
    sheet: Any, tab: Tab, placement: Placement, made: Collection[str], cards: bool
) -> None:
    """Style the columns that are `made`, and the rows that the placement lists."""
    top, columns = placement.header_row, placement.columns

    def cell(row: int, field: str) -> Any:
        spot = row + 1, columns[field] + 1
        return sheet.cell(*(spot[::-1] if cards else spot))

    for field in made:
        column, header = tab.by_field[field], cell(top, field)
        _dress_header(header, column.editable, "left" if cards else "center")
        header.comment = header.comment or Comment(column.hint, AUTHOR)
        if not placement.restores_header:
            line = sheet.row_dimensions[header.row] if cards else _column(sheet, columns[field])
            _dress_cell(line, column, cards)
            _validate(sheet, column, _body(columns[field], top, cards))
            if not cards:
                line.width = column.width + 1
            if len(made) == len(columns) and style.folds(column):
                line.outlineLevel, line.hidden = 1, True
    for field in columns:
        rows = (r for r, line in placement.lines.items() if line.kind == "absent" or field in made)
        dress = partial(_dress_cell, column=tab.by_field[field], cards=cards)
        _dress_all((cell(row, field) for row in rows), dress)
    if cards:
        _fit_cards(sheet, placement, whole=NAME.field in made)
    for row in () if cards else placement.lines:
        _fit_row(sheet, row, {columns[c.field]: c.width for c in tab.columns if c.field in columns})

    if NAME.field in made:
        if not cards:
            sheet.row_dimensions[top + 1].height = _HEADER_HEIGHT
        down, across = style.frozen(top, columns, cards)
        sheet.freeze_panes = f"{get_column_letter(across + 1)}{down + 1}"
    if {HEALTH.field, MAX_HEALTH.field} & set(made) and not placement.restores_header:
        for formula, fill in style.health_colours(columns, top + 1, cards):
            rule = FormulaRule(formula=[formula], fill=PatternFill(bgColor=fill), stopIfTrue=True)  # type: ignore[no-untyped-call]
            sheet.conditional_formatting.add(_body(columns[HEALTH.field], top, cards), rule)


def dress_view(
    sheet: Any, view: read_only.ReadOnlyTab, was: Grid, written: Collection[int]
) -> None:
    top, widths = read_only.HEADER_ROW, dict(enumerate(view.widths))
    rows = [row for row in written if row > top]
    _dress_all((sheet.cell(row + 1, index + 1) for row in rows for index in widths), _dress_text)
    for row in rows:
        sheet.row_dimensions[row + 1].height = None
        _fit_row(sheet, row, widths)
    if read_only.is_undressed(was):
        small: dict[str, Any] = _FONT | {"size": style.BANNER_SIZE}
        sheet["A1"].font = Font(italic=True, color=style.MUTED_INK, **small)
        sheet.freeze_panes = f"A{top + 2}"
        for index in range(read_only.width_of(view, was)):
            header = sheet.cell(top + 1, index + 1)
            header.style = "Normal"
            if index in widths:
                _column(sheet, index).width = widths[index] + 1
                _dress_header(header, True, "left")


def _column(sheet: Any, index: int) -> Any:
    """Programs save equal neighbours as one range, and Excel takes no overlap with it."""
    number, dimensions = index + 1, sheet.column_dimensions
    for group in [each for each in dimensions.values() if (each.min or 0) < (each.max or 0)]:
        spans = ((group.min, number - 1), (number, number), (number + 1, group.max))
        for first, last in spans if group.min <= number <= group.max else ():
            if first <= last:
                part = dimensions[get_column_letter(first)] = copy(group)
                part.index, part.min, part.max = get_column_letter(first), first, last
    return dimensions[get_column_letter(number)]


def _fit_cards(sheet: Any, placement: Placement, whole: bool) -> None:
    top = placement.header_row
    last = max(placement.lines, default=top) + _SPARE_CARDS
    new = [row for row, line in placement.lines.items() if line.kind == "absent"]
    widths = {top: style.LABEL_WIDTH} | dict.fromkeys(range(top + 1, last + 1), style.CARD_WIDTH)
    for index, letters in (dict.fromkeys(range(top), style.MARGIN_WIDTH) | widths).items():
        if whole or (new and index >= min(new)):
            _column(sheet, index).width = letters + 1
    for index in placement.columns.values():
        _fit_row(sheet, index, {c: widths[c] for c in (top, *placement.lines)})


def _fit_row(sheet: Any, row: int, widths: Mapping[int, int]) -> None:
    """LibreOffice and phones' previews do not make room for wrapped text by themselves."""
    texts = ((str(sheet.cell(row + 1, c + 1).value or ""), width) for c, width in widths.items())
    lines = max(sum(len(wrap(line, w)) or 1 for line in text.split("\n")) for text, w in texts)
    height = min(lines, _MOST_LINES) * _LINE_HEIGHT + 4
    if lines > 1 and height > (sheet.row_dimensions[row + 1].height or 0):
        sheet.row_dimensions[row + 1].height = height


def _dress_all(cells: Iterable[Any], dress: Callable[[Any], None]) -> None:
    """openpyxl takes long to look a style up, so cells that began alike share the first one's."""
    dressed: dict[tuple[int, ...], Any] = {}
    for cell in cells:
        if (before := tuple(cell._style or ())) not in dressed:
            dress(cell)
            dressed[before] = cell._style
        cell._style = copy(dressed[before])


def _dress_text(cell: Any) -> None:
    cell.font, cell.alignment = Font(**_FONT), Alignment("left", "top", wrap_text=True)


def _dress_header(cell: Any, editable: bool, side: Any) -> None:
    fill = style.HEADER_FILL if editable else style.BOT_HEADER_FILL
    cell.fill = PatternFill("solid", fgColor=fill)
    cell.font = Font(bold=True, color=style.HEADER_INK, **_FONT)
    cell.alignment = Alignment(side, "center", wrap_text=True)


def is_our_validation(check: Any) -> bool:
    return bool(check.formula1 == _CHOICE or check.error == style.BOT_WARNING)


def _validate(sheet: Any, column: Column, area: str) -> None:
    if column.kind is CellKind.CHECKBOX:
        choice = DataValidation("list", _CHOICE)
        choice.add(area)
        sheet.add_data_validation(choice)
    if not column.editable:
        warning = DataValidation("custom", "FALSE", errorStyle="warning", showErrorMessage=True)
        warning.error = style.BOT_WARNING
        warning.add(area)
        sheet.add_data_validation(warning)


def _dress_cell(cell: Any, column: Column, cards: bool) -> None:
    wanted = style.of_column(column, cards)
    cell.alignment = Alignment("center" if wanted.centred else "left", "center", wrap_text=True)
    cell.font = Font(bold=wanted.bold, color=style.BOT_INK if wanted.shaded else None, **_FONT)
    if column.kind is CellKind.CHECKBOX:
        cell.number_format = _YES_OR_NO
    if wanted.shaded:
        cell.fill = PatternFill("solid", fgColor=style.BOT_FILL)


def _body(index: int, top: int, cards: bool) -> str:
    """A column's cells below its header, as far as a file is read."""
    letter = get_column_letter(index + 1)
    area = f"{letter}{top + 2}:{letter}{max(MAX_COLUMNS if cards else MAX_ROWS, top + 2)}"
    return turned_formula(area) if cards else area
