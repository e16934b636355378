"""What a source was read as: what is taken, what is left out, and where there was a choice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

from openpyxl.utils import get_column_letter

from rules.model.character import Items
from rules.things.doubts import Doubt
from sheets_sync.tabs.tab import Row

Shape = Literal["rows", "columns", "form", "goods"]
Destination = Literal["party", "creatures", "prices", "purse", "nothing"]


class Location(NamedTuple):
    tab: str
    row: int
    column: int

    @property
    def letter(self) -> str:
        return get_column_letter(self.column + 1)

    @property
    def a1(self) -> str:
        return f"{self.letter}{self.row + 1}"


class Heading(NamedTuple):
    """A column of a table, or a label of forms: those are the same on every tab."""

    tab: str  # empty for a label
    text: str


class Ambiguity(Enum):
    """Between `chosen` and `others`."""

    COLUMNS = auto()  # for the field that it is `about`
    VALUES = auto()  # of one field
    TWICE = auto()  # cells that hold one name
    JOINED_ROWS = auto()  # one name's rows are taken together
    PARTIES = auto()
    COPIES = auto()  # of one party
    JOINED_LISTS = auto()
    STRUCK = auto()
    HIDDEN = auto()
    SCORES = auto()  # abilities are read as d20 scores
    BONUSES = auto()  # they are not, though some look so
    COUNTS = auto()  # bare numbers are taken for counts of things
    ONCE = auto()  # a thing is both in the list and in a column of its own
    PURSE = auto()  # a row is taken for it with no header, or with more to its name than «Общак»
    CAPPED = auto()  # health is above its maximum, or a sum out of bounds
    GUESSED = auto()  # a header says more than, or not quite, the field that it is taken for
    ADDED = auto()  # a list with a title that we do not know adds to the heroes
    SHARED = auto()  # one cell of coins or things is written for several heroes
    DESTINED = auto()  # a list goes where its headers suggest, and its title does not
    UNEARNED = auto()  # a level is above what the XP gives
    TOP_LEVEL = auto()  # the XP may be another game's
    SUMMED = auto()  # as the GM has said
    COLOURED = auto()  # some names have another colour than the rest
    SPARSE = auto()  # some lack what the other heroes have, as a mule would
    REMARK = auto()  # a thing that may be a remark
    UNREAD = auto()  # a cell is not understood, or only `chosen` of it is


@dataclass(frozen=True)
class Choice:
    kind: Ambiguity
    about: str = ""
    chosen: str = ""
    others: tuple[str, ...] = ()
    who: str = ""


class Omission(NamedTuple):
    kind: Literal["tab", "list", "column", "row", "cells", "note", "cut"]
    tab: str
    name: str
    cells: frozenset[Location] = frozenset()


class ReadCell(NamedTuple):
    """One that the GM may have read otherwise."""

    who: str  # empty if it is left out
    header: str
    text: str
    readings: Sequence[str] | None = None  # to pick from; None if it is not in doubt


@dataclass
class Hero:
    """Or a creature."""

    values: Row  # a character's fields, the name among them; blanks are left out
    player: str = ""  # as the sheet calls them; only a claim ties a hero to a person
    armor: int | None = None  # as the sheet has it

    @property
    def name(self) -> str:
        return str(self.values["name"])


class Part(NamedTuple):
    """A tab, a list on it or a row of that, which the GM may send elsewhere."""

    tab: str
    key: str  # its first cell; empty for a whole tab
    name: str
    destination: Destination


@dataclass
class Findings:
    heroes: list[Hero] = field(default_factory=list)
    creatures: list[Hero] = field(default_factory=list)
    prices: list[Row] = field(default_factory=list)  # entries of «Справочник»
    purse_coins: int = 0
    purse_things: Items = ()
    shape: Shape = "rows"  # of the party
    fields: list[str] = field(default_factory=list)  # that the source speaks of, for any hero
    sorted_things: bool = False  # one list was dealt out among the places
    headings: dict[Heading, str] = field(default_factory=dict)  # each with its meaning, if taken
    lists: list[Part] = field(default_factory=list)  # of every filled tab
    rows: list[Part] = field(default_factory=list)
    choices: dict[Choice, set[Location]] = field(default_factory=dict)  # with the cells that lost
    doubts: list[Doubt] = field(default_factory=list)  # of the reader of things
    cells: dict[Location, ReadCell] = field(default_factory=dict)
    sums: list[tuple[str, str]] = field(default_factory=list)  # to offer: whose, and which field
    turned: set[str] = field(default_factory=set)  # tabs that have somebody in each column
    omissions: list[Omission] = field(default_factory=list)

    @property
    def has_purse(self) -> bool:
        return bool(self.purse_coins or self.purse_things)

    @property
    def has_guesses(self) -> bool:
        """Other than those that a sync would make alike."""
        alike = (
            Ambiguity.COLOURED,
            Ambiguity.SPARSE,
            Ambiguity.REMARK,
            Ambiguity.TOP_LEVEL,
            Ambiguity.UNEARNED,
        )
        return any(choice.kind not in alike for choice in self.choices)

    @property
    def is_empty(self) -> bool:
        return not (self.heroes or self.creatures or self.prices or self.has_purse)

    def tabs_of(self, destination: Destination) -> list[str]:
        parts = (*self.lists, *self.rows)
        return list(dict.fromkeys(part.tab for part in parts if part.destination == destination))
