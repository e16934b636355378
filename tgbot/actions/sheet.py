"""The group's spreadsheet, and the GM's own."""

from rules.model.actions.base import BaseAction, Manner, May, Via
from tgbot.campaign.seen import Audience


class LinkSheet(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.CHAT):
    """A command never waits for Google: this leaves a request, and `tgbot.sheets` answers it."""

    spreadsheet: str
    audience: Audience = Audience.GROUP


class ShowSheet(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.CHAT):
    audience: Audience = Audience.GROUP


class SyncSheets(BaseAction, may=May.ANYONE, manner=Manner.QUIET, via=Via.WORDS):
    pass


class Unlink(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    audience: Audience = Audience.GROUP


class TurnSheet(BaseAction, may=May.GM | May.SHEET, manner=Manner.QUIET, via=Via.CHAT):
    cards: bool
    anyway: bool = False  # whatever becomes of people's formulas and formatting


class Export(BaseAction, may=May.ANYONE, manner=Manner.QUIET, via=Via.WORDS):
    pass


SheetAction = LinkSheet | ShowSheet | SyncSheets | Unlink | TurnSheet | Export
