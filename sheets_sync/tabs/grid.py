"""A tab's cells, alike for Google and for a workbook file. Rows and columns count from 0."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from unicodedata import normalize

Scalar = bool | int | float | str | None


def composed(text: str) -> str:
    """Text copied on a Mac may spell «й» as «и» and a mark."""
    return normalize("NFC", text)


class Cell(NamedTuple):
    value: Scalar = None  # of a formula, its result; None if no program has calculated it
    formula: str = ""
    broken: bool = False  # the formula ends in an error, or is still loading
    date: str = ""  # the text that a person sees, if the number is shown as a date
    date_format: str = ""
    note: str = ""

    @property
    def entered(self) -> Scalar:
        return self.formula or self.value

    @property
    def text(self) -> str:
        """What a person would say that they typed."""
        if self.value is None or self.broken:
            return self.formula or str(self.value or "")
        if isinstance(self.value, bool):
            return "да" if self.value else "нет"
        if isinstance(self.value, float):
            return self.date or f"{self.value:.12g}".replace(".", ",")
        return self.date or composed(str(self.value).strip())

    @property
    def blank(self) -> bool:
        """An unticked box is blank too: Sheets fills whole columns with them."""
        return not self.formula and (self.value is None or self.value is False or not self.text)


EMPTY = Cell()

# Sparse, so that one stray cell in a far corner costs nothing.
Grid = dict[int, dict[int, Cell]]


class Sheet(NamedTuple):
    """One tab of a Google spreadsheet, as read."""

    id: int
    grid: Grid
    height: int
    width: int
    title: str = ""
    given: Mapping[str, Any] = {}  # as Google sent it, with its protections, tables and formats


class Write(NamedTuple):
    """Only the parts in which `new` differs from `old` are sent: content, note, date format."""

    row: int
    column: int
    old: Cell
    new: Cell

    @property
    def sets_content(self) -> bool:
        return not same_content(self.old, self.new) or self.old.date_format != self.new.date_format


def at(grid: Grid, row: int, column: int) -> Cell:
    return grid[row].get(column, EMPTY) if row in grid else EMPTY


def cells(grid: Grid) -> Iterator[tuple[int, int, Cell]]:
    for row, line in grid.items():
        for column, cell in line.items():
            yield row, column, cell


def is_blank(grid: Grid) -> bool:
    return all(cell.blank for _, _, cell in cells(grid))


def was_typed_as_date(serial: float) -> bool:
    """A cell keeps the format of a date once typed there, and then shows a plain 5 as «4.1»."""
    return serial >= 10_000 or serial != int(serial)


def same_content(one: Cell, other: Cell) -> bool:
    a, b = one.entered, other.entered
    same_kind = isinstance(a, bool) == isinstance(b, bool)
    return a == b and same_kind and bool(one.formula) == bool(other.formula)


def differences(old: Grid, new: Grid) -> list[Write]:
    """The writes that turn one grid into the other."""
    spots = sorted({(r, c) for grid in (old, new) for r, c, _ in cells(grid)})
    writes = (Write(r, c, at(old, r, c), at(new, r, c)) for r, c in spots)
    return [w for w in writes if w.sets_content or w.old.note != w.new.note]


def written(grid: Grid, writes: Iterable[Write]) -> Grid:
    """The grid after these writes, whatever it held where they fall."""
    result = {row: dict(line) for row, line in grid.items()}
    for write in writes:
        found, new = at(result, write.row, write.column), write.new
        note = found.note if new.note == write.old.note else new.note
        cell = (new if write.sets_content else found)._replace(note=note)
        result.setdefault(write.row, {})[write.column] = cell
    return result


def from_rows(rows: Iterable[Iterable[Scalar]]) -> Grid:
    return {
        r: {c: Cell(value) for c, value in enumerate(row) if value not in (None, "")}
        for r, row in enumerate(rows)
    }


def with_row_inserted(grid: Grid, index: int) -> Grid:
    return {row + (row >= index): line for row, line in grid.items()}
