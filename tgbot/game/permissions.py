"""Who may ask for what. Every action of every seat passes `permit`."""

from typing import assert_never

from rules.combat import casting
from rules.model.actions import adventure as do
from rules.model.actions import effects as fx
from rules.model.actions import running as run
from rules.model.actions.fighting import Cast, FighterAction
from rules.model.battle import Out
from rules.model.character import Character
from rules.model.draft import battle_of
from tgbot.campaign.denial import Denial, Denied
from tgbot.game import actions as ask
from tgbot.game.actions import Action
from tgbot.game.request import Request
from tgbot.game.seats import Role
from tgbot.game.slow import actions as slow
from tgbot.store import seats

PLAYERS_FIELDS = {"name", "hands", "worn", "belt", "backpack", "coins", "health", "notes", "dinner"}

_GONE = (Out.FLED, Out.SURRENDERED)  # only the GM brings them back

_BY_CLOCK = ask.ClockAction | slow.BY_CLOCK
_BY_SHEET = do.SetFields | do.Admit | do.IssueId | fx.Define
_BY_ANYONE = (
    ask.RollDice
    | ask.SaveRoll
    | ask.ListRolls
    | ask.TakeOver
    | ask.Introduce
    | ask.AwaitText
    | ask.Remark
    | ask.ShowCharacter
    | ask.Show
    | ask.Consult
    | ask.ShowTurn
    | ask.ShowJournal
    | ask.WeighChecks
    | ask.WeighOpposed
    | ask.WeighAttack
    | slow.BY_ANYONE
)
_BY_GM = (
    do.Award
    | do.IssueId
    | do.Admit
    | do.Bring
    | do.Remove
    | do.ClearGround
    | do.Night
    | do.FullRest
    | do.Shelter
    | fx.GmAction
    | run.StartBattle
    | run.NoticeAmbush
    | run.Skip
    | run.PlayNpcs
    | run.RollMorale
    | run.Withdraw
    | run.StopBattle
    | ask.NameGm
    | ask.ChangeSetting
    | ask.Undo
    | ask.Forget
    | slow.PlayOn
    | ask.Unlink
    | ask.TurnSheet
    | ask.ImportAction
)
# Each names its character as `by`.
_BY_ITS_PLAYER = (
    FighterAction
    | do.Equip
    | do.Choose
    | do.Learn
    | do.Retire
    | do.ChangeHealth
    | do.SetShieldHabit
    | do.Take
    | do.Put
    | do.Drop
    | do.Give
    | do.Pay
    | do.ChangeCoins
    | do.Loot
    | do.Dine
    | do.GiveMedicine
    | do.Check
    | fx.HeroAction
    | slow.BY_ITS_PLAYER
)


def permit(request: Request, action: Action) -> None:
    """Raise `Denied` unless this seat may do this."""
    seat = request.seat
    if not isinstance(action, ask.PersonalAction | slow.SeatAction):
        require_campaign(request)
    if seat.aside and isinstance(action, ask.Forget):
        raise Denied(Denial.ONLY_IN_GROUP)
    if isinstance(action, _BY_CLOCK) or seat.role is Role.CLOCK:
        allowed = isinstance(action, _BY_CLOCK) and seat.role is Role.CLOCK
    elif seat.role is Role.SHEET:
        allowed = isinstance(action, _BY_SHEET)
    else:
        return None if seat.is_gm else _permit_player(request, action)
    if not allowed:
        raise PermissionError(f"{seat.role.name} cannot ask for {type(action).__name__}")
    return None


def _permit_player(request: Request, action: Action) -> None:
    seat = request.seat
    if isinstance(action, _BY_ANYONE):
        return
    if isinstance(action, _BY_GM | _BY_CLOCK):
        require_gm(request)
        return
    if isinstance(action, _BY_ITS_PLAYER):
        require_control(request, request.character(action.by))
        if isinstance(action, Cast) and _harms_outside_battle(request, action):
            require_gm(request, Denial.GM_HARM)
        return
    match action:
        case ask.StartGame():
            if seat.campaign_id is None and not seat.is_admin:
                raise Denied(Denial.NOT_AN_ADMINISTRATOR)
        case do.CreateHero(owner=owner):
            if owner != seat.person.id:
                require_gm(request)
        case do.PlayAs(hero_id, owner):
            if owner != seat.person.id:
                require_gm(request)
            if (hero := request.character(hero_id)).owner not in (None, owner):
                player = request.record.player_name(hero)
                raise Denied(Denial.HAS_A_PLAYER, who=hero.name, player=player)
        case do.SetFields(who, values):
            require_control(request, request.character(who))
            for field in values.keys() - PLAYERS_FIELDS:
                require_gm(request, Denial.GM_FIELD, field=field)
        case do.Oppose(actor, defender):
            if not seat.controls(request.character(defender.by)):
                require_control(request, request.character(actor.by))
        case run.Join(recruits):
            for recruit in recruits:
                require_control(request, request.character(recruit.id))
                if (was := battle_of(request.game).find(recruit.id)) and was.out in _GONE:
                    require_gm(request)
        case ask.AskSheet(kind):
            if kind != "sync":
                require_gm(request)
        case ask.Simulate() | ask.Export():
            if request.record.settings.hidden:
                require_gm(request, Denial.GM_WHILE_HIDDEN)
        case _:
            assert_never(action)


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


def _harms_outside_battle(request: Request, cast: Cast) -> bool:
    """With no initiative to wait for, a player could otherwise kill anyone with a word."""
    if not casting.is_hostile(cast.power) or request.game.fighter(cast.by):
        return False
    peaceful = (
        each for each in (cast.target, *cast.more) if each and not request.game.fighter(each)
    )
    return not all(request.seat.controls(request.character(each)) for each in peaceful)
