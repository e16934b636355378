"""Exact chances, found by running the rules themselves on every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import accumulate
from math import lcm
from typing import TypeVar

from rules import rolls
from rules.battle import fighters
from rules.battle.battlefield import stats, strike
from rules.battle.skirmish import attack
from rules.characters import bestiary
from rules.effects import powers
from rules.model.actions import Attack, Cast
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.effects import damage
from rules.model.effects.damage import Blow
from rules.model.effects.stats import Terms, stat
from rules.model.effects.stats import advantage as edge_of
from rules.model.events import Contest
from rules.model.gear import Weapon
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power, Stat
from rules.notation.dice import Amount, Dice
from rules.rolls import Try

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
    own: Terms = ()  # what gear and conditions add for the attacker
    theirs: Terms = ()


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
        means = powers.named(me, action.power, ruleset)
    else:
        means = fighters.wielded(campaign.put(me), action, ruleset)
    aimed = isinstance(action, Attack) and action.aimed
    here = isinstance(campaign.battle, Battlefield)
    if (
        not (here or on_field)
        and isinstance(means, Power)
        and (campaign.battle or powers.works_off_field(means))
    ):
        if not powers.works_off_field(means):
            raise Refusal(Why.TECHNIQUE_OFF_FIELD, what=means.name)
        save = None if means.friendly else means.traits.save
        lands = 1 - danger(Try(target, save), ruleset) if save else Fraction(1)
        return _landing(
            lands, powers.blow_of(me, means, ruleset), means.traits.half, target, ruleset
        )
    if not (here or on_field or aimed) and isinstance(action, Attack) and isinstance(means, Weapon):
        edge, _ = attack.edge(campaign, action, ruleset)
        return skirmish_attack(me, target, means, edge, ruleset)
    if here and campaign.fighter(me.id) and campaign.fighter(target.id):
        numbers = strike.contest(campaign, me.id, target.id, means, aimed, ruleset)
    else:
        numbers = strike.face_to_face(me, target, means, aimed, ruleset)
    hit = Fraction(1) if isinstance(means, Power) and means.friendly else field_hit(numbers)
    found = _landing(hit, stats.blow(me, means, ruleset), means.traits.half, target, ruleset)
    return replace(
        found,
        on_field=True,
        own=numbers.accuracy_terms + found.own,
        theirs=numbers.resistance_terms,
    )


def skirmish_attack(
    attacker: Character, target: Character, weapon: Weapon, advantage: bool, ruleset: Ruleset
) -> AttackOdds:
    ways = damage.resistances(target, attack.kinds(weapon), ruleset)
    rolled = distribution(
        lambda d: attack.roll(attacker, target, weapon, (advantage, False), ruleset, d).damage
    )
    dealt = _mapped(rolled, lambda amount: damage.resisted(amount, ways))
    own = (stat(attacker, each, ruleset, weapon).terms for each in (Stat.ATTACK, Stat.DAMAGE))
    return replace(
        _summary(1 - rolled.get(0, Fraction()), dealt, target.health),
        advantage=advantage or edge_of(attacker, ruleset, weapon) is not None,
        own=sum(own, ()),
        theirs=stat(target, Stat.ARMOR, ruleset).terms,
    )


@lru_cache(maxsize=1024)
def field_hit(numbers: Contest) -> Fraction:
    return distribution(lambda dice: strike.hits(numbers, strike.throw(dice))).get(True, Fraction())


def _landing(
    hit: Fraction, blow: Blow | None, half: bool, target: Character, ruleset: Ruleset
) -> AttackOdds:
    """With `half`, what does not hit still deals half."""
    whole = {0: Fraction(1)}
    for amount, kinds in blow.parts if blow else ():
        ways = damage.resistances(target, kinds, ruleset)
        part = _mapped(_totals(amount), partial(damage.resisted, ways=ways))
        whole = _added(whole, part) if len(whole) > 1 or 0 not in whole else part
    dealt = {amount: hit * p for amount, p in whole.items()}
    for total, p in whole.items() if half else ():
        dealt[total // 2] = dealt.get(total // 2, 0) + (1 - hit) * p
    return replace(_summary(hit, dealt, target.health), own=blow.terms if blow else ())


def _mapped(chances: dict[int, Fraction], rule: Callable[[int], int]) -> dict[int, Fraction]:
    mapped: dict[int, Fraction] = {}
    for value, p in chances.items():
        mapped[rule(value)] = mapped.get(rule(value), 0) + p
    return mapped


def _added(one: dict[int, Fraction], other: dict[int, Fraction]) -> dict[int, Fraction]:
    """In whole numbers of ways, since fractions are slow to multiply a million times."""
    scales = [lcm(*(p.denominator for p in each.values())) for each in (one, other)]
    first, second = (
        [(v, int(p * n)) for v, p in each.items()]
        for each, n in zip((one, other), scales, strict=True)
    )
    ways = Counter[int]()
    for a, m in first:
        for b, n in second:
            ways[a + b] += m * n
    return {total: Fraction(count, scales[0] * scales[1]) for total, count in ways.items()}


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


def _summary(hit: Fraction, chances: dict[int, Fraction], health: int) -> AttackOdds:
    mean = sum((max(dealt, 0) * p for dealt, p in chances.items()), Fraction())
    kill = sum((p for dealt, p in chances.items() if dealt >= health), Fraction())
    return AttackOdds(hit, mean, kill)
