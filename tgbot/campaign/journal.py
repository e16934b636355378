"""An entry of the journal."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Origin(StrEnum):
    COMMAND = "command"
    AUTO = "auto"  # automatic play; a bare /undo takes back only this and a command
    UNDO = "undo"
    TAKEOVER = "takeover"  # from GMs who left
    SHEET = "sheet"
    CLOCK = "clock"


@dataclass(frozen=True, slots=True)
class Entry:
    at: datetime
    origin: Origin
    author: str
    line: str  # as typed, or the button's label
    text: str
    # The line and the text while NPCs' numbers are hidden, where they differ.
    veiled: tuple[str, str] | None = None
    id: int = 0
    undone: bool = False
    backstage: bool = False  # the group has not heard of it
    gist: str | None = None  # what a recap says of it, if not its whole text
