"""Values that do not fit a cell. The rules admit none, but format 1 did.

The cell shows as much as fits. What is left of a list stays as it is under any edit of the cell.
"""

from bisect import bisect_right

from rules.model.character import Items
from rules.model.items import format_items
from rules.model.limits import CELL_LENGTH, ITEMS_IN_PLACE
from sheets_sync.tabs.cells import Value

_SURELY_FITS = 100  # things


def head(value: Value) -> Value:
    if isinstance(value, tuple) and len(value) > _SURELY_FITS:
        return _head_of(value)
    if isinstance(value, str) and 2 * len(value) > CELL_LENGTH:
        return value.encode("utf-16-le")[: 2 * CELL_LENGTH].decode("utf-16-le", "ignore")
    return value


def tail(items: Items) -> Items:
    return items[len(_head_of(items)) :] if len(items) > _SURELY_FITS else ()


def _head_of(items: Items) -> Items:
    def length(count: int) -> int:
        return len(format_items(items[:count]).encode("utf-16-le")) // 2

    most = min(len(items), ITEMS_IN_PLACE)
    if length(most) <= CELL_LENGTH:
        return items[:most]
    return items[: bisect_right(range(most), CELL_LENGTH, key=length) - 1]
