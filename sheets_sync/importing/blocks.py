"""One reading of a part of a tab, before any is chosen: who is there, and how well it fits."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.russian.text import fold
from sheets_sync.importing import values
from sheets_sync.importing.party import Shape
from sheets_sync.importing.plane import Spot
from sheets_sync.importing.vocabulary import ABILITIES, NAMES, NUMBERS, TAKEN, THINGS
from sheets_sync.tabs.grid import Cell


class Fact(NamedTuple):
    meaning: str
    header: str  # as written
    cell: Cell
    times: int | None = None  # of a thing, from a cell beside it


@dataclass
class Entry:
    name: str  # as written
    facts: list[Fact] = field(default_factory=list)

    @property
    def fitting(self) -> set[str]:
        return {f.meaning for f in self.facts if values.fit(f.meaning, f.cell) > 0} & TAKEN

    @property
    def numbers(self) -> set[str]:
        return self.fitting & (NUMBERS | {"abilities"})

    @property
    def fit(self) -> int:
        """A list counts once, however long: a wrong reading can make a long one of anything."""
        wrong = (
            f for f in self.facts if f.meaning in NUMBERS and values.fit(f.meaning, f.cell) < 0
        )
        return 2 * len(self.numbers) + len(self.fitting) - 2 * len({f.meaning for f in wrong})


@dataclass
class Block:
    tab: str
    shape: Shape
    entries: list[Entry]
    spots: set[Spot]  # the cells that this reading explains
    name_header: str = ""
    name_meaning: str = ""  # empty where the names have no header
    caption: str = ""
    foreign: int = 0  # headers such as «Цена» or «Локация»
    unused: list[str] = field(default_factory=list)  # headers over something that is not taken
    skipped: list[str] = field(default_factory=list)  # lines that are nobody
    strangers: list[str] = field(default_factory=list)  # people under a caption such as «НПС»
    strays: int = 0  # labels that this reading takes for values
    places: bool = False  # it has a header such as «Руки», even if nothing stands under it

    @property
    def fit(self) -> int:
        return sum(entry.fit for entry in self.entries) + 2 * bool(self.name_meaning) - self.strays

    @property
    def meanings(self) -> set[str]:
        return {meaning for entry in self.entries for meaning in entry.fitting}

    @property
    def stands_alone(self) -> bool:
        """Whether it says enough of its people to be a party."""
        meanings = self.meanings
        numbers = len(meanings & NUMBERS) + 3 * ("abilities" in meanings)
        if self.name_meaning in NAMES:
            pair = self.name_meaning == "character" and "player" in meanings
            return bool(numbers or meanings & THINGS or pair)
        return numbers + bool(meanings & THINGS) >= 2


def key_of(entry: Entry) -> str:
    return fold(values.split_name(entry.name)[0])


def namesake(name: str, entries: dict[str, Entry]) -> Entry | None:
    """«Торин» or «у Торина» on one tab is «Торин Дубощит» on another."""
    key = key_of(Entry(name))
    fuller = [entry for other, entry in entries.items() if other.startswith(f"{key} ")]
    if key.startswith("у "):
        fuller = [entry for other, entry in entries.items() if _stem(other) == _stem(key[2:])]
    return entries.get(key) or (fuller[0] if len(fuller) == 1 else None)


def _stem(name: str) -> str:
    return name.partition(" ")[0].rstrip("аяыиьй")


def is_bonus_of(bonus: Fact, score: Fact) -> bool:
    alike = bonus.meaning == score.meaning and bonus.meaning in ABILITIES
    return alike and values.is_bonus_of(bonus.cell, score.cell)
