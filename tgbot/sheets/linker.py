"""Answering a link: who may have the spreadsheet, and what becomes of it."""

from collections.abc import Awaitable, Callable

from rules.russian.text import fold
from sheets_sync.google.client import Fault, GoogleError
from tgbot.game.door import Door
from tgbot.sheets import answers, linking, moving, troubles
from tgbot.sheets.gateway import Gateway
from tgbot.sheets.linking import Survey
from tgbot.store import campaigns, departures, imports, sheet_owners, sheets
from tgbot.store.sheet_owners import Owner
from tgbot.store.sheets import LinkState, SheetRequest

IsMember = Callable[[int, int], Awaitable[bool]]  # of a campaign, and a person


class Later(Exception):
    """Google is away, and the request stays open."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


async def seek(door: Door, gateway: Gateway, request: SheetRequest, spreadsheet: str) -> None:
    try:
        offer = await linking.look_for_party(gateway, spreadsheet)
    except GoogleError as error:
        _failed(door, gateway, request, error.fault, writing=False)
    else:
        answers.answer(door, request, offer or answers.NOTHING_OF_THEIRS)


async def link(
    door: Door, gateway: Gateway, request: SheetRequest, is_member: IsMember | None
) -> bool:
    """Whether it is linked now. The old link stays until the new one has been read and written."""
    db, spreadsheet, writing = door.db, request.spreadsheet, False
    recorded = sheet_owners.of(db, spreadsheet)
    moves = recorded is not None and recorded.campaign_id != request.campaign_id
    try:
        surveyed = await linking.look_before_linking(door, gateway, request, moves)
        owner = recorded or sheet_owners.of(db, *surveyed.ids)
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
        if sheet_owners.of(db, spreadsheet) != recorded:
            return False  # another chat was quicker, so this one is judged anew
        if not answers.answer(
            door, request, surveyed.offer or answers.linked(surveyed, spreadsheet)
        ):
            return False
        if not (surveyed.offer and owner):  # a preview takes nothing from another campaign
            sheet_owners.give(db, spreadsheet, request.campaign_id)
        if not surveyed.offer:
            _attach(door, request, surveyed, trusted)
        if surveyed.sequel:
            answers.say(door, request, surveyed.sequel)
    return not surveyed.offer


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
    return chat_id is None or not departures.has(door.db, chat_id, request.asker)


def _is_proven(door: Door, request: SheetRequest, surveyed: Survey) -> bool:
    """If not, say how: only an editor can give a tab a title."""
    db, campaign_id, spreadsheet = door.db, request.campaign_id, request.spreadsheet
    known = sheet_owners.code(db, campaign_id, spreadsheet)
    if known and any(known in fold(tab.title) for tab in surveyed.tabs):
        return True
    with db.transaction():
        code = known or sheet_owners.issue_code(db, campaign_id, spreadsheet)
        answers.answer(door, request, answers.proof_wanted(code, spreadsheet, again=bool(known)))
    return False


def _attach(door: Door, request: SheetRequest, surveyed: Survey, trusted: bool) -> None:
    db, campaign_id, spreadsheet = door.db, request.campaign_id, request.spreadsheet
    state = LinkState(places=surveyed.ours) if surveyed.ours else None
    if former := sheets.linked_elsewhere(db, campaign_id, spreadsheet):
        known = moving.take_away(door, former, spreadsheet)
        if trusted and request.kind == "link":
            state = moving.bring_heroes(door, request, door.record(former), known)
    if request.kind == "link":
        imports.call_off_link(db, campaign_id)
    sheets.link(db, campaign_id, spreadsheet, door.clock())
    if state:
        sheets.save_link_state(db, campaign_id, state, door.clock())


def _failed(
    door: Door, gateway: Gateway, request: SheetRequest, fault: Fault, writing: bool
) -> None:
    text = troubles.sentence(troubles.explain(fault, writing, gateway.email))
    if fault in (Fault.AWAY, Fault.QUOTA):
        raise Later(text)
    again = "" if "/sheet" in text else "\nПотом повторите /sheet со ссылкой."
    answers.answer(door, request, text + again)
