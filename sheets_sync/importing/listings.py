"""One reading of a part of a tab, before any is chosen: who is there, and how well it fits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.russian.text import clip, fold, tidy
from sheets_sync.importing import values
from sheets_sync.importing.findings import Destination, Heading, Location, Shape
from sheets_sync.importing.vocabulary import ABILITIES, NAMES, NUMBERS, TAKEN, THINGS
from sheets_sync.tabs.grid import Cell

Spot = tuple[int, int]

UNHEADED_COUNT = "unheaded count"  # the meaning of a bare number beside a thing


class Rank(IntEnum):
    """Of several details for one field, the last of the highest rank counts."""

    SPARE = 0  # another list has said it already
    USUAL = 1
    CORRECTED = 2


class Detail(NamedTuple):
    """A cell that says something of somebody, or a line of that cell."""

    meaning: str
    header: str
    cell: Cell
    at: Location
    labelled: bool = False  # it has a label of its own, as in a form
    rank: Rank = Rank.USUAL

    @property
    def heading(self) -> Heading:
        return Heading("" if self.labelled else self.at.tab, shortened(self.header))


@lru_cache(maxsize=1024)
def shortened(text: str) -> str:
    return clip(tidy(text), 60)


@dataclass(eq=False)
class Candidate:
    """A row of a table or a form: perhaps a hero, perhaps a total."""

    name: str  # as written
    at: Location  # of the name
    details: list[Detail] = field(default_factory=list)
    section: str = ""  # the caption that it stands under, within its table
    destination: Destination | None = None  # None: wherever its list goes
    names: list[Location] = field(default_factory=list)  # the cells that hold just its name

    @property
    def key(self) -> str:
        return name_key(self.name)

    @cached_property
    def player(self) -> str:
        return next((fold(d.cell.text) for d in self.details if d.meaning == "player"), "")

    @property
    def cells(self) -> set[Location]:
        return {*self.names, *(detail.at for detail in self.details)}

    @property
    def fitting(self) -> set[str]:
        return {d.meaning for d in self.details if values.fit(d.meaning, d.cell) > 0} & TAKEN

    @property
    def numbers(self) -> set[str]:
        return self.fitting & (NUMBERS | {"abilities"})

    @property
    def misfits(self) -> set[str]:
        numbers = (detail for detail in self.details if detail.meaning in NUMBERS)
        return {d.meaning for d in numbers if values.fit(d.meaning, d.cell) < 0}

    @property
    def fit(self) -> int:
        """A list counts once, however long: a wrong reading can make a long one of anything."""
        return 2 * len(self.numbers) + len(self.fitting) - 2 * len(self.misfits)


@dataclass(eq=False)
class Listing:
    at: Location  # where it begins; the sections of one table share it
    shape: Shape
    rows: list[Candidate]
    spots: set[Spot]  # the cells that this reading explains
    labels: set[Spot]  # those of them that it takes for headers
    name_header: str = ""
    name_meaning: str = ""  # empty where the names have no header
    caption: str = ""
    foreign: int = 0  # headers such as «Цена» or «Локация»
    strays: int = 0  # labels that this reading takes for values
    places: bool = False  # it has a header such as «Руки», even if nothing stands under it
    destination: Destination = "nothing"

    @property
    def tab(self) -> str:
        return self.at.tab

    @property
    def key(self) -> str:
        return self.rows[0].at.a1

    @property
    def name_heading(self) -> dict[Heading, str]:
        """With its meaning; empty where the names have no header."""
        heading = Heading("" if self.shape == "form" else self.tab, shortened(self.name_header))
        return {heading: "title" if self.shape == "goods" else "name"} if heading.text else {}

    @property
    def candidates(self) -> list[Candidate]:
        """Its rows without totals and remarks."""
        return [row for row in self.rows if row.destination is None]

    @property
    def title(self) -> str:
        return shortened(self.caption or ", ".join(row.name for row in self.candidates[:3]))

    @property
    def fit(self) -> int:
        rows = sum(row.fit for row in self.rows if row.destination != "nothing")
        return rows + 2 * bool(self.name_meaning) - self.strays

    @property
    def meanings(self) -> set[str]:
        return {meaning for candidate in self.candidates for meaning in candidate.fitting}

    @property
    def stands_alone(self) -> bool:
        """Whether it says enough of its people to be a party."""
        meanings = self.meanings
        numbers = len(meanings & NUMBERS) + 3 * ("abilities" in meanings)
        if self.name_meaning in NAMES:
            pair = self.name_meaning == "character" and "player" in meanings
            return bool(numbers or meanings & THINGS or pair)
        return numbers + bool(meanings & THINGS) >= 2

    def sections(self) -> Iterator["Listing"]:
        for caption in dict.fromkeys(row.section for row in self.rows):
            rows = [row for row in self.rows if row.section == caption]
            yield replace(self, rows=rows, caption=caption or self.caption)


def name_key(name: str) -> str:
    return fold(values.split_name(name)[0])


def owners(text: str, heroes: dict[str, Candidate]) -> list[Candidate]:
    """Whom a cell of another list names: a hero, a hero's player, or several of those."""
    several = [_namesake(name, heroes) for name in re.split(r" ?[,;/+] ?| и ", text[:200])]
    found = several if all(several) else [_namesake(text, heroes)]
    return [hero for hero in dict.fromkeys(found) if hero]


def _namesake(name: str, heroes: dict[str, Candidate]) -> Candidate | None:
    """«Торин» or «у Торина» on one tab is «Торин Дубощит» on another."""
    if hero := heroes.get(key := name_key(name)):
        return hero
    found = [hero for other, hero in heroes.items() if other.startswith(f"{key} ")]
    if key.startswith("у ") and len(key.split()) == 2:
        found = [hero for other, hero in heroes.items() if _stem(other) == _stem(key[2:])]
    found = found or [hero for hero in heroes.values() if key and key == hero.player]
    return found[0] if len(found) == 1 else None


def is_just_names(text: str, whose: Sequence[Candidate]) -> bool:
    """With no remark that would be lost."""
    return len(whose) > 1 or not values.split_name(text)[1]


def _stem(name: str) -> str:
    return name.partition(" ")[0].rstrip("аяыиьй")


def is_bonus_of(bonus: Detail, score: Detail) -> bool:
    alike = bonus.meaning == score.meaning and bonus.meaning in ABILITIES
    return alike and values.is_bonus_of(bonus.cell, score.cell)
