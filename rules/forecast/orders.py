"""Orders: what a fighter is to do when their turn comes."""

from collections.abc import Sequence
from contextlib import suppress

from rules.battle import fighters, system
from rules.battle.battlefield import stats
from rules.model import actions as do
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import Draft, battle_of
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.value import Value
from rules.notation.dice import WouldRoll

Orderable = (
    do.Attack | do.Cast | do.Drink | do.Fetch | do.Move | do.Step | do.Defend | do.Flee | do.EndTurn
)


_LASTING = {Why.ONLY_ON_FIELD, Why.ONLY_IN_SKIRMISH, Why.OWN_SIDE, Why.NOT_FIGHTING, Why.DEAD}


class Order(Value):
    id: str  # the fighter's
    deeds: tuple[Orderable, ...]


def require_targets(campaign: Campaign, action: Orderable) -> None:
    """An order never picks another target."""
    if not all(campaign.find(each) for each in _named(action) if each):
        raise Refusal(Why.ORDERED_TARGET_GONE)


def _named(action: Orderable | None) -> tuple[str | None, ...]:
    match action:
        case do.Attack():
            return action.target, *_named(action.then)
        case do.Cast():
            return action.target, *action.more, *_named(action.then)
        case do.Drink() | do.Fetch():
            return _named(action.then)
        case do.Move():
            return (action.other,)
        case _:
            return ()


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
    """How many more moves the turn has room for after these. Below zero, they do not fit in it."""
    game = rehearsal(campaign, order.id, ruleset)
    battle = battle_of(game)
    walked = fighters.fighting(game, order.id).walked
    left = 2 - bool(walked) if isinstance(battle, Skirmish) else battle.actions
    for move in order.deeds:
        if isinstance(battle, Skirmish):
            closes = not isinstance(move, do.Move)
        else:
            closes = isinstance(move, do.Fetch | do.Flee | do.EndTurn)
        left = min(left - 1, 0) if closes else left - 1
    return left


def is_hopeless(refusal: Refusal) -> bool:
    """No move by anybody before the order's turn would make it legal."""
    return refusal.why in _LASTING


def check(campaign: Campaign, by: str, moves: Sequence[Orderable], ruleset: Ruleset) -> Campaign:
    """Play the moves until a die falls or the turn ends, and raise the refusal that they meet."""
    apply, draft = system.of(campaign).apply, Draft(campaign, ruleset)
    with suppress(WouldRoll):
        for move in moves:
            require_targets(draft.campaign, move)
            draft.untold(apply, fighters.as_meant(draft.campaign, move, ruleset))
            if by not in system.awaited(draft.campaign):
                break
    return draft.campaign
