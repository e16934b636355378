"""«тайно»: what is left of a secret condition for anyone but a GM. Only `sight` applies this."""

from collections.abc import Callable, Iterable
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any

from rules.model import events as ev
from rules.model.character import Character, Owed
from rules.model.effects import conditions
from rules.model.effects import events as fx
from rules.model.effects.conditions import is_secret
from rules.model.effects.stats import Term
from rules.model.gear import Weapon
from rules.model.tags import Power, read, tagged
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import BookListed, EntryShown, Fact, TagsRead, Withheld
from tgbot.campaign.seen import UNNAMED

_UNNAMED_TRAP = "Ловушка"
# If one of these tells a secret, nothing of it is left.
_UNSEEN = (
    fx.ConditionEvent
    | fx.BookEvent
    | ev.Rolled
    | ev.SaveRolled
    | rp.TagsUnclear
    | TagsRead
    | EntryShown
)


def mapped(value: Any, rule: Callable[[Any], Any], kinds: tuple[type, ...]) -> Any:
    """The value with the rule applied to all of these kinds in it, however deep."""
    if isinstance(value, kinds):
        return rule(value)
    if type(value) is tuple:
        parts = [mapped(each, rule, kinds) for each in value]
        return value if all(a is b for a, b in zip(parts, value, strict=True)) else tuple(parts)
    if is_dataclass(value) and not isinstance(value, type | Weapon | Power | rp.Moves):
        fields = ((name, getattr(value, name)) for name in value.__dataclass_fields__)
        changed = {k: new for k, old in fields if (new := mapped(old, rule, kinds)) is not old}
        return replace(value, **changed) if changed else value
    return value


def any_in(characters: Iterable[Character], facts: Iterable[Fact]) -> bool:
    """A secret term comes from a condition that is still on, or whose end is among the facts."""
    return any(map(_has_secrets, characters)) or any(map(tells_a_secret, facts))


def tells_a_secret(fact: Fact) -> bool:
    match fact:
        case fx.ConditionPut(_, text) | fx.ConditionEnded(_, text) | fx.ConditionKeptOff(_, text):
            return is_secret(text)
        case ev.Wounded(cause=term) | ev.Healed(cause=term) | ev.Rolled(cause=term):
            return bool(term and term.secret)
        case ev.SaveRolled(against):
            return against.secret
        case fx.RollsOwed(owed):
            return any(is_secret(each.trap) for _, each in owed)
        case rp.TagsUnclear() | TagsRead():
            return fact.secret
        case fx.Defined(new, old):
            return new.secret or bool(old and old.secret)
        case fx.Undefined(entry) | EntryShown(entry):
            return entry.secret
        case BookListed():
            return bool(fact.secret)
    return False


def masked(value: Any) -> Any:
    """Secret conditions and terms in it keep their numbers, and lose their names."""
    return mapped(value, _mask, (Character, Term, Owed))


def told(fact: Fact) -> Fact:
    if isinstance(fact, BookListed) and fact.secret:
        return replace(fact, secret=())
    shown: Fact = Withheld() if isinstance(fact, _UNSEEN) and tells_a_secret(fact) else masked(fact)
    return shown


def _has_secrets(character: Character) -> bool:
    return _any_secret(character.conditions) or any(is_secret(o.trap) for o in character.owed)


@lru_cache(maxsize=4096)
def _any_secret(borne: tuple[str, ...]) -> bool:
    return any(map(is_secret, borne))


def _mask(value: Character | Term | Owed) -> Character | Term | Owed:
    if isinstance(value, Term):
        return replace(value, name=UNNAMED) if value.secret else value
    if isinstance(value, Owed):
        return value.evolve(trap=_UNNAMED_TRAP) if is_secret(value.trap) else value
    if not _has_secrets(value):
        return value
    borne = (_numbers_of(text) if is_secret(text) else text for text in value.conditions)
    return value.evolve(conditions=tuple(filter(None, borne)), owed=masked(value.owed))


def _numbers_of(text: str) -> str | None:
    each = ((tag, conditions.alone(tag)) for tag, _ in read(text).written)
    kept = [tag for tag, own in each if own.modifiers or own.natural_armor is not None]
    return tagged(UNNAMED, ["тайно", *kept]) if kept else None
