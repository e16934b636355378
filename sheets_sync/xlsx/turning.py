"""Turning a workbook's tab on its side, and what that would cost people."""

from copy import copy
from typing import Any

from openpyxl.utils import quote_sheetname
from openpyxl.workbook import Workbook

from sheets_sync.merge.state import Placement
from sheets_sync.tabs import style
from sheets_sync.tabs.cards import Formatting, Losses, losses_of, turned_formula
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.tab import Tab
from sheets_sync.xlsx import dressing
from sheets_sync.xlsx.reading import grid_of, tabs_of
from sheets_sync.xlsx.writing import filled_cells, tab_titled


def losses(book: Workbook, data: bytes) -> Losses:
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
    for name, named in old.defined_names.items():
        new.defined_names[name] = named
    for named in (*book.defined_names.values(), *new.defined_names.values()):
        title, _, area = named.attr_text.rpartition("!")
        if title in (old.title, quote_sheetname(old.title)):
            named.attr_text = f"{title}!{turned_formula(area)}"
    book.remove(old)
    new.title = old.title
    dressing.dress_tab(new, tab, placement, list(placement.columns), cards)
