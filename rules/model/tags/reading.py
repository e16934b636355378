"""From a list of tags to traits. Each is kept with its topic, also one outside the vocabulary."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rules.model import limits
from rules.model.tags.traits import ARMORS, WEAPONS, ItemKind, Topic, Traits
from rules.model.tags.vocabulary import Meaning, looks_like_a_rule, meaning
from rules.notation.dice import MOST_DICE
from rules.russian import secrecy
from rules.russian.numerals import with_digits
from rules.russian.text import fold, split_tags

_LONGEST_TAG = 6  # in words
_UNCLEAR = Meaning(Topic.UNCLEAR, {})


@lru_cache(maxsize=4096)
def read(text: str) -> Traits:
    """Of «Яд (1 урон за раунд, 2 раунда)», by its own brackets alone."""
    return with_tags(Traits(), split_tags(text)[1])


def tagged(name: str, tags: Iterable[str]) -> str:
    return f"{name} ({listed})" if (listed := ", ".join(tags)) else name


def with_tags(traits: Traits, tags: Iterable[str]) -> Traits:
    """Modifiers, repeats and damage add up. Otherwise a tag wins over what was there."""
    stated: set[str] = set()
    meanings = (each for tag in tags for each in _meanings(tag))
    for number, (tag, (topic, fields)) in enumerate(meanings):
        changes = _changes(traits, fold(tag), fields, stated)
        dice = sum(harm.amount.count for harm in changes.get("harms", ()))
        if (fields and number >= limits.TAGS and topic is not Topic.SECRECY) or dice > MOST_DICE:
            topic, changes = _UNCLEAR
        stated.update(changes)
        traits = replace(traits, **changes, written=(*traits.written, (tag, topic)))
    return traits


@lru_cache(maxsize=4096)
def _meanings(tag: str) -> tuple[tuple[str, Meaning], ...]:
    """Commas may be left out: «тяжёлое 1д8», «+2 к броне на 2 раунда»."""
    folded = fold(tag).rstrip(".")
    if len(tag) <= limits.ITEM_LENGTH:
        if whole := meaning(folded) or (" " in folded and meaning(with_digits(folded))):
            return ((tag, whole),)
        if parts := _run_together(tag.split()):
            return parts
    if said := secrecy.found_in(tag.lower()):  # whatever the other words turn out to be
        rest = " ".join(f"{tag[: said.start()]} {tag[said.end() :]}".strip(" :!—–").split())
        return _meanings(said[0]) + (_meanings(rest) if rest else ())
    return ((tag, _UNCLEAR if looks_like_a_rule(folded) else Meaning(Topic.OTHER, {})),)


def _run_together(words: list[str]) -> tuple[tuple[str, Meaning], ...]:
    """The longest tags first. A number is not one of them, or «воля 2» would deal damage."""
    from_word: dict[int, tuple[tuple[str, Meaning], ...]] = {len(words): ()}
    for start in reversed(range(len(words))):
        if start and words[start] in ("и", "+") and from_word.get(start + 1):
            from_word[start] = from_word[start + 1]
            continue
        for end in (end for end in tuple(from_word) if end - start <= _LONGEST_TAG):
            part = " ".join(words[start:end])
            if not part.isdecimal() and (found := meaning(fold(part))):
                from_word[start] = ((part, found), *from_word[end])
                break
    return from_word.get(0, ())


def _changes(traits: Traits, tag: str, fields: dict[str, Any], stated: set[str]) -> dict[str, Any]:
    changes = dict(fields)
    for name in ("modifiers", "resistances", "ticks", "until", "unrolled", "harms"):
        if name in changes and (name != "harms" or name in stated):
            changes[name] = getattr(traits, name) + changes[name]
    if "heals" in changes:
        changes["kind"] = ItemKind.POTION
    elif changes.get("ranged") is False and traits.kind is ItemKind.RANGED:
        changes["kind"] = ItemKind.HEAVY if traits.heavy else ItemKind.LIGHT
    elif "kind" in changes:
        kind = changes["kind"] = _retyped(traits.kind, changes["kind"], tag, "kind" in stated)
        if kind is not ItemKind.RANGED or tag.startswith(("легк", "тяжел")):
            heavy = kind is ItemKind.HEAVY or tag.startswith("тяжел")
            changes["heavy"] = heavy and kind in WEAPONS
        if tag.startswith("двуручн"):
            changes["one_handed"] = False
    return changes


def _retyped(old: ItemKind, new: ItemKind, tag: str, stated: bool) -> ItemKind:
    """A tag wins over the catalogue, unless it only speaks of weight or grip: «лук (тяжёлый)»."""
    if old in WEAPONS and (tag == "оружие" or tag.startswith("одноручн")):
        return old
    if new in (ItemKind.LIGHT, ItemKind.HEAVY):
        if old in ARMORS:
            return ItemKind.LIGHT_ARMOR if new is ItemKind.LIGHT else ItemKind.HEAVY_ARMOR
        if old is ItemKind.RANGED and new is ItemKind.HEAVY:
            return old
        of_weight = stated or tag not in ("легкое", "тяжелое")
        if old in (ItemKind.SHIELD, ItemKind.RANGED) and of_weight:
            return old
    return new
