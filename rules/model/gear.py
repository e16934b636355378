"""What a character's things amount to: their kinds, the room they take, armour and a weapon."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from rules.model.character import Character, Items, Place
from rules.model.definitions import as_held, named, with_riders
from rules.model.items import without_uses
from rules.model.ruleset import Ruleset, host_of
from rules.model.tags import (
    ARMORS,
    WEAPONS,
    ItemKind,
    Power,
    Stat,
    Topic,
    Traits,
    read,
    tagged,
    with_tags,
)
from rules.russian.text import bare_name, fold, split_list, split_tags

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


class _Thing(NamedTuple):
    traits: Traits  # as it is carried
    power: Power | None = None
    drink: Traits | None = None


def _spelt_out(item: str, ruleset: Ruleset) -> str:
    """What is left of its uses and charges is no tag of its own, so «Справочник» still holds."""
    own = read(text := without_uses(item))
    if own.charges and len(own.written) == 1:
        name, listed = split_tags(as_held(bare_name(text), ruleset))
        if read(tagged(name, listed)).charges:
            return tagged(name, [*listed, own.written[0][0]])
    return as_held(text, ruleset)


def _understood(text: str, item: str, ruleset: Ruleset) -> _Thing:
    """What its name makes of a thing, then its tags on top."""
    name, tags = split_tags(text)
    tags = tuple(tag for tag in tags if not is_bare_number(tag))
    by_name = usual(name, ruleset) or Traits()
    whole = with_riders(name, with_tags(by_name, tags), ruleset)
    own = with_tags(Traits(), tags)
    # «дальний» and «лечит» describe the power then, and make no bow or potion of the thing.
    plain = with_tags(by_name, own.about(Topic.THING))
    drink = whole if whole.kind in (ItemKind.POTION, ItemKind.MEDICINE) else None
    if not replace(whole, kind=plain.kind).castable:
        return _Thing(whole, None, drink)
    topics = [Topic.THING]
    if (own.uses or own.charges) and not own.about(Topic.DURATION):
        topics.append(Topic.LASTING)
    worn = with_tags(by_name, own.about(*topics))
    cast = with_tags(Traits(), (tag for tag, topic in own.written if topic not in topics))
    if not (cast.harms or cast.heals or whole.riders):
        worn, cast = plain, own
    power = Power(name, False, with_riders(name, cast, ruleset), item)
    # Ruling: what heals by charges may be a flask as well as a wand.
    flask = own.charges or plain.kind is ItemKind.POTION
    return _Thing(replace(worn, secret=own.secret), power, drink if flask else None)


@lru_cache(maxsize=4096)
def _plain(item: str, ruleset: Ruleset) -> _Thing:
    entry = named(name := bare_name(item), ruleset, secrets=False)
    return _understood(tagged(name, split_list(entry.tags if entry else "")), item, ruleset)


@lru_cache(maxsize=4096)
def _read(item: str, ruleset: Ruleset) -> _Thing:
    """Ruling: hidden tags add effects. What a thing is and the room it takes are as its name says,
    or a refusal would give it away."""
    real = _understood(_spelt_out(item, ruleset), item, ruleset)
    if not real.traits.secret:
        return real
    plain = _plain(item, ruleset)
    own, looks, melee = real.traits, plain.traits, (ItemKind.LIGHT, ItemKind.HEAVY)
    strikes_alike = own.kind in melee and looks.kind in (*melee, ItemKind.GEAR) and not looks.trifle
    carried = replace(
        own,
        kind=own.kind if strikes_alike else looks.kind,
        heavy=looks.heavy or (own.heavy and strikes_alike),
        one_handed=not Weapon(item, looks).two_handed,
        trifle=looks.trifle,
        innate=own.innate or looks.innate,
    )
    return _Thing(carried, real.power or plain.power, real.drink or (plain.drink and carried))


def traits(item: str, ruleset: Ruleset) -> Traits:
    return _read(item, ruleset).traits


def power_of(item: str, ruleset: Ruleset) -> Power | None:
    """What a wand or a scroll can do."""
    return _read(item, ruleset).power


def drink_of(item: str, ruleset: Ruleset, as_known: bool = False) -> Traits | None:
    """What a sip or a dose of it does, or what the group expects it to."""
    real = _read(item, ruleset)
    return (_plain(item, ruleset) if as_known and real.traits.secret else real).drink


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
    return fit_in((), items, place, ruleset)


def fit_in(held: Items, new: Items, place: Place, ruleset: Ruleset) -> tuple[Items, Items]:
    """Those of the new things that fit beside what is held, and the others."""
    room = capacity(place, ruleset)
    if room is None:
        return new, ()
    room = max(room - load(held, place, ruleset), 0)
    kept, left = [], []
    for item in new:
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


@lru_cache(maxsize=1024)
def armor(worn: Items, hands: Items, ruleset: Ruleset) -> int:
    """From a suit and a shield alone. `stats.stat` gives the armour in force."""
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
