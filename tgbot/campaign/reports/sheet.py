"""News of the spreadsheets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Unlinked:
    gms_own: bool


@dataclass(frozen=True)
class SheetTurned:
    cards: bool


@dataclass(frozen=True)
class Exported:
    whole: bool  # with the secrets
    aside: bool  # to a private chat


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


SheetReport = Unlinked | SheetTurned | Exported | CellsRefused
