"""How the tabs wanted, in terms that both back ends can apply."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from sheets_sync.tabs.cards import turned_formula
from sheets_sync.tabs.columns import FIELD_STATS, HEALTH, MAX_HEALTH, NAME, Column

HEADER_FILL, BOT_HEADER_FILL, HEADER_INK = "33475B", "6B7785", "FFFFFF"
BOT_FILL, BOT_INK = "F1F3F4", "5F6368"
MUTED_INK, BANNER_SIZE = "80868B", 8
MOST_FROZEN = 3  # more rows or columns would fill a phone's screen
# In letters. A phone of 360 px has room for 39 beside the row numbers.
LABEL_WIDTH, CARD_WIDTH, MARGIN_WIDTH = 15, 23, 1
BOT_WARNING = "Это ведёт бот: правку он вернёт обратно."


class CellStyle(NamedTuple):
    """Of a column's cells below the header."""

    centred: bool
    bold: bool
    shaded: bool


def of_column(column: Column, cards: bool) -> CellStyle:
    centred = not cards and not column.is_wordy
    return CellStyle(centred, column.field == NAME.field, not column.editable)


def folds(column: Column) -> bool:
    """Rarely used, so hidden in a new tab. The last column never is: a selection that
    stopped short of it would sort only some."""
    return column in FIELD_STATS


def frozen(header_row: int, columns: Mapping[str, int], cards: bool) -> tuple[int, int]:
    """How many rows and columns stay on the screen."""
    headers, names = header_row + 1, columns[NAME.field] + 1
    if headers > MOST_FROZEN:
        return 0, 0
    if cards:
        return names if names <= MOST_FROZEN else 0, headers
    # A title above the header is often merged across columns, which cannot then be frozen.
    return headers, names if names <= MOST_FROZEN and not header_row else 0


def is_health_colour(formula: str) -> bool:
    return re.fullmatch(r"=?\([$\w]+>0\)\*\(.*\)>0", formula) is not None


def health_colours(
    columns: Mapping[str, int], first_row: int, cards: bool
) -> list[tuple[str, str]]:
    """Formulas for the first health cell, each with its fill; the first that holds wins.

    They have no function, list or fraction, since those are spelt by the spreadsheet's locale.
    """
    if HEALTH.field not in columns or MAX_HEALTH.field not in columns:
        return []
    now, top = (
        f"${get_column_letter(columns[column.field] + 1)}{first_row + 1}"
        for column in (HEALTH, MAX_HEALTH)
    )
    steps = (
        (f"{now}<=0", "BDC1C6"),
        (f"{now}*3<={top}", "F4B6B0"),
        (f"{now}<{top}", "FCE8B2"),
        (f"{now}>={top}", "C6E7CE"),
    )
    rules = [(f"({top}>0)*({condition})>0", fill) for condition, fill in steps]
    return [(turned_formula(formula), fill) for formula, fill in rules] if cards else rules
