"""A group's own party on its way into the game."""

from dataclasses import dataclass, field
from typing import Literal

from rules.model.character import Character, Items
from rules.model.refusal import Refusal
from sheets_sync.importing.party import Hero, Party


@dataclass
class Offer:
    """What waits for the GM's answer. It is stored as JSON, so fields are only ever added."""

    party: Party | None  # None: there are too many tabs to look for one
    spreadsheet: str = ""  # is linked whichever the answer
    moved: dict[str, str] = field(default_factory=dict)  # tabs that linking renames
    cut: list[str] = field(default_factory=list)  # tabs that were not read to their end
    replacing: list[str] = field(default_factory=list)  # ids; nobody else is ever replaced


@dataclass(frozen=True)
class Arrival:
    written: Hero
    hero: Character  # as the source has them
    fate: Literal["new", "replaces", "stays_out"]
    namesake: Character | None = None  # in the game already
    dropped: Items = ()


@dataclass(frozen=True)
class PartyOffered:
    number: int
    offer: Offer
    arrivals: tuple[Arrival, ...]  # none, if the game has no room for them all
    refusal: Refusal | None = None  # why it has none


@dataclass(frozen=True)
class PartyImported:
    arrivals: tuple[Arrival, ...]


@dataclass(frozen=True)
class ImportDeclined:
    linking: bool


ImportReport = PartyOffered | PartyImported | ImportDeclined
