"""Actions about the campaign itself, its sheet, and a person's own rolls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from rules import notation
from tgbot.campaign import calendar
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.journal import Kind
from tgbot.campaign.record import Prompt
from tgbot.campaign.reports import Fact
from tgbot.game import actions as ask
from tgbot.game import seating
from tgbot.game.request import Request
from tgbot.game.running import undo
from tgbot.game.seats import Role
from tgbot.game.slow import private
from tgbot.store import buttons, campaigns, imports, saved_rolls, seats, sheets

MOST_SAVED_ROLLS = 50


def personal(request: Request, action: ask.PersonalAction) -> Iterator[Fact]:
    db, person = request.db, request.seat.person
    match action:
        case ask.StartGame() if request.seat.private and seating.has_groups(db, person.id):
            yield private.listed(request)
        case ask.StartGame() if request.seat.campaign_id is None:
            solo = campaigns.in_chat(db, request.seat.chat_id)  # kept by one who left their group
            campaign_id = solo or seating.found(request)
            if request.seat.private and any(place.chosen for place in seats.of(db, person.id)):
                seats.choose(db, person.id, campaign_id)
            yield rp.Welcomed((person.name,), new=not solo)
        case ask.StartGame():
            _take_over(request)
            yield rp.Welcomed(request.record.gm_names, new=False)
        case ask.RollDice(dice):
            yield rp.DiceRolled(person.name, notation.roll(dice, request.dice))
        case ask.SaveRoll(name, formula):
            own = saved_rolls.of(db, person.id)
            if formula is None:
                saved_rolls.delete(db, person.id, name)
            elif name in own or len(own) < MOST_SAVED_ROLLS:
                saved_rolls.put(db, person.id, name, formula)
            else:
                raise Denied(Denial.TOO_MANY_SAVED_ROLLS, limit=MOST_SAVED_ROLLS)
            yield rp.RollSaved(name, formula)
        case ask.ListRolls():
            yield rp.RollsListed(person.id, saved_rolls.of(db, person.id))
        case _:
            assert_never(action)


def campaign(request: Request, action: ask.CampaignAction) -> Iterator[Fact]:
    record = request.record
    match action:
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
        case ask.AwaitText(line):
            prompt = Prompt(line=line, asked=request.now, aside=request.seat.aside)
            request.update(prompts=record.prompts | {request.seat.person.id: prompt})
        case ask.Remark(text):
            yield rp.Remarked(text)
        case _:
            assert_never(action)


def sheet(request: Request, action: ask.SheetAction) -> Iterator[Fact]:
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


def _take_over(request: Request) -> None:
    seat = request.seat
    if seat.is_admin and seat.gms_gone and not seat.is_gm:
        request.update(gms=(seat.person.id,))
        request.seat, request.kind = replace(seat, role=Role.GM), Kind.TAKEOVER
