"""A linked spreadsheet passes from one campaign to another."""

from contextlib import suppress

from rules.model.actions import Admit
from rules.model.character import Character
from rules.model.refusal import Refusal
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.game.audiences import secrets
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.sheets import announce
from tgbot.store import sheets
from tgbot.store.sheets import Link, LinkState, SheetRequest
from tgbot.views.sheet import links

_PREPARED = ("house", "definitions", "secret_definitions", "creatures")


def take_away(door: Door, link: Link, spreadsheet: str) -> LinkState:
    """The campaign goes on without its sheet. The answer is what it knew of it."""
    state = sheets.link_state(door.db, link.campaign_id, spreadsheet)
    assert state
    sheets.let_go(door.db, spreadsheet)
    with announce.change_by(door, link) as change:
        change.reply.say(links.OWN_MOVED_AWAY if change.seat.out_of_sight else links.MOVED_AWAY)
    return state


def bring_heroes(door: Door, request: SheetRequest, old: Record, known: LinkState) -> LinkState:
    """For the GM of both: the heroes come whole, with what no cell shows.

    They keep their IDs and their bases, so an edit that was not read yet still counts. House
    rules, «Справочник» and the bestiary come too, with their secrets, into a game that has none.
    """
    tabs = {title: Memory(styled=memory.styled) for title, memory in known.tabs.items()}
    memory = tabs[CHARACTERS.title] = known.tabs.get(CHARACTERS.title, Memory())
    with announce.change_by(door, request.link) as change:
        if not request.private:
            change.answer_in(request.thread_id)
        settings, game = change.record.settings.evolve(cards=old.settings.cards), change.game
        own = {name: getattr(old.game, name) for name in _PREPARED}
        if any(own.values()) and not any(getattr(game, name) for name in _PREPARED):
            change.update(game=game.evolve(**own))
            settings = settings.evolve(hidden=settings.hidden or old.settings.hidden)
            if secrets.taken_out(change.game) != secrets.taken_out(game):
                change.reply.say(links.RULES_CAME)
            for tab in (BESTIARY, DEFINITIONS):
                tabs[tab.title] = known.tabs.get(tab.title, Memory())
        change.update(settings=settings)
        facts: list[Fact] = []
        seated = {hero.owner for hero in change.game.roster}
        for hero in old.game.roster:
            if change.game.find(hero.id) or not (came := _admit(change, hero, seated)):
                memory.names.pop(hero.id, None)  # or its row would be cleared as a removed hero's
                memory.base.pop(hero.id, None)
            else:
                facts += came
        announce.offer_claims(change, facts)
    return LinkState(tabs, places=known.places)


def _admit(change: Change, hero: Character, seated: set[int | None]) -> list[Fact]:
    """A player keeps their heroes if they have spoken in the new chat and have none there."""
    values = {name: value for name, value in hero.__dict__.items() if name not in ("id", "role")}
    if hero.owner not in change.record.people or hero.owner in seated:
        values |= {"owner": None, "benched": False}
    with suppress(Refusal):
        return change.do(Admit(values, hero.role, hero.id))
    return []
