"""«Справочник»: names that stand for tags. The host's entries, with the campaign's own on top."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple, Self

from rules.model.ruleset import CampaignRuleset, Ruleset, host_of
from rules.model.tags import ItemKind, Topic, Traits, read, tagged
from rules.russian.text import fold, split_list, split_tags

# The one condition that the rule texts define. It stacks, and ticks as a round ends.
BLEEDING = "Кровотечение"


class Definition(NamedTuple):
    id: str
    name: str
    tags: str  # all but the price
    price: int | None = None
    secret: bool = False  # it does not exist for the group

    @classmethod
    def priced(cls, definition_id: str, name: str, tags: str) -> Self:
        """A price among the tags moves to its own field."""
        listed = [each for tag in split_tags(tagged("_", [tags]))[1] for each in _apart(tag)]
        prices = {tag: read(tagged("_", [tag])).price for tag in listed}
        price = next((p for p in reversed(prices.values()) if p is not None), None)
        return cls(definition_id, name, ", ".join(t for t in listed if prices[t] is None), price)

    @staticmethod
    @lru_cache(maxsize=4096)
    def from_line(line: str, secret: bool = False) -> "Definition":
        definition_id, name, tags, price = line.split("|")
        return Definition(definition_id, name, tags, int(price) if price else None, secret)

    @property
    def line(self) -> str:
        """As a campaign stores it."""
        return f"{self.id}|{self.name}|{self.tags}|{'' if self.price is None else self.price}"

    @property
    def text(self) -> str:
        return tagged(self.name, split_list(self.tags))


def _apart(tag: str) -> list[str]:
    """«броня +1 цена 30» is two tags."""
    own = read(tagged("_", [tag]))
    return [tag] if own.price is None else [each for each, _ in own.written]


# Each change makes a new ruleset, for which all the names are looked at again.
name_key = lru_cache(maxsize=4096)(fold)


@lru_cache(maxsize=16)
def _of_host(host: Ruleset, bleeding: int) -> dict[str, Definition]:
    damage = f"{bleeding} урон за раунд" if bleeding == 1 else f"урон {bleeding} за раунд"
    listed = {BLEEDING: f"{damage}, до конца боя"} | host.definitions
    ids = (f"def-{zlib.crc32(fold(name).encode()):08x}" for name in listed)
    return {each.id: each for each in map(Definition.priced, ids, listed, listed.values())}


def built_in(ruleset: Ruleset) -> dict[str, Definition]:
    return _of_host(host_of(ruleset), ruleset.battlefield.bleeding)


@lru_cache(maxsize=512)
def entries(ruleset: Ruleset, secrets: bool = True) -> dict[str, Definition]:
    """By id: the built-in ones as the GM has changed them, the GM's own, then the secret ones."""
    if not isinstance(ruleset, CampaignRuleset):
        return built_in(ruleset)
    own = list(map(Definition.from_line, ruleset.own_definitions))
    own += [Definition.from_line(line, True) for line in ruleset.secret_definitions if secrets]
    return built_in(ruleset) | {each.id: each for each in own}


def public(ruleset: Ruleset) -> Collection[Definition]:
    """What is for sale, and what a name means to anyone but a GM."""
    return entries(ruleset, secrets=False).values()


@lru_cache(maxsize=512)
def _by_name(ruleset: Ruleset, secrets: bool) -> dict[str, Definition]:
    listed = sorted(entries(ruleset, secrets).values(), key=attrgetter("secret"))
    return {name_key(each.name): each for each in listed}


def named(name: str, ruleset: Ruleset, secrets: bool = True) -> Definition | None:
    return _by_name(ruleset, secrets).get(fold(name))


def spelt_out(text: str, ruleset: Ruleset) -> str:
    """A bare name takes its tags from «Справочник»; a name with tags takes nothing."""
    name, tags = split_tags(text)
    found = None if tags else named(name, ruleset)
    return tagged(name, split_list(found.tags)) if found else text


def as_held(text: str, ruleset: Ruleset) -> str:
    """`spelt_out` for a thing or a spell, which anybody may write down by any name.

    Ruling: a secret entry gives such a name nothing, since the GM's gift carries its tags itself.
    One with «тайно» does, and only a roll shows it.
    """
    name, tags = split_tags(text)
    found = None if tags else named(name, ruleset)
    if found and found.secret and not brings_a_secret(name, ruleset):
        found = named(name, ruleset, secrets=False)
    return tagged(name, split_list(found.tags)) if found else text


def with_riders(name: str, traits: Traits, ruleset: Ruleset) -> Traits:
    """Tags that name a condition of «Справочник» are more than description."""
    found = (named(tag, ruleset) for tag in traits.about(Topic.OTHER) if fold(tag) != fold(name))
    riders = [each for each in found if each and _can_ride(each, ruleset)]
    if not riders:
        return traits
    theirs = [read(each.text) for each in riders]
    hurts = any(t.harms or t.hinders or t.save for t in (traits, *theirs))
    hostile = traits.area or traits.defence or hurts
    benign = not hostile and any(t.lasts or t.heals for t in theirs)
    names = tuple(dict.fromkeys(each.name for each in riders))
    return replace(traits, riders=names, ally=traits.ally or benign)


def _can_ride(definition: Definition, ruleset: Ruleset) -> bool:
    """«фонарь» and «меч» beside a name are description, whatever they cost."""
    own = read(definition.text)
    if own.kind not in (ItemKind.GEAR, ItemKind.POTION, ItemKind.RANGED) or own.about(Topic.THING):
        return False
    names_more = any(named(tag, ruleset) for tag in own.about(Topic.OTHER))
    return bool(own.lasts or own.harms or own.heals or names_more)


@lru_cache(maxsize=4096)
def traits_of(text: str, ruleset: Ruleset) -> Traits:
    """Of a condition or a trap."""
    return with_riders(split_tags(text)[0], read(spelt_out(text, ruleset)), ruleset)


@lru_cache(maxsize=4096)
def held_traits(text: str, ruleset: Ruleset) -> Traits:
    """Of a spell or a technique."""
    return with_riders(split_tags(text)[0], read(as_held(text, ruleset)), ruleset)


def brings_a_secret(text: str, ruleset: Ruleset) -> bool:
    """Whether it is tagged «тайно», or names a condition that is."""
    own = traits_of(text, ruleset)
    return own.secret or any(traits_of(rider, ruleset).secret for rider in own.riders)


def as_given(text: str, ruleset: Ruleset) -> str:
    """A GM's words as they are stored: a secret entry's name with its tags, see `as_held`."""
    name, tags = split_tags(text)
    if tags:
        hides = brings_a_secret(text, ruleset) and not read(text).secret
        return tagged(name, [*tags, "тайно"]) if hides else text
    found = named(name, ruleset)
    return found.text if found and found.secret and not brings_a_secret(name, ruleset) else text
