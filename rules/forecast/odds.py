"""Exact chances, found by running the rules themselves on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import TypeVar

from rules import rolls
from rules.battle import casting, fighters
from rules.battle.battlefield import strike
from rules.battle.battlefield.slots import Stance
from rules.battle.battlefield.strike import Strike
from rules.battle.skirmish import attack
from rules.battle.skirmish.attack import Swing
from rules.characters import bestiary
from rules.effects import powers
from rules.effects.powers import Casting
from rules.model.actions import Attack, Cast
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.effects import damage
from rules.model.effects.damage import Landing
from rules.model.effects.stats import Terms
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power, Resistance
from rules.notation.dice import Amount, Dice
from rules.rolls import Try

T = TypeVar("T", bound=Hashable)
_Outcomes = tuple[Fraction, tuple[tuple[int, Fraction], ...]]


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
        result = rule(dice)
        ways[result, prod([sides for _, sides in dice.wheels])] += 1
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
    own: Terms = ()  # what gear and conditions add for the attacker
    theirs: Terms = ()


@lru_cache(maxsize=1024)
def danger(trying: Try, ruleset: Ruleset) -> Fraction:
    chances = distribution(lambda dice: rolls.danger(trying, ruleset, dice).success)
    return chances.get(True, Fraction())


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
    made = _prepared(campaign, action, target, on_field, ruleset)
    hit, dealt = outcomes(made, target, ruleset)
    mean = sum((amount * p for amount, p in dealt), Fraction())
    kill = sum((p for amount, p in dealt if amount >= target.health), Fraction())
    if isinstance(made, Swing):
        own = made.attack_terms + made.damage_terms
        return AttackOdds(hit, mean, kill, False, made.advantage, own, made.armor_terms)
    own = made.blow.terms if made.blow else ()
    if isinstance(made, Casting):
        return AttackOdds(hit, mean, kill, own=own)
    own, theirs = made.contest.accuracy_terms + own, made.contest.resistance_terms
    return AttackOdds(hit, mean, kill, True, False, own, theirs)


def _prepared(
    campaign: Campaign, action: Attack | Cast, target: Character, on_field: bool, ruleset: Ruleset
) -> Swing | Strike | Casting:
    me = bestiary.lookup(campaign, action.by, ruleset)
    here = isinstance(campaign.battle, Battlefield)
    facing = bool(campaign.fighter(me.id) and campaign.fighter(target.id)) and here >= on_field
    aimed = isinstance(action, Attack) and action.aimed
    means: Weapon | Power
    if isinstance(action, Attack):
        means = fighters.wielded(campaign.put(me), action, ruleset)
        if not (here or on_field or aimed):
            advantage, _ = attack.edge(campaign, action, ruleset)
            return attack.swing(me, target, means, advantage, ruleset)
    else:
        means = powers.named(me, action.power, ruleset)
        if facing:
            casting.targets(campaign, action, ruleset)  # refuses one whom it does not reach
        if means.friendly or (not (here or on_field) and powers.works_off_field(means)):
            return powers.casting(me, target, means, ruleset)
        if campaign.battle and not (here or on_field):
            raise Refusal(Why.TECHNIQUE_OFF_FIELD, what=means.name)
    if here and facing:
        return strike.between(campaign, me.id, target.id, means, aimed, ruleset)
    return strike.strike(me, target, means, aimed, Stance(), ruleset)


def outcomes(made: Swing | Strike | Casting, target: Character, ruleset: Ruleset) -> _Outcomes:
    """The chance to hit, and that of each amount of damage that gets through to the target."""
    hit, dealt = Fraction(), dict[int, Fraction]()
    for landing, p in _landings(made).items():
        hit += p * landing.hit
        parts = landing.blow.parts if landing.blow else ()
        met = tuple((a, tuple(damage.resistances(target, kinds, ruleset))) for a, kinds in parts)
        for total, q in _through(met).items():
            amount = total if landing.hit else damage.halved(total)
            dealt[amount] = dealt.get(amount, 0) + p * q
    return hit, tuple(dealt.items())


@lru_cache(maxsize=1024)
def _landings(made: Swing | Strike | Casting) -> dict[Landing, Fraction]:
    return distribution(made.lands)


@lru_cache(maxsize=256)
def _through(parts: tuple[tuple[Amount, tuple[Resistance, ...]], ...]) -> dict[int, Fraction]:
    """In whole numbers of ways, since fractions are slow to multiply a million times."""
    whole = Counter({0: 1})
    for amount, resistances in parts:
        before, whole = whole, Counter()
        for total, ways in _totals(amount):
            left = damage.resisted(total, resistances)
            for earlier, count in before.items():
                whole[earlier + left] += count * ways
    among = whole.total()
    return {total: Fraction(count, among) for total, count in whole.items()}


def _totals(amount: Amount) -> Iterator[tuple[int, int]]:
    """Each with its ways. By running sums, since ten dice already fall in too many ways to list."""
    ways, lowest = [1], amount.bonus
    for count, sides in amount.dice:
        lowest += min(count, count * sides)
        for _ in range(abs(count)):
            sums = [0, *accumulate(ways + [0] * (sides - 1))]
            ways = [sums[end] - sums[max(end - sides, 0)] for end in range(1, len(sums))]
    return enumerate(ways, lowest)
