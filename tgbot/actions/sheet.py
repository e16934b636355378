"""The spreadsheet."""

from typing import Literal

from rules.model.actions.base import BaseAction, Manner, May


class AskSheet(BaseAction, may=May.ANYONE, manner=Manner.ALOUD):
    """A command never waits for Google: this leaves a request, and `tgbot.sheets` answers it."""

    kind: Literal["link", "status", "sync"]
    spreadsheet: str = ""


class Unlink(BaseAction, may=May.GM, manner=Manner.ALOUD):
    pass


class TurnSheet(BaseAction, may=May.GM, manner=Manner.ALOUD):
    cards: bool


class Export(BaseAction, may=May.ANYONE, manner=Manner.QUIET):
    pass


SheetAction = AskSheet | Unlink | TurnSheet | Export
