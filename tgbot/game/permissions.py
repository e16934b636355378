"""Who may ask for what. Every action of every seat passes `permit`."""

from rules.battle import casting
from rules.effects import powers
from rules.model import actions as do
from rules.model.actions.base import May
from rules.model.battle import Out
from rules.model.character import Character
from rules.model.draft import battle_of
from rules.model.items import without
from rules.model.refusal import Refusal, Why
from tgbot import actions as ask
from tgbot.actions import Action
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.seen import Veiled
from tgbot.game.request import Request
from tgbot.game.seats import SeatRole
from tgbot.store import seats

PLAYERS_FIELDS = {"name", "hands", "worn", "belt", "backpack", "coins", "health", "notes", "dinner"}

_GONE = (Out.FLED, Out.SURRENDERED)  # only the GM brings them back

_MACHINES = {SeatRole.CLOCK: May.CLOCK, SeatRole.SHEET: May.SHEET}
_PEOPLE = May.STRANGER | May.ANYONE | May.PLAYER | May.GM


def permit(request: Request, action: Action) -> None:
    """Raise `Denied` unless this seat may do this."""
    seat = request.seat
    if May.STRANGER not in action.may:
        require_campaign(request)
    if not action.may & _MACHINES.get(seat.role, _PEOPLE):
        raise PermissionError(f"{seat.role.name} cannot ask for {type(action).__name__}")
    if seat.out_of_sight and isinstance(action, ask.Forget):
        raise Denied(Denial.ONLY_IN_GROUP)
    if seat.role is not SeatRole.PLAYER:
        return
    if May.GM in action.may:
        require_gm(request)
    if May.PLAYER in action.may:
        for actor in action.actors():
            require_control(request, request.character(actor))
    _require_fit_values(request, action)


def _require_fit_values(request: Request, action: Action) -> None:
    """A player may ask for these, but some of their values are for a GM to give."""
    seat = request.seat
    match action:
        case ask.StartGame() if seat.campaign_id is None and not seat.is_admin:
            raise Denied(Denial.NOT_AN_ADMINISTRATOR)
        case do.CreateHero(owner=owner) | do.PlayAs(owner=owner) if owner != seat.person.id:
            require_gm(request)
        case do.PlayAs(hero_id, owner):
            if (hero := request.character(hero_id)).owner not in (None, owner):
                player = request.record.player_name(hero)
                raise Denied(Denial.HAS_A_PLAYER, who=hero.name, player=player)
        case do.SetFields(values=values):
            for field in values.keys() - PLAYERS_FIELDS:
                require_gm(request, Denial.GM_FIELD, field=field)
        case do.Oppose(actor, defender) if not seat.controls(request.character(defender.by)):
            require_control(request, request.character(actor.by))
        case do.Cast() if _harms_outside_battle(request, action):
            require_gm(request, Denial.GM_HARM)
        case do.Join(recruits):
            earlier = (battle_of(request.game).find(recruit.id) for recruit in recruits)
            if any(was and was.out in _GONE for was in earlier):
                require_gm(request)
        case do.TakeBack() if not seat.is_gm:
            _require_in_sight(request, action)
        case ask.Simulate() if request.record.settings.hidden:
            require_gm(request, Denial.GM_WHILE_HIDDEN)
        case _:
            pass


def _require_in_sight(request: Request, taking: do.TakeBack) -> None:
    """Or what a veiled ally has could be found out by trying."""
    ally = request.seen.game.character(taking.ally)
    beyond_its_load = taking.coins or without(taking.items, ally.belongings)
    if isinstance(ally, Veiled) and ally.ally and beyond_its_load:
        raise Refusal(Why.THINGS_HIDDEN, who=ally.name)


def require_campaign(request: Request) -> None:
    if (seat := request.seat).campaign_id is None:
        to_pick = seat.private and seats.of(request.db, seat.person.id)
        raise Denied(Denial.NO_SEAT if to_pick else Denial.NO_CAMPAIGN)


def require_gm(request: Request, why: Denial = Denial.GM_ONLY, **facts: object) -> None:
    if not request.seat.is_gm:
        raise Denied(why, gms=", ".join(request.record.gm_names), **facts)


def require_control(request: Request, character: Character) -> Character:
    if not request.seat.controls(character):
        raise Denied(Denial.NOT_YOURS, who=character.name)
    return character


def _harms_outside_battle(request: Request, cast: do.Cast) -> bool:
    """With no initiative to wait for, a player could otherwise kill anyone with a word."""
    power = powers.named(request.character(cast.by), cast.power, request.ruleset)
    if not casting.is_hostile(power) or request.game.fighter(cast.by):
        return False
    named = filter(None, (cast.target, *cast.more))
    peaceful = (each for each in named if not request.game.fighter(each))
    return not all(request.seat.controls(request.character(each)) for each in peaceful)
