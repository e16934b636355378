"""Conditions as text: «Яд (1 урон за раунд, 2 раунда)». A tick rewrites the count that is left."""

import re
from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from math import inf

from rules.model import limits
from rules.model.character import Character
from rules.model.definitions import BLEEDING
from rules.model.items import format_items, is_nothing, is_open
from rules.model.refusal import Refusal, Why
from rules.model.tags import Topic, Traits, Until, read, tagged
from rules.notation.dice import Amount
from rules.russian.text import bare_name, counted, fold, split_list, split_tags

_STACK = re.compile(
    r"кровотечение ?\(?[xх×*]? ?(\d{1,9})(?: ?шт\w*\.?)?\)?|(\d{1,9}) ?[xх×*]? ?кровотечени[еяй]"
)
_UNITS = {"rounds": ("раунд", "раунда", "раундов"), "nights": ("ночь", "ночи", "ночей")}


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """Equal for conditions of one name."""
    return fold(bare_name(text))


def identity(name: str, secret: bool) -> str:
    """An open condition and a secret one of the same name know nothing of each other."""
    return f"{key(name)} (тайно)" if secret else key(name)


@lru_cache(maxsize=4096)
def identity_of(text: str) -> str:
    return identity(text, is_secret(text))


def stacks_up(text: str) -> bool:
    return fold(text) == fold(BLEEDING)


def is_secret(text: str) -> bool:
    return read(text).secret


def public(character: Character) -> tuple[str, ...]:
    """What may stand in a list or a cell. A stack is its text repeated."""
    return tuple(text for text in character.conditions if not is_secret(text))


def as_text(conditions: Iterable[str]) -> str:
    """`parse` reads it back the same."""
    return format_items(conditions)


def parse(text: str) -> tuple[str, ...]:
    found: list[str] = []
    for entry in split_list(text):
        if stack := _STACK.fullmatch(fold(entry)):
            found += [BLEEDING] * min(int(stack[1] or stack[2]), limits.STACKS)
        elif not is_nothing(entry):
            found.append(checked(entry))
    return tuple(found)


@lru_cache(maxsize=1024)
def checked(text: str) -> str:
    """A condition, a definition or a trap as it is stored, if it is within the limits."""
    if len(text) > limits.EFFECT_LENGTH:
        raise Refusal(Why.EFFECT_TOO_LONG, limit=limits.EFFECT_LENGTH)
    if is_open(text):
        raise Refusal(Why.OPEN_BRACKET)
    name, tags = split_tags(" ".join(text.replace("|", "/").split()))
    if len(name) > limits.NAME_LENGTH or not any(map(str.isalpha, name)) or set(name) & {*",;()[]"}:
        raise Refusal(Why.BAD_EFFECT_NAME, limit=limits.NAME_LENGTH)
    if len(read(stored := tagged(name, tags)).written) > limits.TAGS:
        raise Refusal(Why.TOO_MANY_TAGS, limit=limits.TAGS)
    if len(stored) > limits.EFFECT_LENGTH:
        raise Refusal(Why.EFFECT_TOO_LONG, limit=limits.EFFECT_LENGTH)
    return BLEEDING if stacks_up(stored) else stored


def alone(tag: str) -> Traits:
    return read(tagged("_", [tag]))


def left_by(name: str, traits: Traits, *more: Topic) -> str:
    """The condition that these tags leave behind: what lasts, and for how long."""
    topics = (Topic.LASTING, Topic.DURATION, Topic.SECRECY, *more)
    riders = set(map(fold, traits.riders))
    kept = (
        tag
        for tag, topic in traits.written
        if (topic in topics and fold(tag) not in riders) or (traits.ticks and alone(tag).element)
    )
    return tagged(name, kept)


def with_term_rolled(text: str, throw: Callable[[Amount], int]) -> str:
    """«Сглаз (1д4 ночи)» as «Сглаз (3 ночи)»."""

    def fixed(tag: str) -> str:
        for unit, amount, times in alone(tag).unrolled:
            count = min(max(throw(amount), 1) * times, limits.TERM)
            return counted(count, *_UNITS[unit])
        return tag

    if not (traits := read(text)).unrolled:
        return text
    return tagged(bare_name(text), (fixed(tag) for tag, _ in traits.written))


def outlasts(borne: str, new: str) -> bool:
    """Whether the first would last longer. What a roll or a wound can end is not counted on."""
    ours, theirs = read(borne), read(new)
    frail = _chance_endings(theirs) - _chance_endings(ours)
    return _horizon(ours) > (1 if frail else _horizon(theirs))


def _chance_endings(traits: Traits) -> Set[object]:
    return {*traits.until, traits.until_save} - {Until.BATTLE_END, Until.NIGHT, None}


def _horizon(traits: Traits) -> float:
    """In rounds, of which a battle has more than any count, and a day more than a battle."""
    battle = limits.TERM + 1
    nights = 1 if Until.NIGHT in traits.until else traits.nights or inf
    return traits.rounds or (battle if traits.battle_bound else 2 * battle * nights)


@lru_cache(maxsize=1024)
def counted_down(text: str, unit: str) -> str | None:
    """With one less of its «rounds» or «nights»; None if that was the last."""
    if not (count := getattr(traits := read(text), unit)):
        return text
    if count == 1:
        return None
    left = counted(count - 1, *_UNITS[unit])
    tags = (left if getattr(alone(tag), unit) else tag for tag, _ in traits.written)
    return tagged(bare_name(text), tags)
