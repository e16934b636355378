"""Orders: what a fighter is to do when their turn comes.

An order may wait for days, so it holds ids and names, and becomes actions only when it runs.
"""

from collections.abc import Sequence
from typing import Literal, assert_never

from rules.battle import fighters, system
from rules.battle.battlefield import stats
from rules.effects import powers
from rules.model import actions as do
from rules.model import gear
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import battle_of
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.value import Value
from rules.russian.text import bare_name, fold

Orderable = (
    do.Attack | do.Cast | do.Drink | do.Fetch | do.Move | do.Step | do.Defend | do.Flee | do.EndTurn
)


_LASTING = {Why.ONLY_ON_FIELD, Why.ONLY_IN_SKIRMISH, Why.OWN_SIDE, Why.NOT_FIGHTING, Why.DEAD}


class Walk(Value):
    other: str | None = None
    away: bool = False
    metres: int | None = None


class Deed(Value):
    kind: Literal["attack", "cast", "drink", "fetch", "move", "step", "defend", "flee", "end"]
    targets: tuple[str, ...] = ()
    thing: str | None = None  # an item or a power; of an attack, "" for fists and None for any
    advantage: bool = False
    aimed: bool = False
    slot: int = 0
    walk: Walk | None = None  # the deed itself, or what follows it

    @property
    def concerns(self) -> tuple[str, ...]:
        return self.targets + ((self.walk.other,) if self.walk and self.walk.other else ())


class Order(Value):
    id: str  # the fighter's
    deeds: tuple[Deed, ...]


def deed_of(action: Orderable) -> Deed:
    match action:
        case do.Attack(_, target, weapon, advantage, aimed, then):
            thing = weapon and (weapon.item or "")
            manner = {"thing": thing, "advantage": advantage, "aimed": aimed, "walk": _walk(then)}
            return Deed(kind="attack", targets=(target,)).evolve(**manner)
        case do.Cast(_, power, target, then, more):
            targets = (target, *more) if target else ()
            return Deed(kind="cast", targets=targets, thing=power.name, walk=_walk(then))
        case do.Drink(_, item, then):
            return Deed(kind="drink", thing=item, walk=_walk(then))
        case do.Fetch(_, item, then):
            return Deed(kind="fetch", thing=item, walk=_walk(then))
        case do.Move():
            return Deed(kind="move", walk=_walk(action))
        case do.Step(_, slot):
            return Deed(kind="step", slot=slot)
        case do.Defend():
            return Deed(kind="defend")
        case do.Flee():
            return Deed(kind="flee")
        case do.EndTurn():
            return Deed(kind="end")
        case _:
            assert_never(action)


def _walk(move: do.Move | None) -> Walk | None:
    return Walk(other=move.other, away=move.away, metres=move.metres) if move else None


def action_of(campaign: Campaign, by: str, deed: Deed, ruleset: Ruleset) -> Orderable:
    """With things and powers as they are now. It never picks another target."""
    if not all(map(campaign.find, deed.concerns)):
        raise Refusal(Why.ORDERED_TARGET_GONE)
    walk, thing = deed.walk, deed.thing or ""
    then = do.Move(by, walk.other, walk.away, walk.metres) if walk else None
    match deed.kind:
        case "attack":
            weapon = None if deed.thing is None else _weapon(thing, ruleset)
            return do.Attack(by, deed.targets[0], weapon, deed.advantage, deed.aimed, then)
        case "cast":
            caster = campaign.character(by)
            known = (p for p in powers.known(caster, ruleset) if fold(p.name) == fold(thing))
            if not (power := next(known, None)):
                raise Refusal(Why.ORDERED_POWER_GONE, who=caster.name, what=thing)
            return do.Cast(by, power, next(iter(deed.targets), None), then, deed.targets[1:])
        case "drink":
            return do.Drink(by, thing, then)
        case "fetch":
            return do.Fetch(by, thing, then)
        case "move":
            return then or do.Move(by)
        case "step":
            return do.Step(by, deed.slot)
        case "defend":
            return do.Defend(by)
        case "flee":
            return do.Flee(by)
        case "end":
            return do.EndTurn(by)
        case unknown:
            assert_never(unknown)


def _weapon(item: str, ruleset: Ruleset) -> gear.Weapon:
    if not (weapon := gear.as_weapon(item, ruleset) if item else gear.UNARMED):
        raise Refusal(Why.NOT_A_WEAPON, what=bare_name(item))
    return weapon


def rehearsal(campaign: Campaign, by: str, ruleset: Ruleset) -> Campaign:
    """The battle as it stands, but with this fighter's turn come."""
    battle, fighter = battle_of(campaign), fighters.fighting(campaign, by)
    if isinstance(battle, Skirmish):
        if fighter.side != battle.side or fighter.done:
            battle = battle.put(fighter.evolve(walked=0, done=False))
        return campaign.evolve(battle=battle.evolve(side=fighter.side, question=None))
    if battle.current.id == by:
        return campaign
    actions = max(stats.speed(campaign.character(by), ruleset), 1)
    turn = battle.fighters.index(fighter)
    return campaign.evolve(battle=battle.evolve(turn=turn, actions=actions, acted=False))


def actions_left(campaign: Campaign, order: Order, ruleset: Ruleset) -> int:
    """How many more deeds the turn has room for after these. Below zero, they do not fit in it."""
    game = rehearsal(campaign, order.id, ruleset)
    battle = battle_of(game)
    skirmish = isinstance(battle, Skirmish)
    walked = fighters.fighting(game, order.id).walked
    left = 2 - bool(walked) if isinstance(battle, Skirmish) else battle.actions
    for deed in order.deeds:
        closes = deed.kind != "move" if skirmish else deed.kind in ("fetch", "flee", "end")
        left = min(left - 1, 0) if closes else left - 1
    return left


def is_hopeless(refusal: Refusal) -> bool:
    """No move by anybody before the order's turn would make it legal."""
    return refusal.why in _LASTING


class _WouldRoll(Exception):
    pass


class _NoDice:
    def roll(self, sides: int) -> int:
        raise _WouldRoll


def check(campaign: Campaign, by: str, deeds: Sequence[Deed], ruleset: Ruleset) -> None:
    """Raise the refusal that the deeds would meet in this turn before a die falls."""
    in_force = system.of(campaign)
    for deed in deeds:
        action = action_of(campaign, by, deed, ruleset)
        try:
            campaign, _ = in_force.apply(campaign, action, ruleset, _NoDice())
        except _WouldRoll:
            return
        if by not in system.awaited(campaign):
            return
