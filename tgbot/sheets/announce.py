"""What a merge brought, as a change to the campaign and as words for the chat."""

from collections.abc import Mapping
from itertools import islice

from rules.model import events as ev
from rules.model.character import Role
from sheets_sync.merge.merging import Problem
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.records import Records
from tgbot.campaign.person import Person
from tgbot.campaign.reports import CellRefused, CellsRefused, Fact
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.messages.controls import Control, Say
from tgbot.messages.reply import Reply
from tgbot.messages.text import listed, mention
from tgbot.store import journal
from tgbot.views.journal import offer_taking_back

AUTHOR = "таблица"
HEADING = "📝 Из таблицы:"
MOST_BUTTONS = 10


def records_of(change: Change) -> Records:
    return Records(change.game, change.ruleset, change.record.people)


def take(change: Change, records: Records, problems: Mapping[str, list[Problem]]) -> None:
    """Carry the accepted edits out, and tell of them and of everything that was turned down."""
    if records.events:
        change.reply.say(HEADING)
    offer_claims(change, change.do(*records.actions))
    refused = tuple(
        CellRefused(title, p.name, p.header, p.typed, p.reason, of_npc=title == BESTIARY.title)
        for title, found in problems.items()
        for p in found
    )
    if refused:
        change.tell([CellsRefused(refused)])


def offer_claims(change: Change, facts: list[Fact]) -> None:
    born = (fact.who for fact in facts if isinstance(fact, ev.Created))
    if free := [hero for hero in born if hero.role is Role.HERO and hero.owner is None]:
        change.reply.say(f"Заберите своего персонажа кнопкой или командой: /claim {free[0].name}")
        claims = (Control(f"🙋 {hero.name}", Say(f"claim #{hero.id}")) for hero in free)
        change.reply.offer(islice(claims, MOST_BUTTONS))


def tell_held(door: Door, change: Change, lines: list[str], since: int | None) -> None:
    """Edits that are journalled already, in a message of their own."""
    reply = Reply([HEADING, *lines], silent=True)
    if since is not None:
        offer_taking_back(reply, journal.sheet_edits(door.db, change.campaign_id, since))
    door.send(change.seat.chat_id, reply, change.seat.thread_id)


def tell_gm(change: Change, text: str) -> None:
    record = change.record
    gms = (Person(id=gm, name=name) for gm, name in zip(record.gms, record.gm_names, strict=True))
    change.reply.say(["⚠️ ", *listed(map(mention, gms)), f", {text}"])
    change.reply.silent = False
