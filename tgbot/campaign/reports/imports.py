"""A group's own sheet on its way into the game."""

from dataclasses import dataclass, field
from typing import Literal

from rules.model.character import Character, Items
from rules.model.definitions import Definition
from rules.model.fact import BaseFact
from rules.model.refusal import Refusal
from sheets_sync.importing.corrections import Correction
from sheets_sync.importing.findings import Findings, Hero
from sheets_sync.tabs.pages import SheetPage


@dataclass
class Offer:
    """What waits for the GM's answer. It is stored as JSON, so fields are only ever added."""

    pages: list[SheetPage]  # the source, so that a correction needs no other read
    spreadsheet: str = ""  # is linked whichever the answer
    moved: dict[str, str] = field(default_factory=dict)  # tabs that linking renames
    synced: list[str] = field(default_factory=list)  # tabs that the sync takes as they are
    tab_ids: dict[str, int] = field(default_factory=dict)  # in Google
    too_many_tabs: bool = False  # so none was read
    corrections: list[Correction] = field(default_factory=list)
    replacing: list[str] = field(default_factory=list)  # ids; no other hero is ever replaced


class Arrival(BaseFact):
    written: Hero
    hero: Character  # or a creature, as the source has them
    fate: Literal["new", "replaces", "stays_out"]
    namesake: Character | None = None  # in the game already
    dropped: Items = ()


@dataclass
class Cargo:
    """What an import brings into this game."""

    heroes: list[Arrival] = field(default_factory=list)
    creatures: list[Arrival] = field(default_factory=list)
    prices: list[tuple[Definition, Definition | None]] = field(default_factory=list)  # new and old
    purse: tuple[Items, int] | None = None
    refused: list[tuple[str, Refusal]] = field(default_factory=list)  # by name; none: the party
    private: bool = False  # the group learns nothing of it

    @property
    def secrets(self) -> list[str]:
        creatures = [each.hero.name for each in self.creatures if each.hero.secret]
        return creatures + [new.name for new, _ in self.prices if new.secret]

    @property
    def changes_anything(self) -> bool:
        coming = any(arrival.fate != "stays_out" for arrival in self.heroes)
        return bool(coming or self.creatures or self.prices or self.purse)


class ImportOffered(BaseFact):
    number: int
    offer: Offer
    findings: Findings
    cargo: Cargo


class ImportBrowsed(BaseFact):
    preview: ImportOffered
    menu: Literal["lists", "about", "rows", "columns", "cells", "names", "remarks"]
    picked: tuple[str, str] | None
    page: int


class Imported(BaseFact):
    cargo: Cargo


class ImportDeclined(BaseFact):
    linking: bool


ImportReport = ImportOffered | ImportBrowsed | Imported | ImportDeclined
