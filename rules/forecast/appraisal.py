"""What a strike, a power or a potion is worth: the share of an enemy's health that it should take.

A simulation asks this thousands of times, so answers are kept for each `Profile`.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from rules.battle import casting
from rules.battle.battlefield import slots, stats, strike
from rules.battle.battlefield.slots import Stance
from rules.battle.battlefield.strike import Strike
from rules.battle.skirmish import attack
from rules.battle.skirmish.attack import Swing
from rules.effects import impact, powers
from rules.effects.powers import Casting
from rules.forecast import odds
from rules.model import gear
from rules.model.actions import FISTS
from rules.model.character import Character, Items
from rules.model.definitions import traits_of
from rules.model.effects import conditions, damage
from rules.model.gear import Weapon
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.model.tags import WEAPONS, ItemKind, Power, Traits, Until, read
from rules.things import inventory

# For each round that a condition should last: a lost turn, and one point of a modifier.
_TURN, _POINT, _HORIZON = 0.2, 0.05, 3
_STATS = tuple(name for name in Character.model_fields if name not in ("id", "name", "health"))
_stats_of = itemgetter(*_STATS)


@dataclass(frozen=True, eq=False)
class Profile:
    """A character but for its name and health, and what it can use without a search."""

    who: Character
    ruleset: Ruleset
    arms: tuple[tuple[str | None, Weapon], ...]  # as an attack names it, and as it is
    harmful: tuple[Power, ...]
    helpful: tuple[Power, ...]
    potions: tuple[str, ...]
    shoots: bool
    keeps_cover: bool
    casts: bool
    sleeps: bool  # loses turns until it is wounded


def profile(character: Character, found: Items, ruleset: Ruleset) -> Profile:
    return _profile(_stats_of(character.__dict__), found, ruleset)


@lru_cache(maxsize=1024)
def _profile(values: tuple[object, ...], found: Items, ruleset: Ruleset) -> Profile:
    fields = dict(zip(_STATS, values, strict=True))
    who = Character.model_validate(fields | {"id": "", "name": "", "health": 1})
    handy = dict.fromkeys(inventory.handy(who, ruleset) + found)
    kinds = {item: gear.traits(item, ruleset).kind for item in handy}
    held = gear.weapon(who, ruleset)
    spare = [*(gear.as_weapon(i, ruleset) for i in handy if kinds[i] in WEAPONS), gear.UNARMED]
    known = dict.fromkeys(powers.known(who, ruleset))
    ready = [p for p in known if not powers.is_spent(who, p)]
    others = ((other.item or FISTS, other) for other in spare if other and other != held)
    return Profile(
        who,
        ruleset,
        ((None, held), *others),
        tuple(power for power in ready if not power.friendly),
        tuple(power for power in ready if power.friendly),
        tuple(item for item in handy if kinds[item] is ItemKind.POTION),
        held.ranged,
        slots.fights_from_afar(who, ruleset),
        any(power.is_spell or (power.heals and not power.item) for power in known),
        any(own.skips and Until.WOUND in own.until for own in map(read, who.conditions)),
    )


@lru_cache(maxsize=8192)
def strikes(
    me: Profile, foe: Profile, health: int, stance: Stance | None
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
    me: Profile,
    foe: Profile,
    health: int,
    stance: Stance | None,
    means: Weapon | Power,
    aimed: bool = False,
) -> float:
    hit, dealt = expected(me, foe, stance, means, aimed)
    share = sum([min(amount, health) * p for amount, p in dealt]) / health
    return share + min(hit * _lingering(means, foe, health), max(hit - share, 0))


@lru_cache(maxsize=4096)
def expected(
    me: Profile, foe: Profile, stance: Stance | None, means: Weapon | Power, aimed: bool
) -> tuple[float, tuple[tuple[int, float], ...]]:
    """`odds.outcomes`, in quick numbers. A skirmish has no stance."""
    who, ruleset = me.who, me.ruleset
    made: Swing | Strike | Casting
    if stance:
        try:
            made = strike.strike(who, foe.who, means, aimed, stance, ruleset)
        except Refusal:
            return 0, ()
    elif isinstance(means, Weapon):
        made = attack.swing(who, foe.who, means, False, ruleset)
    elif powers.works_off_field(means) and casting.is_hostile(means):
        made = powers.casting(who, foe.who, means, ruleset)
    else:
        return 0, ()
    hit, dealt = odds.outcomes(made, foe.who, ruleset)
    return float(hit), tuple((amount, float(p)) for amount, p in dealt if amount)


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


def _lingering(means: Weapon | Power, foe: Profile, health: int) -> float:
    """Of the conditions that a hit leaves."""
    name, lasts = impact.mark_of(means)
    worth = 0.0
    for each in _left(name, means.traits, lasts, foe.who, foe.ruleset):
        points = sum(value for _, value in each.modifiers)
        worth += _rounds(each) * (_TURN * each.skips + _bleeds(each) / health - _POINT * points)
    return worth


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
