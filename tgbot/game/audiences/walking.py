"""Reaching every part of a fact, whatever its type."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache
from operator import is_
from typing import Any

from rules.model.tags import Traits

Kinds = tuple[type, ...]
_NUMBERS = {int, bool, type(None)}  # most of a fact, and no rule is for them


@cache
def _names(kind: type) -> tuple[str, ...]:
    """Traits are what some text beside them says, and that text decides."""
    opens = is_dataclass(kind) and kind is not Traits
    return tuple(each.name for each in fields(kind)) if opens else ()


def mapped(value: Any, rule: Callable[[Any], Any], kinds: Kinds) -> Any:
    """The value with the rule applied to all of these kinds in it; itself if that changes none."""
    if type(value) in _NUMBERS:
        return value
    if isinstance(value, kinds):
        return rule(value)
    if type(value) is tuple:
        new = [mapped(each, rule, kinds) for each in value]
        return value if all(map(is_, new, value)) else tuple(new)
    changed = {}
    for name in _names(value.__class__):
        if (part := mapped(old := getattr(value, name), rule, kinds)) is not old:
            changed[name] = part
    return replace(value, **changed) if changed else value


def parts(value: Any) -> Iterator[Any]:
    """What it is made of, down to stored values, texts and numbers."""
    if type(value) is tuple:
        inner = value
    elif isinstance(value, dict):
        inner = tuple(value.values())
    elif not (inner := tuple(getattr(value, name) for name in _names(value.__class__))):
        yield value
    for each in inner:
        yield from parts(each)
