"""Sensible play, chosen among the legal actions: for /auto and for simulations."""

from functools import lru_cache

from rules.combat import fighters, system
from rules.combat.battlefield import slots, stats, strike
from rules.combat.skirmish import attack, line
from rules.forecast import odds
from rules.model import gear
from rules.model.actions.fighting import (
    Attack,
    Cast,
    Defend,
    Drink,
    EndTurn,
    FighterAction,
    Move,
    Step,
)
from rules.model.battle import Battlefield, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, Outcome, battle_of
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power
from rules.notation.dice import Dice, roll_2d6

# An action's worth is the share of an enemy's health that it is expected to take.
_URGENT, _BETTER_THAN_NOTHING = 2.0, 0.001


def choose(campaign: Campaign, fighter_id: str, ruleset: Ruleset) -> FighterAction:
    legal = system.of(campaign).legal_actions(campaign, fighter_id, ruleset)
    return max(legal, key=lambda action: worth(campaign, action, ruleset))


def play_npcs(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    """Until a player is awaited, but never past the next round."""
    draft, last_round = Draft(campaign), battle_of(campaign).round + 1
    while draft.campaign.battle and draft.battle.round <= last_round:
        if not (npcs := [each for each in system.awaited(draft.campaign) if draft[each].is_npc]):
            break
        action = choose(draft.campaign, npcs[0], ruleset)
        draft.take(system.of(campaign).apply(draft.campaign, action, ruleset, dice))
    if draft.campaign is campaign:
        waiting = fighters.names(draft[each] for each in system.awaited(campaign))
        raise Refusal(Why.NOT_NPC_TURN, who=waiting)
    return draft.outcome


def worth(campaign: Campaign, action: FighterAction, ruleset: Ruleset) -> float:
    """Of a legal action."""
    match action:
        case Attack(by, target, aimed=aimed):
            weapon = fighters.wielded(campaign, action, ruleset)
            # Aiming costs a whole turn, so it pays only where a plain strike is nearly hopeless.
            cost = 1 + stats.speed(campaign.character(by), ruleset) if aimed else 1
            return _harm(campaign, by, target, weapon, aimed, ruleset) / cost
        case Cast(by, power, target) if target and power.heals:
            return _URGENT if _badly_hurt(campaign.character(target)) else -1
        case Cast(by, power, target) if target:
            return _harm(campaign, by, target, power, False, ruleset) or -1
        case Drink(by, item) if gear.traits(item, ruleset).heals:
            return _URGENT if _badly_hurt(campaign.character(by)) else -1
        case Move():
            return _move_worth(campaign, action, ruleset)
        case Step():
            return _step_worth(campaign, action, ruleset)
        case Defend():
            return _BETTER_THAN_NOTHING / 2
        case EndTurn():
            return 0
    return -1


def _badly_hurt(character: Character) -> bool:
    return 3 * character.health <= character.max_health


def _harm(
    campaign: Campaign, by: str, at: str, means: Weapon | Power, aimed: bool, ruleset: Ruleset
) -> float:
    attacker, target = campaign.character(by), campaign.character(at)
    if isinstance(campaign.battle, Battlefield):
        amount = stats.damage(attacker, means, ruleset)
        chance = odds.field_hit(strike.contest(campaign, by, at, means, aimed, ruleset))
        return float(chance) * min(amount.mean / target.health, 1) if amount else 0
    if isinstance(means, Power):
        return min(means.damage.mean / target.health, 1) if means.damage else 0
    lead = attacker.attack - gear.armor(target, ruleset)
    return _share(lead, attack.adjustment(means, ruleset), target.health, ruleset)


@lru_cache(maxsize=4096)
def _share(lead: int, adjusted: int, health: int, ruleset: Ruleset) -> float:
    def dealt(dice: Dice) -> int:
        roll = roll_2d6(dice, lead)
        return min(attack.damage(roll.kept, roll.total, adjusted, ruleset), health)

    return float(sum(damage * p for damage, p in odds.distribution(dealt).items())) / health


def _move_worth(campaign: Campaign, move: Move, ruleset: Ruleset) -> float:
    fighter = fighters.fighting(campaign, move.by)
    shoots = gear.weapon(campaign.character(move.by), ruleset).ranged
    if move.away:
        cornered = shoots and not fighter.walked and line.in_melee(campaign, fighter, ruleset)
        return _URGENT / 2 if cornered else -1
    nearest = move.other == line.nearest_enemy(campaign, fighter).id
    return _BETTER_THAN_NOTHING if nearest and not shoots else -1


def _step_worth(campaign: Campaign, step: Step, ruleset: Ruleset) -> float:
    """A melee fighter stuck in support steps into a row where it is the front."""
    battle, fighter = slots.field_of(campaign), fighters.fighting(campaign, step.by)
    if slots.is_front(battle, fighter) or gear.weapon(campaign.character(step.by), ruleset).ranged:
        return -1
    others = slots.taken(battle, fighter.side) - {fighter.place}
    return -1 if slots.is_covered(step.slot, others) else _URGENT / 4


def play_out(campaign: Campaign, ruleset: Ruleset, dice: Dice, rounds: int) -> tuple[Campaign, int]:
    """Everybody fights on to the end or the round limit; return the end and the last round."""
    in_force, last = system.of(campaign), 1
    while (battle := campaign.battle) and battle.round <= rounds:
        last = battle.round
        if isinstance(battle, Skirmish) and battle.question:
            campaign, _ = in_force.skip(campaign, ruleset, dice)
        else:
            action = choose(campaign, in_force.awaited(campaign)[0], ruleset)
            campaign, _ = in_force.apply(campaign, action, ruleset, dice)
    return campaign, last
