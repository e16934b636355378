"""What was found, as it is shown and applied. It is stored as JSON, so fields are only added."""

from dataclasses import dataclass, field
from typing import Literal

from sheets_sync.tabs.tab import Row

Shape = Literal["rows", "columns", "form"]


@dataclass
class Hero:
    values: Row  # a character's fields, the name among them; blanks are left out
    player: str = ""  # as the sheet calls them; only a claim ties a hero to a person
    armor: int | None = None  # as the sheet has it; the game works its own out
    unread: list[tuple[str, str]] = field(default_factory=list)  # header and text

    @property
    def name(self) -> str:
        return str(self.values["name"])


@dataclass
class Party:
    heroes: list[Hero]
    tabs: list[str]  # where they were found
    shape: Shape
    taken_for: dict[str, str] = field(default_factory=dict)  # header to meaning, where not ours
    fields: list[str] = field(default_factory=list)  # that the source speaks of, for anyone
    sorted_things: bool = False  # one list was dealt out among the places
    unused: list[str] = field(default_factory=list)  # headers
    skipped: list[str] = field(default_factory=list)  # lines that are nobody
    strangers: list[str] = field(default_factory=list)  # other people
    other_tabs: list[str] = field(default_factory=list)  # with lists that could be a party too
