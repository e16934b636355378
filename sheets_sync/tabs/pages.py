"""A tab of a group's own, as it is read once for an import."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import NamedTuple

from sheets_sync.tabs.grid import Grid, cells

MAX_TABS = 80  # a tab for each of the most heroes that a game takes, and some more
MAX_ROWS, MAX_COLUMNS = 2000, 100

Area = tuple[int, int, int, int]  # top, left, bottom, right; half-open
ByCell = Mapping[int, Mapping[int, str]]  # by row, then column
_NONE: ByCell = {}


class SheetPage(NamedTuple):
    title: str
    grid: Grid
    merges: tuple[Area, ...] = ()
    hidden: bool = False
    cut: bool = False  # it holds more than was read
    struck: ByCell = _NONE  # the text that is not struck
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    shown: ByCell = _NONE  # numbers to which a format adds a unit or «%»
    colours: ByCell = _NONE  # of the fill and the font; only ever compared


def digest(grid: Grid) -> str:
    """Of what people have typed: a formula's result changes with no edit."""
    typed = sorted((r, c, repr(x.entered)) for r, c, x in cells(grid) if not x.blank)
    within = [each for each in typed if each[1] < MAX_COLUMNS]
    return blake2b(repr(within).encode(), digest_size=12).hexdigest()
