"""What people have set up on a tab that would make Google refuse a whole batch."""

from collections.abc import Iterable
from math import inf

from sheets_sync.google.client import Json
from sheets_sync.tabs.grid import Sheet, Write


def locks(sheet: Sheet) -> list[Json]:
    """The ranges that are protected against the bot."""
    found = sheet.given.get("protectedRanges", ())
    shut = (p for p in found if not p.get("requestingUserCanEdit") and not p.get("warningOnly"))
    return [protection.get("range", {}) for protection in shut]


def is_locked(sheet: Sheet, writes: Iterable[Write]) -> bool:
    def within(area: Json, axis: str, index: int) -> bool:
        return bool(area.get(f"start{axis}Index", 0) <= index < area.get(f"end{axis}Index", inf))

    areas = locks(sheet)
    return any(
        within(a, "Row", w.row) and within(a, "Column", w.column) for w in writes for a in areas
    )


def has_table(sheet: Sheet) -> bool:
    """«Преобразовать в таблицу» gives columns types, and they take no validation of ours."""
    return bool(sheet.given.get("tables"))
