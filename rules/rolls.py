"""Danger rolls and opposed rolls."""

from collections.abc import Callable
from typing import NamedTuple

from rules.characters import bearing, bestiary
from rules.model import gear
from rules.model.actions import Check
from rules.model.campaign import Campaign
from rules.model.character import Ability, Character
from rules.model.draft import Draft, living
from rules.model.effects import stats
from rules.model.events import Attempt, DangerRolled, Event, OpposedRolled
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


def edge(trying: Try, ruleset: Ruleset) -> tuple[bool, bool, stats.Term | None]:
    """Whether it has advantage, whether heavy armour took that away, and what gave it unasked."""
    who, ability, asked, _, _ = trying
    given = None if asked else stats.advantage(who, ruleset)
    advantage = asked or given is not None
    if advantage and ability is Ability.DEXTERITY and gear.in_heavy_armor(who, ruleset):
        return False, True, None
    return advantage, False, given


def attempt(trying: Try, ruleset: Ruleset, dice: Dice) -> Attempt:
    who, ability, _, extra, _ = trying
    advantage, cancelled, given = edge(trying, ruleset)
    bonus = stats.stat(living(who), Stat(ability), ruleset)
    roll = roll_2d6(dice, bonus.total + extra, advantage)
    return Attempt(who, ability, roll, cancelled, extra, bonus.terms, given)


def spend(draft: Draft, tried: Attempt) -> None:
    """What lasted «до броска» has had its roll."""
    bearing.spend(draft, tried.who.id, (*tried.terms, tried.edge))


def danger(trying: Try, ruleset: Ruleset, dice: Dice) -> DangerRolled:
    tried = attempt(trying, ruleset, dice)
    needed = ruleset.rolls.danger if trying.needed is None else trying.needed
    return DangerRolled(tried, needed, tried.roll.total >= needed)


def risk(draft: Draft, trying: Try, told: Callable[[DangerRolled], Event]) -> bool:
    """Make a danger roll, tell it as this event, and say whether it succeeds."""
    draft.tell(told(rolled := danger(trying, draft.ruleset, draft.dice)))
    spend(draft, rolled.attempt)
    return rolled.success


def actor_wins(actor_total: int, defender_total: int) -> bool:
    return actor_total > defender_total


def oppose(draft: Draft, actor: Check, defender: Check) -> None:
    tries = [trying(draft.campaign, each, draft.ruleset) for each in (actor, defender)]
    if living(tries[0].who).id == living(tries[1].who).id:
        raise Refusal(Why.SAME_CHARACTER)
    first, second = (attempt(each, draft.ruleset, draft.dice) for each in tries)
    totals = first.roll.total, second.roll.total
    draft.tell(OpposedRolled(first, second, actor_wins(*totals), totals[0] == totals[1]))
    spend(draft, first)
    spend(draft, second)
