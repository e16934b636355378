"""Answering a link: who may have the spreadsheet, and what becomes of it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from rules.model.actions import Admit
from rules.model.character import Character
from rules.model.refusal import Refusal
from rules.russian.text import fold
from sheets_sync.google import batch_turn, survey
from sheets_sync.google.client import Fault, GoogleError
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.cards import Losses
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game.audiences import secrets
from tgbot.game.change import Change
from tgbot.game.door import Door
from tgbot.sheets import announce, answers, linking
from tgbot.sheets.gateway import Gateway
from tgbot.sheets.linking import Survey
from tgbot.store import campaigns, chats, imports, sheets
from tgbot.store.sheets import Link, LinkState, Owner, SheetRequest
from tgbot.views.sheet import links, troubles
from tgbot.views.sheet.imports.terms import renamed, unread_tabs

IsMember = Callable[[int, int], Awaitable[bool]]  # of a campaign, and a person
_PREPARED = ("house", "definitions", "secret_definitions", "creatures")


class Later(Exception):
    """Google is away, and the request stays open. Its text is for the asker."""


async def look(door: Door, gateway: Gateway, request: SheetRequest, spreadsheet: str) -> None:
    """Answer what needs a look at the linked spreadsheet: /import, or turning «Персонажи»."""
    try:
        if request.kind == "import":
            offer = await linking.look_for_party(gateway, spreadsheet)
            answers.answer(door, request, offer or links.NOTHING_OF_THEIRS)
        else:
            answers.turn(door, request, await _losses(door, gateway, request, spreadsheet))
    except GoogleError as error:
        _failed(door, gateway, request, error.fault, writing=False)


async def _losses(door: Door, gateway: Gateway, request: SheetRequest, spreadsheet: str) -> Losses:
    """Two reads tell what turning «Персонажи» would cost."""
    state = sheets.link_state(door.db, request.campaign_id, spreadsheet)
    known = state.places.get(CHARACTERS.title) if state else None
    _, tabs = await gateway.look(survey.list_pages, spreadsheet)
    if not (heroes := next((tab for tab in tabs if known and tab.id == known.id), None)):
        return Losses()
    theirs = [tab for tab in tabs if tab.title not in {own.copy_title for own in TABS}]
    return await gateway.look(batch_turn.losses, spreadsheet, theirs, heroes)


async def link(
    door: Door, gateway: Gateway, request: SheetRequest, is_member: IsMember | None
) -> bool:
    """Whether it is linked now. The old link stays until the new one has been read and written."""
    db, spreadsheet, writing = door.db, request.spreadsheet, False
    recorded = sheets.owner_of(db, spreadsheet)
    try:
        surveyed = await _survey(door, gateway, request, recorded)
        if not surveyed:
            answers.answer(door, request, links.OF_THE_OTHER_AUDIENCE[request.audience])
            return False
        owner = recorded or sheets.owner_of(db, *surveyed.ids)
        trusted = await _is_trusted(door, request, owner, is_member)
        if request not in sheets.requests(db):
            return False  # called off meanwhile, so no tab may be renamed
        if not trusted and not _is_proven(door, request, surveyed):
            return False
        writing = True
        await gateway.write(spreadsheet, surveyed.first_write)
    except GoogleError as error:
        _failed(door, gateway, request, error.fault, writing)
        return False
    with db.transaction():
        if sheets.owner_of(db, spreadsheet) != recorded:
            return False  # another chat was quicker, so this one is judged anew
        if not answers.answer(door, request, surveyed.offer or _linked(request, surveyed)):
            return False
        if not (surveyed.offer and owner):  # a preview takes nothing from another campaign
            sheets.set_owner(db, spreadsheet, *request.link)
        if not surveyed.offer:
            _attach(door, request, surveyed, trusted)
        if surveyed.sequel:
            answers.say(door, request, surveyed.sequel)
    return not surveyed.offer


async def _survey(
    door: Door, gateway: Gateway, request: SheetRequest, recorded: Owner | None
) -> Survey | None:
    """None if it has been the other audience's. Nobody looks for a party in the GM's own."""
    if recorded and recorded.audience is not request.audience:
        return None
    if request.audience is Audience.GROUP:
        moves = recorded is not None and recorded.campaign_id != request.campaign_id
        return await linking.look_before_linking(door, gateway, request, moves)
    surveyed = Survey(*await gateway.look(survey.list_pages, request.spreadsheet))
    return None if any(tab.title == CHARACTERS.copy_title for tab in surveyed.tabs) else surveyed


def _linked(request: SheetRequest, surveyed: Survey) -> str:
    if request.audience is Audience.GM:
        return links.own_linked(surveyed.title, request.spreadsheet)
    remarks = [*renamed(surveyed.moved, done=True), *unread_tabs(surveyed.unread)]
    return links.linked(surveyed.title, request.spreadsheet, remarks, request.private)


async def _is_trusted(
    door: Door, request: SheetRequest, owner: Owner | None, is_member: IsMember | None
) -> bool:
    """It is nobody's, this campaign's, or that of another which the asker still runs."""
    if not owner or owner.campaign_id == request.campaign_id:
        return True
    if request.asker not in owner.gms or owner.campaign_id is None:
        return request.asker in owner.gms
    if is_member:
        return await is_member(owner.campaign_id, request.asker)
    chat_id = campaigns.chat_of(door.db, owner.campaign_id)
    return chat_id is None or not chats.has_left(door.db, chat_id, request.asker)


def _is_proven(door: Door, request: SheetRequest, surveyed: Survey) -> bool:
    """If not, say how: only an editor can give a tab a title."""
    db, campaign_id, spreadsheet = door.db, request.campaign_id, request.spreadsheet
    known = sheets.code(db, campaign_id, spreadsheet)
    if known and any(known in fold(tab.title) for tab in surveyed.tabs):
        return True
    with db.transaction():
        code = known or sheets.issue_code(db, campaign_id, spreadsheet)
        wanted = links.proof_wanted(code, spreadsheet, request.audience, again=bool(known))
        answers.answer(door, request, wanted)
    return False


def _attach(door: Door, request: SheetRequest, surveyed: Survey, trusted: bool) -> None:
    db, campaign_id, spreadsheet = door.db, request.campaign_id, request.spreadsheet
    state = LinkState(places=surveyed.ours) if surveyed.ours else None
    shared = request.audience is Audience.GROUP
    if former := sheets.linked_elsewhere(db, campaign_id, spreadsheet):
        known = _take_away(door, Link(former, request.audience), spreadsheet)
        if shared and trusted and request.kind == "link":
            state = _bring_heroes(door, request, door.record(former), known)
    if shared and request.kind == "link":
        imports.call_off_link(db, campaign_id)
    sheets.link(db, request.link, spreadsheet, door.clock())
    if not shared and (state := sheets.link_state(db, campaign_id, spreadsheet)):
        state.gm = request.asker
    if state:
        sheets.save_link_state(db, spreadsheet, state, door.clock())


def _failed(
    door: Door, gateway: Gateway, request: SheetRequest, fault: Fault, writing: bool
) -> None:
    text = troubles.sentence(troubles.explain(fault, writing, gateway.email))
    if fault in (Fault.AWAY, Fault.QUOTA):
        raise Later(text)
    linking_now = request.kind in ("link", "adopt")
    answers.answer(door, request, links.try_again(text, request.audience) if linking_now else text)


def _take_away(door: Door, link: Link, spreadsheet: str) -> LinkState:
    """The campaign goes on without its sheet. The answer is what it knew of it."""
    state = sheets.link_state(door.db, link.campaign_id, spreadsheet)
    assert state
    sheets.let_go(door.db, spreadsheet)
    with announce.change_by(door, link) as change:
        change.reply.say(links.OWN_MOVED_AWAY if change.seat.out_of_sight else links.MOVED_AWAY)
    return state


def _bring_heroes(door: Door, request: SheetRequest, old: Record, known: LinkState) -> LinkState:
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
