"""What commands ask of the spreadsheet."""

from collections.abc import Iterator
from typing import assert_never

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact
from tgbot.game.request import Request
from tgbot.store import imports, sheets


def perform(request: Request, action: ask.SheetAction) -> Iterator[Fact]:
    db, campaign_id = request.db, request.campaign_id
    match action:
        case ask.AskSheet(kind, spreadsheet):
            seat = request.seat
            sheets.ask(db, campaign_id, kind, seat.thread_id, spreadsheet, seat.person.id)
        case ask.Unlink():
            sheets.unlink(db, campaign_id)
            imports.call_off_link(db, campaign_id)
            yield rp.Unlinked()
        case ask.TurnSheet(cards):
            request.update(settings=request.record.settings.evolve(cards=cards))
            yield rp.SheetTurned(cards)
        case ask.Export():
            yield rp.Exported(request.seat.aside)
        case _:
            assert_never(action)
