"""Tabs that only show things. The bot writes them, and reads them only to see what differs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets_sync.tabs.cells import show
from sheets_sync.tabs.grid import Grid, Write, at, cells, differences, from_rows

# The first cell marks a tab as ours, so a tab of people's own with the same title is left alone.
BANNER = "Эту вкладку ведёт Привал. Правки здесь не сохраняются."
HEADER_ROW = 1
TITLES = ("Бой", "Журнал", "Справка")


@dataclass(frozen=True)
class View:
    title: str
    widths: tuple[int, ...]  # in letters; whatever stands to the right of these is people's
    rows: Sequence[Sequence[str]]  # the header first


def is_blank(grid: Grid) -> bool:
    return all(cell.blank for _, _, cell in cells(grid))


def is_ours(grid: Grid) -> bool:
    return at(grid, 0, 0).value == BANNER or is_blank(grid)


def plan_view(view: View, grid: Grid) -> list[Write]:
    wanted = from_rows([[BANNER], *(map(show, row) for row in view.rows)])
    writes = (w for w in differences(grid, wanted) if w.column < len(view.widths))
    return [w._replace(new=w.new._replace(note=w.old.note)) for w in writes if w.sets_content]
