"""What the GM has said about a source. A correction beats every guess."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from openpyxl.utils import coordinate_to_tuple, range_boundaries

from sheets_sync.importing.findings import Destination, Location
from sheets_sync.importing.listings import Detail, Rank
from sheets_sync.tabs.grid import Cell, at, cells
from sheets_sync.tabs.pages import SheetPage

ALSO_PARTY = "also party"  # beside the party that was found; "party" takes its place
DESTINATIONS: dict[str, Destination] = {
    "party": "party",
    ALSO_PARTY: "party",
    "creatures": "creatures",
    "prices": "prices",
    "purse": "purse",
    "nothing": "nothing",
}

FORMS = "forms"  # each name is on a form of its own

Subject = Literal["list", "about", "row", "column", "names", "cell", "owner", "scores", "sum"]


@dataclass(frozen=True)
class Correction:
    """| subject | key | value |
    |---|---|---|
    | list | its first cell, or nothing for the whole tab | a destination |
    | about | | what the tab says of the party's heroes, where its headers do not: a meaning |
    | row | the cell of its name | a destination |
    | column | its heading | a meaning |
    | names | | the letter of their column, the number of their row, or `FORMS` |
    | cell | its address | the text to read in its place |
    | owner | a cell's address | the name of a hero, or "purse" |
    | scores | "party" or "creatures" | "yes" if abilities are d20 scores, else "no" |
    | sum | a field | "yes": all that is written for it adds up. Its tab is "purse" or none. |

    A tab such as «Лист1!G3:H6» is that area, read as a tab of its own.
    """

    subject: Subject
    tab: str
    key: str
    value: str

    def outdates(self, earlier: "Correction") -> bool:
        if self.subject == earlier.subject == "list" and self.value == earlier.value == "party":
            return True
        if self.tab != earlier.tab:
            return False
        if self.subject in ("list", "about") and not self.key:  # and all about the tab's parts
            return earlier.subject in ("list", "about", "row")
        if self.subject == "names" and earlier.subject == "row":
            return True
        return (self.subject, self.key) == (earlier.subject, earlier.key)


class Corrections:
    def __init__(self, given: Iterable[Correction] = ()) -> None:
        self._said = {(each.subject, each.tab, each.key): each.value for each in given}

    def about(self, subject: Subject, tab: str = "", key: str = "") -> str:
        return self._said.get((subject, tab, key), "")

    def applied(self, detail: Detail) -> Detail:
        meaning = self.about("column", *detail.heading)
        return detail._replace(meaning=meaning, rank=Rank.CORRECTED) if meaning else detail

    def all_about(self, subject: Subject) -> dict[Location, str]:
        """Of those that are about cells."""
        found = ((tab, key, said) for (x, tab, key), said in self._said.items() if x == subject)
        return {
            Location(tab, *(n - 1 for n in coordinate_to_tuple(key))): said
            for tab, key, said in found
        }

    def parted(self, page: SheetPage) -> Iterator[SheetPage]:
        """What is left of a tab, and each of its areas that the GM has spoken of."""
        titles = dict.fromkeys(tab for _, tab, _ in self._said)
        areas = [area for title in titles if (area := area_of(page, title))]
        gone = {(row, column) for area in areas for row, column, _ in cells(area.grid)}
        rest = {
            r: {c: x for c, x in line.items() if (r, c) not in gone}
            for r, line in page.grid.items()
        }
        yield from map(self._retyped, [page._replace(grid=rest) if gone else page, *areas])

    def _retyped(self, page: SheetPage) -> SheetPage:
        """As people see it, and with what the GM has said to read in place of its cells."""
        shown = ((r, c, text) for r, line in page.shown.items() for c, text in line.items())
        texts = {(r, c): text for r, c, text in shown if c in page.grid.get(r, {})}
        grid, struck = dict(page.grid), dict(page.struck)
        for (tab, row, column), text in self.all_about("cell").items():
            if tab == page.title:
                texts[row, column] = text
                struck[row] = {c: rest for c, rest in struck.get(row, {}).items() if c != column}
        for (row, column), text in texts.items():
            grid[row] = {**grid.get(row, {}), column: Cell(text, note=at(grid, row, column).note)}
        return page._replace(grid=grid, struck=struck)

    @property
    def name_the_party(self) -> bool:
        return any(key[0] == "list" and said == "party" for key, said in self._said.items())

    @property
    def labels(self) -> dict[str, str]:
        """Meanings of the labels of forms."""
        said = self._said.items()
        return {
            key: value for (subject, tab, key), value in said if subject == "column" and not tab
        }


def area_of(page: SheetPage, title: str) -> SheetPage | None:
    tab, _, area = title.rpartition("!")
    if tab != page.title or not re.fullmatch(r"[A-Z]+\d+:[A-Z]+\d+", area):
        return None
    left, top, right, bottom = (edge or 1 for edge in range_boundaries(area))
    lines = ((r, line) for r, line in page.grid.items() if top <= r + 1 <= bottom)
    grid = {r: {c: x for c, x in line.items() if left <= c + 1 <= right} for r, line in lines}
    return page._replace(title=title, grid=grid, cut=False)
