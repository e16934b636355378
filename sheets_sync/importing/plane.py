"""A tab as the finder sees it: cells with the meanings of their labels, either way up."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sheets_sync.importing.vocabulary import Vocabulary
from sheets_sync.tabs.grid import EMPTY, Cell
from sheets_sync.tabs.pages import Page

Spot = tuple[int, int]


@dataclass
class Plane:
    """When `turned`, rows and columns change places, so one reader serves both."""

    page: Page
    words: Vocabulary
    labels: dict[int, dict[int, str]] = field(default_factory=dict)  # by row, then column
    turned: bool = False
    height: int = 0
    width: int = 0

    @classmethod
    def of(cls, page: Page, words: Vocabulary) -> "Plane":
        plane, meaning = cls(page, words), words.meaning
        for row, line in page.grid.items():
            texts = ((c, cell.value) for c, cell in line.items() if isinstance(cell.value, str))
            if found := {column: said for column, text in texts if (said := meaning(text))}:
                plane.labels[row] = found
            plane.width = max(plane.width, max(line, default=-1) + 1)
        plane.height = max(page.grid, default=-1) + 1
        return plane

    def turn(self) -> "Plane":
        labels: dict[int, dict[int, str]] = {}
        for row in sorted(self.labels):
            for column, meaning in self.labels[row].items():
                labels.setdefault(column, {})[row] = meaning
        return Plane(self.page, self.words, labels, not self.turned, self.width, self.height)

    def spot(self, row: int, column: int) -> Spot:
        """Where this cell really is."""
        return (column, row) if self.turned else (row, column)

    def cell(self, row: int, column: int) -> Cell:
        row, column = self.spot(row, column)
        line = self.page.grid.get(row)
        return line.get(column, EMPTY) if line else EMPTY

    def text(self, row: int, column: int) -> str:
        cell = self.cell(row, column)
        return "" if cell is EMPTY or cell.value is False or cell.value == "" else cell.text

    def label(self, row: int, column: int) -> str:
        line = self.labels.get(row)
        return line.get(column, "") if line else ""

    def filled(self, row: int, columns: range) -> Iterator[int]:
        return (column for column in columns if self.text(row, column))

    def merged_from(self, row: int, column: int) -> Spot | None:
        """The first cell of the merged area that this one lies in."""
        row, column = self.spot(row, column)
        for top, left, bottom, right in self.page.merges:
            if top <= row < bottom and left <= column < right:
                return self.spot(top, left)
        return None

    def caption(self, row: int, columns: range) -> str:
        """The nearest text that stands alone just above these columns."""
        for above in range(row - 1, max(row - 4, -1), -1):
            if filled := list(self.filled(above, columns)):
                return self.text(above, filled[0]) if len(filled) == 1 else ""
        return ""
