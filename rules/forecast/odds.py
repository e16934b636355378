"""Exact chances, found by running the rules themselves on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

from rules.adventure import bestiary, rolls
from rules.adventure.rolls import Try
from rules.combat import fighters
from rules.combat.battlefield import stats, strike
from rules.combat.skirmish import attack
from rules.model import gear
from rules.model.actions.fighting import Attack, Cast
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.events import Contest
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power
from rules.notation.dice import NOTHING, Amount, Dice

T = TypeVar("T", bound=Hashable)


class _Odometer:
    """Dice that show each sequence of faces in turn."""

    def __init__(self) -> None:
        self.wheels: list[list[int]] = []  # a face and its die's sides
        self.position = 0

    def roll(self, sides: int) -> int:
        if self.position == len(self.wheels):
            self.wheels.append([1, sides])
        self.position += 1
        return self.wheels[self.position - 1][0]

    def advance(self) -> bool:
        self.position = 0
        while self.wheels and self.wheels[-1][0] == self.wheels[-1][1]:
            self.wheels.pop()
        if self.wheels:
            self.wheels[-1][0] += 1
        return bool(self.wheels)


def distribution(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    dice, ways = _Odometer(), Counter[tuple[T, int]]()
    while True:
        result, among = rule(dice), 1
        for _, sides in dice.wheels:
            among *= sides
        ways[result, among] += 1
        if not dice.advance():
            break
    chances: dict[T, Fraction] = {}
    for (result, among), count in ways.items():
        chances[result] = chances.get(result, Fraction()) + Fraction(count, among)
    return chances


@dataclass(frozen=True)
class AttackOdds:
    hit: Fraction
    mean_damage: Fraction  # of an attack, misses included
    kill: Fraction  # unless a shield is given up
    on_field: bool = False
    advantage: bool = False


def danger(trying: Try, ruleset: Ruleset) -> Fraction:
    return distribution(lambda dice: rolls.danger(trying, ruleset, dice).success).get(
        True, Fraction()
    )


def opposed(actor: Try, defender: Try, ruleset: Ruleset) -> Fraction:
    def totals(trying: Try) -> dict[int, Fraction]:
        return distribution(lambda dice: rolls.attempt(trying, ruleset, dice).roll.total)

    theirs = totals(defender).items()
    wins = (p * q for a, p in totals(actor).items() for b, q in theirs if rolls.actor_wins(a, b))
    return sum(wins, Fraction())


def of_attack(
    campaign: Campaign, action: Attack | Cast, target: Character, on_field: bool, ruleset: Ruleset
) -> AttackOdds:
    """Between fighters as they stand, and between any others face to face."""
    me = bestiary.lookup(campaign, action.by, ruleset)
    means: Weapon | Power
    if isinstance(action, Cast):
        means = action.power
    else:
        chosen = action.weapon and fighters.wielded(campaign.put(me), action, ruleset)
        means = chosen or gear.weapon(me, ruleset)
    aimed = isinstance(action, Attack) and action.aimed
    here = isinstance(campaign.battle, Battlefield)
    if not (here or on_field) and isinstance(means, Power) and (means.is_spell or campaign.battle):
        if not means.is_spell:
            raise Refusal(Why.TECHNIQUE_OFF_FIELD, what=means.name)
        return _summary(Fraction(1), _totals(means.damage or NOTHING), target.health)
    if not (here or on_field or aimed) and isinstance(action, Attack) and isinstance(means, Weapon):
        edge, _ = attack.edge(campaign, action, ruleset)
        return replace(skirmish_attack(me, target, means, edge, ruleset), advantage=edge)
    if here and campaign.fighter(me.id) and campaign.fighter(target.id):
        numbers = strike.contest(campaign, me.id, target.id, means, aimed, ruleset)
    else:
        numbers = strike.face_to_face(me, target, means, aimed, ruleset)
    return replace(field_strike(numbers, stats.damage(me, means, ruleset), target), on_field=True)


def skirmish_attack(
    attacker: Character, target: Character, weapon: Weapon, advantage: bool, ruleset: Ruleset
) -> AttackOdds:
    edge = (advantage, False)
    damage = distribution(lambda d: attack.roll(attacker, target, weapon, edge, ruleset, d).damage)
    return _summary(1 - damage.get(0, Fraction()), damage, target.health)


@lru_cache(maxsize=1024)
def field_hit(numbers: Contest) -> Fraction:
    return distribution(lambda dice: strike.hits(numbers, strike.throw(dice))).get(True, Fraction())


def field_strike(numbers: Contest, amount: Amount | None, target: Character) -> AttackOdds:
    hit = field_hit(numbers)
    totals = _totals(amount).items() if amount else ()
    return _summary(hit, {total: hit * p for total, p in totals if total > 0}, target.health)


def _totals(amount: Amount) -> dict[int, Fraction]:
    """By running sums, since ten dice already fall in too many ways to list."""
    ways, lowest = [1], amount.bonus
    for count, sides in amount.dice:
        lowest += min(count, count * sides)
        for _ in range(abs(count)):
            sums = [0, *accumulate(ways + [0] * (sides - 1))]
            ways = [sums[end] - sums[max(end - sides, 0)] for end in range(1, len(sums))]
    among = sum(ways)
    return {lowest + index: Fraction(count, among) for index, count in enumerate(ways)}


def _summary(hit: Fraction, damage: dict[int, Fraction], health: int) -> AttackOdds:
    mean = sum((max(dealt, 0) * p for dealt, p in damage.items()), Fraction())
    kill = sum((p for dealt, p in damage.items() if dealt >= health), Fraction())
    return AttackOdds(hit, mean, kill)
