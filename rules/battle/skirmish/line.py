"""Distances and movement along the line."""

from rules.battle.fighters import fighting
from rules.model.actions import Move
from rules.model.battle import Fighter, Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import Draft, battle_of
from rules.model.events import Moved
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset


def skirmish_of(campaign: Campaign) -> Skirmish:
    if isinstance(battle := battle_of(campaign), Skirmish):
        return battle
    raise Refusal(Why.ONLY_IN_SKIRMISH)


def gap(one: Fighter, other: Fighter) -> int:
    return abs(one.place - other.place)


def nearest_enemy(campaign: Campaign, fighter: Fighter) -> Fighter:
    return min(battle_of(campaign).standing(1 - fighter.side), key=lambda f: gap(fighter, f))


def in_melee(campaign: Campaign, fighter: Fighter, ruleset: Ruleset) -> bool:
    return gap(fighter, nearest_enemy(campaign, fighter)) <= ruleset.skirmish.reach


def metres_left(fighter: Fighter, ruleset: Ruleset) -> int:
    """Ruling: what one move leaves unused can still close in on a target, or follow the action."""
    return max(ruleset.skirmish.move - fighter.walked, 0)


def lunge(fighter: Fighter, ruleset: Ruleset) -> int:
    """How far away an enemy can be struck in melee in this turn."""
    return metres_left(fighter, ruleset) + ruleset.skirmish.reach


def approach(fighter: Fighter, target: Fighter, ruleset: Ruleset) -> int:
    """The metres to walk until the target is within reach."""
    return max(gap(fighter, target) - ruleset.skirmish.reach, 0)


def beside(fighter: Fighter, target: Fighter, ruleset: Ruleset) -> Fighter:
    """The fighter as they would stand after walking up."""
    if not (metres := approach(fighter, target, ruleset)):
        return fighter
    place = fighter.place + metres * _towards(fighter, target)
    return fighter.evolve(place=place, walked=fighter.walked + metres)


def measure(
    campaign: Campaign, fighter: Fighter, move: Move, budget: int, ruleset: Ruleset
) -> tuple[Fighter, int]:
    """Whom the move is relative to, and its length."""
    if move.other == fighter.id:
        raise Refusal(Why.SAME_CHARACTER)
    other = fighting(campaign, move.other) if move.other else nearest_enemy(campaign, fighter)
    if budget <= 0:
        raise Refusal(Why.NO_MOVE_LEFT, limit=ruleset.skirmish.move)
    if move.metres is not None:
        if not 0 < move.metres <= budget:
            raise Refusal(Why.MOVE_TOO_LONG, limit=budget)
        return other, move.metres
    if move.away:
        return other, budget
    if not (metres := approach(fighter, other, ruleset)):
        raise Refusal(Why.ALREADY_CLOSE, who=campaign.character(other.id).name)
    return other, min(metres, budget)


def walk(draft: Draft, fighter_id: str, other: Fighter, metres: int, away: bool = False) -> None:
    fighter = draft.fighter(fighter_id)
    place = fighter.place + metres * _towards(fighter, other) * (-1 if away else 1)
    draft.set_fighter(fighter_id, place=place, walked=fighter.walked + metres)
    draft.tell(Moved(draft[fighter_id], metres, away, draft[other.id], abs(place - other.place)))


def _towards(fighter: Fighter, other: Fighter) -> int:
    if fighter.place == other.place:
        return -1 if fighter.side else 1  # the way that the side faced at the start
    return 1 if other.place > fighter.place else -1
