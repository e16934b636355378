"""What a character's things amount to: their kinds, the room they take, armour and a weapon."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from rules.model.character import Character, Items, Place
from rules.model.definitions import as_held, with_riders
from rules.model.items import without_uses
from rules.model.ruleset import Ruleset, host_of
from rules.model.tags import ARMORS, WEAPONS, ItemKind, Power, Stat, Topic, Traits, with_tags
from rules.russian.text import fold, split_list, split_tags

# «Чехол для лука» and «ключ от лат» are named by what stands before the preposition.
_COMPLEMENT = re.compile(r" (?:для|от|из|под|на|к|с|со|в) .*")


@dataclass(frozen=True, slots=True)
class Weapon:
    item: str | None  # None: bare hands
    traits: Traits = field(hash=False)

    @property
    def heavy(self) -> bool:
        return self.traits.heavy

    @property
    def ranged(self) -> bool:
        return self.traits.kind is ItemKind.RANGED

    @property
    def two_handed(self) -> bool:
        return (self.heavy or self.ranged) and not self.traits.one_handed


UNARMED = Weapon(None, Traits())


@lru_cache(maxsize=8)
def _catalogue(ruleset: Ruleset) -> list[tuple[list[str], Traits]]:
    # House rules come last, so their «Копье» replaces our «копьё».
    folded = {fold(name): tags for name, tags in ruleset.catalogue.items()}
    return [
        (re.findall(r"\w+", name), with_tags(Traits(), split_list(tags)))
        for name, tags in folded.items()
    ]


def usual(name: str, ruleset: Ruleset) -> Traits | None:
    """By the longest name of the catalogue among these words."""
    words = re.findall(r"\w+", _COMPLEMENT.sub("", fold(name)))
    known = [entry for entry in _catalogue(host_of(ruleset)) if set(entry[0]) <= set(words)]
    best = max(known, key=lambda e: (len(e[0]), -words.index(e[0][0])), default=None)
    return best[1] if best else None


def is_bare_number(tag: str) -> bool:
    """Ruling: the 20 of «лук (20)» is no damage."""
    return re.fullmatch(r"\d[\d +\-–—−]*\.?", tag) is not None


@lru_cache(maxsize=4096)
def _read(item: str, ruleset: Ruleset) -> tuple[Traits, Power | None]:
    """What its name makes of a thing, then its own tags on top."""
    name, tags = split_tags(as_held(without_uses(item), ruleset))
    tags = tuple(tag for tag in tags if not is_bare_number(tag))
    by_name = usual(name, ruleset) or Traits()
    whole = with_riders(name, with_tags(by_name, tags), ruleset)
    own = with_tags(Traits(), tags)
    # «дальний» and «лечит» describe the power then, and make no bow or potion of the thing.
    plain = with_tags(by_name, own.about(Topic.THING))
    if not replace(whole, kind=plain.kind).castable:
        return whole, None
    topics = [Topic.THING, *([] if own.about(Topic.DURATION) or not own.uses else [Topic.LASTING])]
    worn = with_tags(by_name, own.about(*topics))
    cast = with_tags(Traits(), (tag for tag, topic in own.written if topic not in topics))
    if not (cast.harms or cast.heals or whole.riders):
        worn, cast = plain, own
    return worn, Power(name, False, with_riders(name, cast, ruleset), item)


def traits(item: str, ruleset: Ruleset) -> Traits:
    return _read(item, ruleset)[0]


def power_of(item: str, ruleset: Ruleset) -> Power | None:
    """What a wand or a scroll can do."""
    return _read(item, ruleset)[1]


def of_kind(items: Items, kind: ItemKind, ruleset: Ruleset) -> str | None:
    return next((item for item in items if traits(item, ruleset).kind is kind), None)


def size(item: str, place: Place, ruleset: Ruleset) -> int:
    found = traits(item, ruleset)
    if place is Place.HANDS and Weapon(item, found).two_handed:
        return ruleset.inventory.hands
    return 0 if found.trifle else 1


def load(items: Items, place: Place, ruleset: Ruleset) -> int:
    return sum(size(item, place, ruleset) for item in items)


def capacity(place: Place, ruleset: Ruleset) -> int | None:
    return None if place is Place.WORN else int(getattr(ruleset.inventory, place))


def pack(items: Items, place: Place, ruleset: Ruleset) -> tuple[Items, Items]:
    """What fits in the place, taken in order, and what is left over."""
    room = capacity(place, ruleset)
    if room is None:
        return items, ()
    kept, left = [], []
    for item in items:
        if (needed := size(item, place, ruleset)) <= room:
            room -= needed
            kept.append(item)
        else:
            left.append(item)
    return tuple(kept), tuple(left)


def shield(character: Character, ruleset: Ruleset) -> str | None:
    return of_kind(character.hands, ItemKind.SHIELD, ruleset)


def in_heavy_armor(character: Character, ruleset: Ruleset) -> bool:
    return of_kind(character.worn, ItemKind.HEAVY_ARMOR, ruleset) is not None


def protects(item: str, ruleset: Ruleset) -> bool:
    own = traits(item, ruleset)
    adds = own.natural_armor is not None or any(stat is Stat.ARMOR for stat, _ in own.modifiers)
    return own.kind in (ItemKind.SHIELD, *ARMORS) or (adds and own.kind is not ItemKind.POTION)


def armor(character: Character, ruleset: Ruleset) -> int:
    """From a suit and a shield alone. `stats.stat` gives the armour in force."""
    return _armor(character.worn, character.hands, ruleset)


@lru_cache(maxsize=1024)
def _armor(worn: Items, hands: Items, ruleset: Ruleset) -> int:
    rules = ruleset.armor
    bonuses = {ItemKind.LIGHT_ARMOR: rules.light, ItemKind.HEAVY_ARMOR: rules.heavy}
    best = max((bonuses.get(traits(item, ruleset).kind, 0) for item in worn), default=0)
    return rules.base + best + (rules.shield if of_kind(hands, ItemKind.SHIELD, ruleset) else 0)


def as_weapon(item: str, ruleset: Ruleset) -> Weapon | None:
    """Plain gear strikes as a light weapon; a shield, a potion or a trifle does not strike."""
    found = traits(item, ruleset)
    strikes = found.kind in WEAPONS or (found.kind is ItemKind.GEAR and not found.trifle)
    return Weapon(item, found) if strikes else None


def weapon(character: Character, ruleset: Ruleset) -> Weapon:
    """The first real weapon in hand, or else the first plain thing."""
    return _weapon(character.hands, ruleset)


@lru_cache(maxsize=1024)
def _weapon(hands: Items, ruleset: Ruleset) -> Weapon:
    held = filter(None, (as_weapon(item, ruleset) for item in hands))
    return min(held, key=lambda w: w.traits.kind is ItemKind.GEAR, default=UNARMED)
