"""Actions about the campaign itself: its start, GMs, settings and end."""

from collections.abc import Iterator
from dataclasses import replace

from tgbot import actions as ask
from tgbot.campaign import calendar
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Prompt
from tgbot.campaign.reports import Fact
from tgbot.game import private, seating, undo
from tgbot.game.request import Request
from tgbot.game.seats import SeatRole
from tgbot.store import buttons, campaigns, seats


def perform(request: Request, action: ask.CampaignAction) -> Iterator[Fact]:
    record = request.record
    match action:
        case ask.StartGame():
            yield _start(request)
        case ask.TakeOver():
            _take_over(request)
        case ask.NameGm(person, appointed):
            others = tuple(gm for gm in record.gms if gm != person.id)
            if not (gms := tuple(dict.fromkeys((*record.gms, person.id))) if appointed else others):
                raise Denied(Denial.LAST_GM)
            request.update(gms=gms, people=record.people | {person.id: person.name})
            yield rp.GmsListed(changed=gms != record.gms)
        case ask.Introduce(person):
            request.update(people=record.people | {person.id: person.name})
        case ask.ChangeSetting(field, value):
            request.update(settings=record.settings.evolve(**{field: value}))
            yield rp.SettingsListed(calendar.night_after(request.now, request.record), field)
        case ask.Undo(entries):
            yield from undo.take_back(request, entries)
        case ask.Forget():
            campaigns.delete(request.db, request.campaign_id)
            buttons.forget_chat(request.db, request.seat.home or request.seat.chat_id)
            yield rp.Forgotten()
        case ask.AwaitText(control):
            prompt = Prompt(
                control=control, asked=request.now, out_of_sight=request.seat.out_of_sight
            )
            request.update(prompts=record.prompts | {request.seat.person.id: prompt})
        case ask.Remark(text):
            yield rp.Remarked(text)


def _take_over(request: Request) -> None:
    seat = request.seat
    if seat.is_admin and seat.gms_gone and not seat.is_gm:
        request.update(gms=(seat.person.id,))
        request.seat, request.origin = replace(seat, role=SeatRole.GM), Origin.TAKEOVER


def _start(request: Request) -> Fact:
    db, seat = request.db, request.seat
    if seat.private and seating.has_groups(db, seat.person.id):
        return private.listed(request)
    if seat.campaign_id is not None:
        _take_over(request)
        return rp.Welcomed(request.record.gm_names, False, seat.private)
    solo = campaigns.in_chat(db, seat.chat_id)  # kept by one who left their group
    campaign_id = solo or seating.found(request)
    if seat.private and any(place.chosen for place in seats.of(db, seat.person.id)):
        seats.choose(db, seat.person.id, campaign_id)
    return rp.Welcomed((seat.person.name,), not solo, seat.private)
