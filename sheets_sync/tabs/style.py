"""How the tabs look, in terms that both back ends can apply."""

from collections.abc import Mapping
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from sheets_sync.tabs.columns import HEALTH, MAX_HEALTH, NAME, Column, Kind

HEADER_FILL, BOT_HEADER_FILL, HEADER_INK = "33475B", "6B7785", "FFFFFF"
BOT_FILL, BOT_INK = "F1F3F4", "5F6368"
MUTED_INK = "80868B"
MOST_FROZEN = 3  # more rows or columns would fill a phone's screen
BOT_WARNING = "Это ведёт бот: правку он вернёт обратно."


class Look(NamedTuple):
    """Of a column's cells below the header."""

    centred: bool
    bold: bool
    shaded: bool


def look_of(column: Column) -> Look:
    return Look(column.kind not in (Kind.TEXT, Kind.ITEMS), column is NAME, not column.editable)


def health_colours(columns: Mapping[str, int], first_row: int) -> list[tuple[str, str]]:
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
    return [(f"({top}>0)*({condition})>0", fill) for condition, fill in steps]
