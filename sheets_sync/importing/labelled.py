"""A tab as the finder sees it: cells with the meanings of their labels, either way up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sheets_sync.importing.findings import Location
from sheets_sync.importing.listings import Detail, Spot, shortened
from sheets_sync.importing.vocabulary import Vocabulary
from sheets_sync.tabs.grid import EMPTY, Cell, cells
from sheets_sync.tabs.pages import SheetPage


@dataclass
class LabelledPage:
    """When `turned`, rows and columns change places, so one reader serves both."""

    source: SheetPage
    words: Vocabulary
    labels: dict[int, dict[int, str]] = field(default_factory=dict)  # by row, then column
    turned: bool = False
    height: int = 0
    width: int = 0

    @classmethod
    def of(cls, source: SheetPage, words: Vocabulary) -> "LabelledPage":
        page, meaning = cls(source, words), words.meaning
        for row, line in source.grid.items():
            texts = ((c, cell.value) for c, cell in line.items() if isinstance(cell.value, str))
            if found := {column: said for column, text in texts if (said := meaning(text))}:
                page.labels[row] = found
            page.width = max(page.width, max(line, default=-1) + 1)
        page.height = max(source.grid, default=-1) + 1
        return page

    def taught(self, meanings: Mapping[str, str]) -> "LabelledPage":
        """With what the GM has said of labels, by their texts."""
        labels = {row: dict(line) for row, line in self.labels.items()}
        for row, column, cell in cells(self.source.grid) if meanings else ():
            if meaning := meanings.get(shortened(cell.text)):
                labels.setdefault(row, {})[column] = meaning
        return replace(self, labels=labels)

    def turn(self) -> "LabelledPage":
        labels: dict[int, dict[int, str]] = {}
        for row in sorted(self.labels):
            for column, meaning in self.labels[row].items():
                labels.setdefault(column, {})[row] = meaning
        return LabelledPage(
            self.source, self.words, labels, not self.turned, self.width, self.height
        )

    def spot(self, row: int, column: int) -> Spot:
        """Where this cell really is."""
        return (column, row) if self.turned else (row, column)

    def locate(self, row: int, column: int) -> Location:
        return Location(self.source.title, *self.spot(row, column))

    def line_name(self, column: int) -> str:
        """For a column that has no header."""
        return self.line_names(self.locate(0, column))[self.turned]

    @staticmethod
    def line_names(at: Location) -> tuple[str, str]:
        return f"столбец {at.letter}", f"строка {at.row + 1}"

    def detail(self, meaning: str, header: str, spot: Spot, labelled: bool = False) -> Detail:
        return Detail(meaning, header, self.cell(*spot), self.locate(*spot), labelled)

    def cell(self, row: int, column: int) -> Cell:
        row, column = self.spot(row, column)
        line = self.source.grid.get(row)
        return line.get(column, EMPTY) if line else EMPTY

    def text(self, row: int, column: int) -> str:
        cell = self.cell(row, column)
        return "" if cell is EMPTY or cell.value is False or cell.value == "" else cell.text

    def label(self, row: int, column: int) -> str:
        line = self.labels.get(row)
        return line.get(column, "") if line else ""

    def filled(self, row: int, columns: range) -> Iterator[int]:
        return (column for column in columns if self.has(row, column))

    def has(self, row: int, column: int) -> bool:
        """Whether it has any `text`, which takes far longer to make."""
        line = self.source.grid.get(column if self.turned else row)
        if not line or not (cell := line.get(row if self.turned else column)):
            return False
        if isinstance(value := cell.value, str):
            return bool(value.strip())
        return type(value) is int or bool(self.text(row, column))

    def merged_from(self, row: int, column: int) -> Spot | None:
        """The first cell of the merged area that this one lies in."""
        row, column = self.spot(row, column)
        for top, left, bottom, right in self.source.merges:
            if top <= row < bottom and left <= column < right:
                return self.spot(top, left)
        return None

    def spans(self, first: Spot, row: int) -> bool:
        """Whether a merged area begins at this cell, and goes down as far as that row."""
        return row < self._ends.get(first, 0)

    @cached_property
    def _ends(self) -> dict[Spot, int]:
        return {self.spot(*area[:2]): self.spot(*area[2:])[0] for area in self.source.merges}

    def caption(self, row: int, columns: range) -> str:
        """The nearest text that stands alone just above these columns."""
        for above in range(row - 1, max(row - 4, -1), -1):
            if filled := list(self.filled(above, columns)):
                return self.text(above, filled[0]) if len(filled) == 1 else ""
        return ""
