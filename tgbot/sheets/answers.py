"""Answering /sheet, /sync and /import, where they were asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheets_sync.tabs.cards import Losses
from tgbot import actions as ask
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import Offer
from tgbot.campaign.seen import Audience
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.game.sheet import imports
from tgbot.messages.envelopes import Secret
from tgbot.messages.reply import Reply
from tgbot.store import sheets
from tgbot.store.sheets import SheetRequest
from tgbot.views.sheet import links


def answer(door: Door, request: SheetRequest, said: str | Reply | Offer) -> bool:
    """Close the request with these words or this preview, unless it is no longer open."""
    with door.db.transaction():
        if is_open := sheets.close_request(door.db, request):
            say(door, request, said)
    return is_open


def say(door: Door, request: SheetRequest, said: str | Reply | Offer) -> None:
    with _answering(door, request) as change:
        if isinstance(said, str):
            change.reply.say(said)
        elif isinstance(said, Reply):
            change.reply = said
        else:
            change.tell([imports.offer(change, said)], unheard=request.private)


def status(door: Door, request: SheetRequest, email: str) -> None:
    db, campaign_id = door.db, request.campaign_id
    said = Reply([links.status(request.audience, sheets.spreadsheet_of(db, *request.link), email)])
    if request.private and request.kind == "status" and request.audience is Audience.GROUP:
        said.say(links.beside_the_groups(sheets.spreadsheet_of(db, campaign_id, Audience.GM)))
    answer(door, request, said)


def turn(door: Door, request: SheetRequest, losses: Losses) -> None:
    """At once if people lose nothing by it, and then as the asker's own command."""
    cards = request.kind == "cards"
    if any(losses):
        answer(door, request, links.turn_would_lose(losses, cards))
        return
    with door.db.transaction():
        if sheets.close_request(door.db, request):
            with _answering(door, request, links.turn_command(cards)) as change:
                change.origin = Origin.COMMAND
                change.do(ask.TurnSheet(cards, anyway=True))


@contextmanager
def _answering(door: Door, request: SheetRequest, line: str = "") -> Iterator[Change]:
    campaign_id, record = request.campaign_id, door.record(request.campaign_id)
    author, is_gm = record.people.get(request.asker, ""), request.asker in record.gms
    audience = Audience.GM if request.private else Audience.GROUP
    with door.change(campaign_id, Origin.SHEET, author, line, audience) as change:
        change.answer_in(request.thread_id)
        change.quiet = request.private
        yield change
    if request.private:
        # Only /sync may come from a player, and its answer tells nothing of the game.
        secret = Secret(campaign_id=campaign_id, for_gm=is_gm or request.kind != "sync")
        door.confide(request.asker, change.reply, secret)
