"""What a strike, a power or a potion is worth: the share of an enemy's health that it should take.

A simulation asks this thousands of times, so answers are kept for each `Form`.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from rules.battle import casting
from rules.battle.battlefield import slots, stats, strike
from rules.battle.skirmish import attack
from rules.effects import powers
from rules.forecast import odds
from rules.model import gear
from rules.model.actions import FISTS
from rules.model.character import Character, Items
from rules.model.definitions import traits_of
from rules.model.effects import conditions, damage
from rules.model.effects.damage import Blow
from rules.model.effects.stats import advantage, stat
from rules.model.events import Contest
from rules.model.gear import Weapon
from rules.model.ruleset import Ruleset
from rules.model.tags import WEAPONS, Defence, ItemKind, Power, Stat, Traits
from rules.notation.dice import Dice, roll_2d6
from rules.rolls import Try
from rules.russian.text import bare_name
from rules.things import inventory

# For each round that a condition should last: a lost turn, and one point of a modifier.
_TURN, _POINT, _HORIZON = 0.2, 0.05, 3
_STATS = tuple(name for name in Character.model_fields if name not in ("id", "name", "health"))
_stats_of = itemgetter(*_STATS)


@dataclass(frozen=True, eq=False)
class Form:
    """A character but for its name and health, and what it can use without a search."""

    who: Character
    ruleset: Ruleset
    arms: tuple[tuple[str | None, Weapon], ...]  # as an attack names it, and as it is
    harmful: tuple[Power, ...]
    helpful: tuple[Power, ...]
    potions: tuple[str, ...]
    shoots: bool
    keeps_cover: bool


class Stance(NamedTuple):
    """How two stand on the battlefield. A skirmish has none."""

    from_front: bool
    at_front: bool
    guarded: bool


def form(character: Character, found: Items, ruleset: Ruleset) -> Form:
    return _form(_stats_of(character.__dict__), found, ruleset)


@lru_cache(maxsize=1024)
def _form(values: tuple[object, ...], found: Items, ruleset: Ruleset) -> Form:
    fields = dict(zip(_STATS, values, strict=True))
    who = Character.model_validate(fields | {"id": "", "name": "", "health": 1})
    handy = dict.fromkeys(inventory.handy(who, ruleset) + found)
    kinds = {item: gear.traits(item, ruleset).kind for item in handy}
    held = gear.weapon(who, ruleset)
    spare = [*(gear.as_weapon(i, ruleset) for i in handy if kinds[i] in WEAPONS), gear.UNARMED]
    ready = [p for p in dict.fromkeys(powers.known(who, ruleset)) if not powers.is_spent(who, p)]
    return Form(
        who,
        ruleset,
        (
            (None, held),
            *((other.item or FISTS, other) for other in spare if other and other != held),
        ),
        tuple(power for power in ready if not power.friendly),
        tuple(power for power in ready if power.friendly),
        tuple(item for item in handy if kinds[item] is ItemKind.POTION),
        held.ranged,
        slots.fights_from_afar(who, ruleset),
    )


@lru_cache(maxsize=8192)
def strikes(
    me: Form, foe: Form, health: int, stance: Stance | None
) -> tuple[tuple[float, str | None, bool, bool], ...]:
    """Each one's worth, its weapon, and whether it is aimed and ranged."""
    # Aiming costs a whole turn, so it pays only where a plain strike is nearly hopeless.
    costs = {False: 1} | ({True: 1 + stats.speed(me.who, me.ruleset)} if stance else {})
    found = (
        (harm(me, foe, health, stance, weapon, aimed) / cost, named, aimed, weapon.ranged)
        for aimed, cost in costs.items()
        for named, weapon in me.arms
    )
    best: dict[tuple[bool, bool], list[tuple[float, str | None, bool, bool]]] = {}
    for each in sorted(found, key=lambda each: -each[0]):
        # The rules refuse only a spare weapon that the hands cannot hold, so a few are enough.
        alike = best.setdefault(each[2:], [])
        if each[0] > 0 and (not alike or (alike[-1][1] and dict(me.arms)[alike[-1][1]].two_handed)):
            alike.append(each)
    return tuple(each for alike in best.values() for each in alike)


@lru_cache(maxsize=8192)
def harm(
    me: Form,
    foe: Form,
    health: int,
    stance: Stance | None,
    means: Weapon | Power,
    aimed: bool = False,
) -> float:
    ruleset, own = me.ruleset, means.traits
    if stance:
        chance = _field_chance(me, foe, means, stance, aimed)
        if chance is None:
            return 0
        dealt = _mean(stats.blow(me.who, means, ruleset), foe)
    elif isinstance(means, Power):
        if not (powers.works_off_field(means) and casting.is_hostile(means)):
            return 0
        chance = 1 - float(odds.danger(Try(foe.who, own.save), ruleset)) if own.save else 1
        dealt = _mean(powers.blow_of(me.who, means, ruleset), foe)
    else:
        chance, dealt = _skirmish_blow(me, foe, health, means)
    share = min(dealt / health, 1)
    left = min(_lingering(means, foe, health), 1 - share)
    return chance * (share + left) + (1 - chance) * own.half * min(dealt / 2 / health, 1)


def boon(name: str, traits: Traits, bearer: Character, ruleset: Ruleset) -> float:
    """Of the conditions that a friendly power or a potion leaves."""
    worth = 0.0
    for each in _left(name, traits, traits.lasts, bearer, ruleset):
        points = sum(value for _, value in each.modifiers) + 2 * each.advantage
        points += len(each.resistances) + 2 * (each.natural_armor is not None)
        worth += -1 if each.skips or _bleeds(each) else _POINT * points * _rounds(each)
    return -1 if traits.harms else worth


def heals(name: str, traits: Traits, bearer: Character) -> bool:
    mends = any(tick.heals and not tick.nightly for tick in traits.ticks)
    new = conditions.key(name) not in map(conditions.key, bearer.conditions)
    return bool(traits.heals) or (mends and new)


def _field_chance(
    me: Form, foe: Form, means: Weapon | Power, stance: Stance, aimed: bool
) -> float | None:
    penalty = slots.penalty(stance.from_front, stance.at_front, means.ranged, me.ruleset)
    if penalty is None:
        return None
    numbers = strike.face_to_face(
        me.who, foe.who, means, aimed, me.ruleset, penalty, stance.guarded
    )
    return _chance_at(numbers.offence - numbers.protection)


@lru_cache(maxsize=256)
def _chance_at(lead: int) -> float:
    return float(odds.field_hit(Contest(lead, 0, 0, Defence.BLOCK, 0, 0)))


def _skirmish_blow(me: Form, foe: Form, health: int, weapon: Weapon) -> tuple[float, float]:
    """The chance to hit, and the mean damage of a hit."""
    who, ruleset = me.who, me.ruleset
    lead = stat(who, Stat.ATTACK, ruleset, weapon).total - stat(foe.who, Stat.ARMOR, ruleset).total
    extra = attack.adjustment(weapon, ruleset) + stat(who, Stat.DAMAGE, ruleset, weapon).total
    hits = _hits(lead, extra, advantage(who, ruleset, weapon) is not None, ruleset)
    ways = damage.resistances(foe.who, attack.kinds(weapon), ruleset)
    chance = sum(p for _, p in hits)
    taken = sum(min(damage.resisted(dealt, ways), health) * p for dealt, p in hits)
    return chance, taken / chance if chance else 0


@lru_cache(maxsize=1024)
def _hits(lead: int, extra: int, edge: bool, ruleset: Ruleset) -> tuple[tuple[int, float], ...]:
    def dealt(dice: Dice) -> int:
        roll = roll_2d6(dice, lead, edge)
        return attack.damage(roll.kept, roll.total, extra, ruleset)

    return tuple((amount, float(p)) for amount, p in odds.distribution(dealt).items() if amount)


def _mean(blow: Blow | None, foe: Form) -> float:
    mean = 0.0
    for amount, kinds in blow.parts if blow else ():
        ways = damage.resistances(foe.who, kinds, foe.ruleset)
        mean += max(amount.mean, 0) * damage.resisted(2, ways) / 2
    return mean


def _lingering(means: Weapon | Power, foe: Form, health: int) -> float:
    """Of the conditions that a hit leaves."""
    own = means.traits
    if isinstance(means, Power):
        name, lasts = means.name, own.lasts and not means.sharpened
    else:
        name, lasts = bare_name(means.item or ""), own.coated
    return sum(
        _rounds(each)
        * (
            _TURN * each.skips
            + _bleeds(each) / health
            - _POINT * sum(value for _, value in each.modifiers)
        )
        for each in _left(name, own, lasts, foe.who, foe.ruleset)
    )


def _left(name: str, own: Traits, lasts: bool, bearer: Character, ruleset: Ruleset) -> list[Traits]:
    """What would be new to the bearer."""
    left = ({name: own} if lasts else {}) | {each: traits_of(each, ruleset) for each in own.riders}
    borne = set(map(conditions.key, bearer.conditions))
    return [
        traits
        for each, traits in left.items()
        if conditions.key(each) not in borne and not damage.immunity(bearer, each, ruleset)
    ]


def _rounds(traits: Traits) -> int:
    brief = traits.until_save or (traits.until and not traits.battle_bound)
    return min(traits.rounds or _HORIZON, 2 if brief else _HORIZON)


def _bleeds(traits: Traits) -> float:
    return sum(tick.amount.mean for tick in traits.ticks if not (tick.heals or tick.nightly))
