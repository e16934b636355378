"""A private chat's choice of game, and whispers."""

from collections.abc import Iterator

from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.reports import Fact
from tgbot.game import seating
from tgbot.game.request import Request
from tgbot.store import campaigns, chats, seats


def games(request: Request, action: ask.SeatAction) -> Iterator[Fact]:
    db, user = request.db, request.seat.person.id
    if not request.seat.private:
        raise Denied(Denial.ONLY_IN_PRIVATE)
    if isinstance(action, ask.ChooseGame):
        chosen = action.campaign_id or campaigns.in_chat(db, user) or seating.found(request)
        if chosen not in seats.held(db, user):
            raise Denied(Denial.NO_SEAT)
        seats.choose(db, user, chosen)
    yield listed(request)


def listed(request: Request) -> rp.GamesListed:
    db, seat, found = request.db, request.seat, []
    for campaign_id, chat_id in seats.held(db, seat.person.id).items():
        record = campaigns.load(db, campaign_id)[1]
        hero = seat.hero(record.game)
        about = record.title, record.gm_names, hero.name if hero else ""
        solo, is_gm = chat_id == seat.chat_id, seat.person.id in record.gms
        found.append(rp.Game(campaign_id, *about, solo, is_gm))
    return rp.GamesListed(tuple(found), seating.in_private(db, seat.person.id))


def whisper(request: Request, action: ask.Whisper) -> Iterator[Fact]:
    record, seat = request.record, request.seat
    users = dict.fromkeys(() if action.to else record.gms)
    home = seat.home or seat.chat_id
    for who in map(request.character, action.to):
        if who.is_npc or not who.owner or chats.has_left(request.db, home, who.owner):
            raise Denied(Denial.NO_PLAYER, who=who.name)
        users[who.owner] = None
    hero = None if seat.is_gm else seat.hero(request.game)
    back = (hero.id,) if hero else (() if seat.is_gm else None)
    yield from (rp.Letter(user, seat.person.name, action.text, back) for user in users)
    names = tuple(record.people.get(user, "игрок") for user in users)
    yield rp.Whispered(names, overheard=not seat.private)
