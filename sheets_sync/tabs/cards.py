"""Cards are rows on their side. A tab is turned as it is read and as it is written, so all that
lies between knows only rows. Turning twice gives back what there was."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

from sheets_sync.tabs.grid import Cell, Grid, Write, cells

_LAST_COLUMN = 18278  # ZZZ
_CELL = r"\$?[A-Z]{1,3}\$?[1-9]\d*"
_EDGE = rf"(?:{_CELL}|\$?[A-Z]{{1,3}}|\$?[1-9]\d*)"
_AREA = rf"(?:{_EDGE}:{_EDGE}|{_CELL})"
# Text, a quoted title and a reference to a named tab are matched only to be stepped over.
_REFERENCE = re.compile(rf""""[^"]*"|'[^']*'|!{_AREA}|(?<![\w$])(?P<own>{_AREA})(?![\w(!])""")
_PARTS = re.compile(r"(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?")
# Each of these looks along a row or a column, or is told a cell by a text or a number.
_ONE_WAY = re.compile(
    r"\b(?:[VH]LOOKUP|INDEX|OFFSET|INDIRECT|ADDRESS|QUERY|FILTER|SORTN?|UNIQUE|SPLIT|TRANSPOSE|"
    r"ROWS?|COLUMNS?|IMPORT\w+|ВПР|ГПР|ИНДЕКС|СМЕЩ|ДВССЫЛ|СТРОКА|СТОЛБЕЦ)\(",
    re.IGNORECASE,
)

Formatting = Literal["merges", "filter", "chips", "rules"]


class Losses(NamedTuple):
    """What of people's own a tab would not take along if it were turned."""

    formulas: tuple[tuple[str, str], ...] = ()  # a tab's title and a cell, such as «B2»
    formatting: tuple[Formatting, ...] = ()


def losses_of(grids: Mapping[str, Grid], title: str, has: Mapping[Formatting, object]) -> Losses:
    """Formulas that name this tab by its title break, and so do its own that look one way."""
    named = re.compile(rf"""(?<![\w ])\s*'?{re.escape(title.replace("'", "''"))}'?[!"]""", re.I)
    formulas = tuple(
        (where, f"{get_column_letter(column + 1)}{row + 1}")
        for where, grid in grids.items()
        for row, column, cell in cells(grid)
        if cell.formula
        and (named.search(cell.formula) or (where == title and _ONE_WAY.search(cell.formula)))
    )
    return Losses(formulas, tuple(kind for kind, found in has.items() if found))


def turned(grid: Grid) -> Grid:
    result: Grid = {}
    for row, column, cell in cells(grid):
        result.setdefault(column, {})[row] = _turned_cell(cell)
    return result


def turned_writes(writes: Iterable[Write]) -> list[Write]:
    return [Write(w.column, w.row, _turned_cell(w.old), _turned_cell(w.new)) for w in writes]


def turned_formula(formula: str) -> str:
    """References within the tab follow their cells: «=B2*$C3» is «=B2*C$3»."""
    return _REFERENCE.sub(_turned_reference, formula)


def _turned_cell(cell: Cell) -> Cell:
    return cell._replace(formula=turned_formula(cell.formula)) if cell.formula else cell


def _turned_reference(match: re.Match[str]) -> str:
    if not match["own"]:
        return match[0]
    edges = []
    for pin_column, letters, pin_row, digits in (
        _PARTS.findall(edge)[0] for edge in match["own"].split(":")
    ):
        if digits and int(digits) > _LAST_COLUMN:
            return match[0]
        column = pin_row + get_column_letter(int(digits)) if digits else ""
        row = f"{pin_column}{column_index_from_string(letters)}" if letters else ""
        edges.append(column + row)
    return ":".join(edges)
