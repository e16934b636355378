"""Danger rolls and opposed rolls."""

from rules.adventure import bestiary
from rules.model import gear
from rules.model.actions.adventure import Check
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character
from rules.model.draft import living
from rules.model.events import Attempt, DangerRolled, OpposedRolled
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice, roll_2d6

# Who rolls, with which ability, and whether with advantage.
Try = tuple[Character, Ability, bool]


def trying(campaign: Campaign, check: Check, ruleset: Ruleset) -> Try:
    who = bestiary.lookup(campaign, check.by, ruleset)
    return who, check.ability, check.advantage or bool(check.specialisation)


def attempt(trying: Try, ruleset: Ruleset, dice: Dice) -> Attempt:
    who, ability, advantage = trying
    cancelled = advantage and ability is Ability.DEXTERITY and gear.in_heavy_armor(who, ruleset)
    roll = roll_2d6(dice, living(who).bonus(ability), advantage and not cancelled)
    return Attempt(who, ability, roll, cancelled)


def danger(trying: Try, ruleset: Ruleset, dice: Dice) -> DangerRolled:
    tried, needed = attempt(trying, ruleset, dice), ruleset.rolls.danger
    return DangerRolled(tried, needed, tried.roll.total >= needed)


def actor_wins(actor_total: int, defender_total: int) -> bool:
    return actor_total > defender_total


def opposed(actor: Try, defender: Try, ruleset: Ruleset, dice: Dice) -> OpposedRolled:
    if living(actor[0]).id == living(defender[0]).id:
        raise Refusal(Why.SAME_CHARACTER)
    first, second = attempt(actor, ruleset, dice), attempt(defender, ruleset, dice)
    totals = first.roll.total, second.roll.total
    return OpposedRolled(first, second, actor_wins(*totals), totals[0] == totals[1])
