"""Danger rolls and opposed rolls."""

from typing import NamedTuple

from rules.characters import bearing, bestiary
from rules.model import gear
from rules.model.actions import Check
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character
from rules.model.draft import Draft, living
from rules.model.effects import stats
from rules.model.events import Attempt, DangerRolled, OpposedRolled
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from rules.notation.dice import Dice, roll_2d6


class Try(NamedTuple):
    who: Character
    ability: Ability
    advantage: bool = False
    bonus: int = 0
    needed: int | None = None


def trying(campaign: Campaign, check: Check, ruleset: Ruleset) -> Try:
    who = bestiary.lookup(campaign, check.by, ruleset)
    advantage = check.advantage or bool(check.specialisation)
    return Try(who, check.ability, advantage, check.bonus, check.needed)


def attempt(trying: Try, ruleset: Ruleset, dice: Dice) -> Attempt:
    who, ability, advantage, extra, _ = trying
    edge = None if advantage else stats.advantage(who, ruleset)
    advantage = advantage or edge is not None
    cancelled = advantage and ability is Ability.DEXTERITY and gear.in_heavy_armor(who, ruleset)
    bonus = stats.stat(living(who), Stat(ability), ruleset)
    roll = roll_2d6(dice, bonus.total + extra, advantage and not cancelled)
    return Attempt(who, ability, roll, cancelled, extra, bonus.terms, None if cancelled else edge)


def spend(draft: Draft, tried: Attempt) -> None:
    """What lasted «до броска» has had its roll."""
    bearing.spend(draft, tried.who.id, (*tried.terms, tried.edge))


def danger(trying: Try, ruleset: Ruleset, dice: Dice) -> DangerRolled:
    tried = attempt(trying, ruleset, dice)
    needed = ruleset.rolls.danger if trying.needed is None else trying.needed
    return DangerRolled(tried, needed, tried.roll.total >= needed)


def actor_wins(actor_total: int, defender_total: int) -> bool:
    return actor_total > defender_total


def opposed(actor: Try, defender: Try, ruleset: Ruleset, dice: Dice) -> OpposedRolled:
    if living(actor.who).id == living(defender.who).id:
        raise Refusal(Why.SAME_CHARACTER)
    first, second = attempt(actor, ruleset, dice), attempt(defender, ruleset, dice)
    totals = first.roll.total, second.roll.total
    return OpposedRolled(first, second, actor_wins(*totals), totals[0] == totals[1])
