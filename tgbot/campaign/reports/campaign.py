"""News of the campaign itself."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Withheld:
    """Stands where an audience may not learn that anything happened."""


@dataclass(frozen=True)
class Welcomed:
    gms: tuple[str, ...]
    new: bool
    in_private: bool = False


@dataclass(frozen=True)
class GmsListed:
    changed: bool


@dataclass(frozen=True)
class SettingsListed:
    next_night: datetime | None
    changed: str = ""  # the field


@dataclass(frozen=True)
class Forgotten:
    pass


@dataclass(frozen=True)
class Unlinked:
    pass


@dataclass(frozen=True)
class SheetTurned:
    cards: bool


@dataclass(frozen=True)
class Exported:
    aside: bool = False  # to a private seat


@dataclass(frozen=True)
class CellRefused:
    """Something in the sheet that was not taken. A whole row's trouble has no header."""

    tab: str
    name: str
    header: str
    typed: str
    reason: str
    of_npc: bool


@dataclass(frozen=True)
class CellsRefused:
    cells: tuple[CellRefused, ...]


CampaignReport = (
    Welcomed
    | GmsListed
    | SettingsListed
    | Forgotten
    | Unlinked
    | SheetTurned
    | Exported
    | CellsRefused
)
