"""An entry of the journal."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Kind(StrEnum):
    COMMAND = "command"  # the only kind that a bare /undo takes back
    UNDO = "undo"
    TAKEOVER = "takeover"  # from GMs who left
    SHEET = "sheet"
    CLOCK = "clock"


@dataclass(frozen=True, slots=True)
class Entry:
    at: datetime
    kind: Kind
    author: str
    line: str  # as typed, or the button's label
    text: str
    # The line and the text while NPCs' numbers are hidden, where they differ.
    veiled: tuple[str, str] | None = None
    id: int = 0
    undone: bool = False
