"""What the words in an item's or a spell's brackets mean. Other words are just description."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from rules.dice import Amount
from rules.text import fold, split_tags


class Kind(StrEnum):
    GEAR = "gear"
    LIGHT = "light"
    HEAVY = "heavy"
    RANGED = "ranged"
    SHIELD = "shield"
    LIGHT_ARMOR = "light_armor"
    HEAVY_ARMOR = "heavy_armor"
    POTION = "potion"
    MEDICINE = "medicine"
    RATION = "ration"


class Defence(StrEnum):
    """Named as the character's fields are."""

    BLOCK = "block"
    ENDURANCE = "endurance_defence"
    REACTION = "reaction_defence"
    WILL = "will_defence"


WEAPONS = (Kind.LIGHT, Kind.HEAVY, Kind.RANGED)
ARMORS = (Kind.LIGHT_ARMOR, Kind.HEAVY_ARMOR)

_RANGED = r"(дальн|стрелков|дистанционн)\w*( оружие| бо[йя])?"
_KINDS = {
    r"легк\w+ (брон|доспех)\w*|брон\w+ легк\w+": Kind.LIGHT_ARMOR,
    r"тяжел\w+ (брон|доспех)\w*|брон\w+ тяжел\w+": Kind.HEAVY_ARMOR,
    r"легк\w+( оружие)?|одноручн\w+|оружие": Kind.LIGHT,
    r"(тяжел|двуручн)\w+( оружие)?": Kind.HEAVY,
    _RANGED: Kind.RANGED,
    r"щит": Kind.SHIELD,
    r"зелье": Kind.POTION,
    r"лекарство": Kind.MEDICINE,
    r"паек|еда": Kind.RATION,
    r"вещь": Kind.GEAR,
}
_DEFENCES = {
    r"выносливост[ьи]": Defence.ENDURANCE,
    r"реакци[яи]": Defence.REACTION,
    r"вол[яи]": Defence.WILL,
}


@dataclass(frozen=True, slots=True)
class Traits:
    kind: Kind = Kind.GEAR
    damage: Amount | None = None
    heals: Amount | None = None
    trifle: bool = False  # takes no place
    innate: bool = False  # claws or a hide: cannot be looted


@dataclass(frozen=True, slots=True)
class Power:
    """A spell or a technique."""

    name: str
    is_spell: bool
    damage: Amount | None = None
    heals: Amount | None = None
    defence: Defence = Defence.REACTION
    ranged: bool = False
    magical: bool = False


def _damage(tag: str) -> Amount | None:
    return Amount.parse(tag.removeprefix("урон").removesuffix("урона").removesuffix("урон"))


def _healing(tag: str) -> Amount | None:
    match = re.fullmatch(r"(?:лечит|лечение|исцеляет):? ?(?:на )?\+?(.+)", tag)
    return Amount.parse(match[1]) if match else None


def _retyped(old: Kind, new: Kind) -> Kind:
    """«Тяжёлая» on a cuirass or a shield speaks of its weight, and makes no weapon of it."""
    if new in (Kind.LIGHT, Kind.HEAVY):
        if old in ARMORS:
            return Kind.LIGHT_ARMOR if new is Kind.LIGHT else Kind.HEAVY_ARMOR
        if old in (Kind.SHIELD, Kind.RANGED):
            return old
    return new


def with_tags(traits: Traits, tags: Iterable[str]) -> Traits:
    for tag in map(fold, tags):
        kind = next((k for pattern, k in _KINDS.items() if re.fullmatch(pattern, tag)), None)
        if kind:
            traits = replace(traits, kind=_retyped(traits.kind, kind))
        elif heals := _healing(tag):
            traits = replace(traits, kind=Kind.POTION, heals=heals)
        elif damage := _damage(tag):
            traits = replace(traits, damage=damage)
        elif tag == "мелочь":
            traits = replace(traits, trifle=True)
        elif tag.startswith("природн"):
            traits = replace(traits, innate=True)
    return traits


@lru_cache(maxsize=1024)
def read_power(text: str, is_spell: bool) -> Power:
    name, tags = split_tags(text)
    power = Power(name, is_spell)
    for tag in map(fold, tags):
        defence = next((d for word, d in _DEFENCES.items() if re.search(rf"\b{word}$", tag)), None)
        if defence:
            power = replace(power, defence=defence)
        elif heals := _healing(tag):
            power = replace(power, heals=heals)
        elif damage := _damage(tag):
            power = replace(power, damage=damage)
        elif re.fullmatch(_RANGED, tag):
            power = replace(power, ranged=True)
        elif tag.startswith("маги"):
            power = replace(power, magical=True)
    return power
