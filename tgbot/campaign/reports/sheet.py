"""News of the spreadsheets."""

from rules.model.fact import BaseFact


class Unlinked(BaseFact):
    gms_own: bool


class SheetTurned(BaseFact):
    cards: bool


class Exported(BaseFact):
    whole: bool  # with the secrets
    out_of_sight: bool  # to a private chat


class CellRefused(BaseFact):
    """Something in the sheet that was not taken. A whole row's trouble has no header."""

    tab: str
    name: str
    header: str
    typed: str
    reason: str
    of_npc: bool


class CellsRefused(BaseFact):
    cells: tuple[CellRefused, ...]


SheetReport = Unlinked | SheetTurned | Exported | CellsRefused
