"""What the words in an item's or a spell's brackets mean. Other words are just description."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from rules.notation.dice import Amount
from rules.russian.text import fold, split_tags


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
    return Amount.parse(re.sub(r"^урон:?|урона?$", "", tag))


def _healing(tag: str) -> Amount | None:
    verb = r"(?:лечит|лечение|исцеляет|восстанавливает):? ?(?:на )?\+?"
    match = re.fullmatch(rf"{verb}(.+?)(?: ?(?:здоровья|хп|hp))?", tag)
    return Amount.parse(match[1]) if match else None


def _item_tag(tag: str) -> dict[str, Any]:
    if kind := next((k for pattern, k in _KINDS.items() if re.fullmatch(pattern, tag)), None):
        return {"kind": kind}
    if heals := _healing(tag):
        return {"kind": Kind.POTION, "heals": heals}
    if damage := _damage(tag):
        return {"damage": damage}
    if tag == "мелочь":
        return {"trifle": True}
    return {"innate": True} if tag.startswith("природн") else {}


def _power_tag(tag: str) -> dict[str, Any]:
    if defence := next((d for word, d in _DEFENCES.items() if re.search(rf"\b{word}$", tag)), None):
        return {"defence": defence}
    if heals := _healing(tag):
        return {"heals": heals}
    if damage := _damage(tag):
        return {"damage": damage}
    if re.fullmatch(_RANGED, tag):
        return {"ranged": True}
    if re.fullmatch(r"ближн\w+", tag):
        return {"ranged": False}
    return {"magical": True} if tag.startswith("маги") else {}


def _meanings(
    tags: Iterable[str], read: Callable[[str], dict[str, Any]]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Commas may be left out between one-word tags: «тяжёлое 1д8»."""
    for tag in map(fold, tags):
        words = tag.split()
        yield from ((part, read(part)) for part in (words if all(map(read, words)) else [tag]))


def _retyped(old: Kind, new: Kind, tag: str, stated: bool) -> Kind:
    """A tag wins over the catalogue, unless it only speaks of weight: «арбалет (тяжёлый)»."""
    if tag == "оружие" and old in WEAPONS:
        return old
    if new in (Kind.LIGHT, Kind.HEAVY):
        if old in ARMORS:
            return Kind.LIGHT_ARMOR if new is Kind.LIGHT else Kind.HEAVY_ARMOR
        if old in (Kind.SHIELD, Kind.RANGED) and (stated or tag not in ("легкое", "тяжелое")):
            return old
    return new


def with_tags(traits: Traits, tags: Iterable[str]) -> Traits:
    stated = False  # an earlier tag has named the kind, as in «дальнее, тяжёлое»
    for tag, meaning in _meanings(tags, _item_tag):
        if "kind" in meaning:
            meaning["kind"], stated = _retyped(traits.kind, meaning["kind"], tag, stated), True
        traits = replace(traits, **meaning)
    return traits


@lru_cache(maxsize=1024)
def read_power(text: str, is_spell: bool) -> Power:
    name, tags = split_tags(text)
    power = Power(name, is_spell)
    for _, meaning in _meanings(tags, _power_tag):
        power = replace(power, **meaning)
    return power
