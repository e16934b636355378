"""Tabs that only show things. The bot writes them, and reads them only to see what differs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sheets_sync.tabs.cells import show
from sheets_sync.tabs.grid import Grid, Write, at, differences, from_rows, is_blank

# The first cell marks a tab as ours, so a tab of people's own with the same title is left alone.
BANNER = "Эту вкладку ведёт Привал. Правки здесь не сохраняются."
HEADER_ROW = 1
TITLES = ("Сцена", "Бой", "Журнал", "Справка")
# Tabs with these headers are too wide for a phone, and are laid out anew.
_FORMER_HEADERS = (
    ("Боец", "Сторона", "Здоровье", "Место", "Состояние"),
    ("Когда", "Кто", "Команда", "Что вышло"),
    ("Тема", "Коротко"),
)


@dataclass(frozen=True)
class ReadOnlyTab:
    title: str
    widths: tuple[int, ...]  # in letters; whatever stands to the right of these is people's
    rows: Sequence[Sequence[str]]  # the header first


def is_ours(grid: Grid) -> bool:
    return at(grid, 0, 0).value == BANNER or is_blank(grid)


def is_undressed(grid: Grid) -> bool:
    return is_blank(grid) or bool(_former_header(grid))


def width_of(view: ReadOnlyTab, grid: Grid) -> int:
    """How many of the tab's columns are the bot's."""
    return max(len(view.widths), len(_former_header(grid)))


def _former_header(grid: Grid) -> tuple[str, ...]:
    found = tuple(at(grid, HEADER_ROW, column).text for column in range(5))
    return next((header for header in _FORMER_HEADERS if header == found[: len(header)]), ())


def plan_view(view: ReadOnlyTab, grid: Grid) -> list[Write]:
    width = width_of(view, grid)
    wanted = from_rows([[BANNER], *(map(show, row) for row in view.rows)])
    writes = (w for w in differences(grid, wanted) if w.column < width)
    return [w._replace(new=w.new._replace(note=w.old.note)) for w in writes if w.sets_content]
