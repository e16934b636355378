"""«тайно» on things, powers and conditions, wherever a campaign holds them."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

from rules.model.campaign import Campaign
from rules.model.character import Character, Items
from rules.model.tags import Topic, read, tagged
from rules.model.value import Value
from rules.russian.text import bare_name, split_list

V = TypeVar("V", bound=Value)

_POWERS = ("spells", "techniques")
_LINES = ("definitions", "secret_definitions")


@lru_cache(maxsize=4096)
def is_concealed(text: str) -> bool:
    return "(" in text and read(text).secret


@lru_cache(maxsize=4096)
def any_concealed(texts: Items | str) -> bool:
    return any(map(is_concealed, split_list(texts) if isinstance(texts, str) else texts))


def without_secrecy(text: str) -> str:
    kept = (tag for tag, topic in read(text).written if topic is not Topic.SECRECY)
    return tagged(bare_name(text), kept)


@cache
def lists_of(model: type[Value]) -> tuple[str, ...]:
    """The fields that hold tagged texts. They follow from the model, so a new one is among them."""
    lists = (name for name, info in model.model_fields.items() if info.annotation == Items)
    powers = _POWERS if issubclass(model, Character) else ()
    return (*(name for name in lists if name not in _LINES), *powers)


def rewritten(campaign: Campaign, rule: Callable[[str], str]) -> Campaign:
    """With each thing, power and condition as the rule gives it."""
    return with_texts(campaign, rule).evolve(
        characters=tuple(with_texts(each, rule) for each in campaign.characters),
        creatures=tuple(with_texts(each, rule) for each in campaign.creatures),
    )


def with_texts(holder: V, rule: Callable[[str], str]) -> V:
    """The same object if the rule changes none of its own. An empty text goes."""
    changes: dict[str, Any] = {}
    for name in lists_of(type(holder)):
        held = getattr(holder, name)
        old = split_list(held) if isinstance(held, str) else held
        if (new := tuple(filter(None, map(rule, old)))) != old:
            changes[name] = ", ".join(new) if isinstance(held, str) else new
    return holder.evolve(**changes) if changes else holder
