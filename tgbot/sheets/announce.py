"""What a merge brought, as a change to the campaign and as words for its audience."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.model import events as ev
from rules.model.character import Role
from sheets_sync.merge.merging import Problem
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.records import Records
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import CellRefused, CellsRefused, Fact
from tgbot.campaign.seen import Audience
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.messages.reply import Reply
from tgbot.store import journal
from tgbot.store.sheets import Link
from tgbot.views.journal import offer_taking_back
from tgbot.views.sheet import news


@contextmanager
def change_by(
    door: Door, link: Link, author: str = news.AUTHOR, line: str = ""
) -> Iterator[Change]:
    with door.change(link.campaign_id, Origin.SHEET, author, line, link.audience) as change:
        yield change
        change.quiet |= change.seat.out_of_sight and not change.reply.lines


def take(change: Change, records: Records, problems: Mapping[str, list[Problem]]) -> None:
    """Carry the accepted edits out, and tell of them and of everything that was turned down."""
    start = len(change.reply.lines)
    facts = change.do(*records.actions)
    if len(change.reply.lines) > start:
        change.reply.lines.insert(start, news.HEADINGS[change.seat.audience])
    offer_claims(change, facts)
    cells = [
        (p.secret, CellRefused(title, p.name, p.header, p.typed, p.reason, title == BESTIARY.title))
        for title, found in problems.items()
        for p in found
    ]
    out_of_sight = change.seat.out_of_sight
    if refused := tuple(cell for secret, cell in cells if out_of_sight or not secret):
        change.tell([CellsRefused(refused)], unheard=out_of_sight)
    if not out_of_sight and (kept := [cell for secret, cell in cells if secret]):
        news.kept_from_the_group(change.private, kept)


def offer_claims(change: Change, facts: list[Fact]) -> None:
    born = (fact.who for fact in facts if isinstance(fact, ev.Created))
    if free := [hero for hero in born if hero.role is Role.HERO and hero.owner is None]:
        news.offer_claims(change.reply, free)


def tell_held(door: Door, change: Change, lines: list[str], since: int | None) -> None:
    """Edits of the group's sheet that are journalled already, in a message of their own."""
    reply = Reply([news.HEADINGS[Audience.GROUP], *lines], silent=True)
    if since is not None:
        offer_taking_back(reply, journal.sheet_edits(door.db, change.campaign_id, since))
    door.send(change.seat.chat_id, reply, change.seat.thread_id)


def tell_gm(change: Change, text: str) -> None:
    if change.seat.audience is Audience.GM:
        news.warn_of_own_sheet(change.reply, text)
    else:
        news.call_gms(change.reply, change.record, text)
    change.reply.silent = False
