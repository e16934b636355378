"""What commands ask of the spreadsheets."""

from collections.abc import Iterator

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game.request import Request
from tgbot.store import imports, sheets
from tgbot.store.sheets import Link, RequestKind


def perform(request: Request, action: ask.SheetAction) -> Iterator[Fact]:
    db, campaign_id, seat = request.db, request.campaign_id, request.seat
    match action:
        case ask.LinkSheet(spreadsheet, audience):
            leave(request, "link", spreadsheet, audience)
        case ask.ShowSheet(audience):
            leave(request, "status", audience=audience)
        case ask.SyncSheets():
            own = seat.audience is Audience.GM and sheets.spreadsheet_of(
                db, campaign_id, Audience.GM
            )
            if not own or sheets.spreadsheet_of(db, campaign_id):
                leave(request, "sync")
            if own:
                leave(request, "sync", audience=Audience.GM)
        case ask.Unlink(audience):
            _require_privacy(request, audience)
            sheets.unlink(db, Link(campaign_id, audience))
            if audience is Audience.GROUP:
                imports.call_off_link(db, campaign_id)
            yield rp.Unlinked(audience is Audience.GM)
        case ask.TurnSheet(cards, anyway):
            settings = request.record.settings
            sheets.call_off_turn(db, campaign_id)
            if cards != settings.cards and not anyway and sheets.has_own_cells(db, campaign_id):
                leave(request, "cards" if cards else "rows")
            else:
                request.update(settings=settings.evolve(cards=cards))
                yield rp.SheetTurned(cards)
        case ask.Export():
            yield rp.Exported(whole=seat.audience is Audience.GM, out_of_sight=seat.out_of_sight)


def leave(
    request: Request, kind: RequestKind, spreadsheet: str = "", audience: Audience = Audience.GROUP
) -> None:
    """A request, to be answered where it was made."""
    _require_privacy(request, audience)
    seat, link = request.seat, Link(request.campaign_id, audience)
    sheets.ask(
        request.db, link, kind, spreadsheet, seat.thread_id, seat.person.id, seat.out_of_sight
    )


def _require_privacy(request: Request, audience: Audience) -> None:
    if audience is Audience.GM and not (request.seat.out_of_sight or request.seat.private):
        raise Denied(Denial.GM_SHEET_IN_GROUP)
