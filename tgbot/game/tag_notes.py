"""What to say of the tags on things, powers and conditions that have just been written down."""

from collections.abc import Iterable, Iterator
from typing import Literal

from rules.model import events as ev
from rules.model import gear
from rules.model.character import Character, Place
from rules.model.definitions import as_held, named, traits_of, with_riders
from rules.model.ruleset import Ruleset
from rules.model.tags import ItemKind, Topic, description, read
from rules.russian.text import bare_name, split_list
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact, TagsRead

_What = Literal["thing", "spell", "technique"]
_FIELDS: dict[str, _What] = {"spells": "spell", "techniques": "technique"}
_FIELDS |= dict.fromkeys(Place, "thing")
_MOST_NOTES, _MOST_EXPLAINED = 10, 5
# ItemKind, weight and dice speak for themselves.
_WORTH_EXPLAINING = (Topic.LASTING, Topic.DURATION, Topic.TARGETS, Topic.USES, Topic.SAVE)


def about(facts: Iterable[Fact], ruleset: Ruleset) -> list[Fact]:
    """Warnings of tags that look like rules and are none."""
    written = {text: who for fact in facts for who, text in _all_written(fact)}
    notes: list[Fact] = [
        rp.TagsUnclear(who, bare_name(text), tuple(unclear), read(text).secret)
        for text, who in written.items()
        if (unclear := _leftovers(text, ruleset).doubtful)
    ]
    return notes[:_MOST_NOTES]


def _leftovers(text: str, ruleset: Ruleset) -> description.Leftovers:
    return description.sort(with_riders(bare_name(text), read(text), ruleset))


def explained(facts: Iterable[Fact], ruleset: Ruleset) -> list[Fact]:
    """How new or newly worn things and new powers are understood, where they do anything."""
    found: dict[str, Fact] = {}
    for fact in facts:
        for who, text, what in (*_written(fact), *_put_on(fact, ruleset)):
            if text not in found and _does_something(text, what, ruleset):
                # A bare name may have its meaning from a secret entry alone.
                entry = named(text, ruleset)
                secret = read(as_held(text, ruleset)).secret or bool(entry and entry.secret)
                found[text] = TagsRead(who, text, what, secret)
    return list(found.values())[:_MOST_EXPLAINED]


def _does_something(text: str, what: _What, ruleset: Ruleset) -> bool:
    own = gear.traits(text, ruleset) if what == "thing" else traits_of(text, ruleset)
    if own.riders or own.secret or own.about(*_WORTH_EXPLAINING):
        return True
    if _leftovers(text, ruleset).description:
        return True
    if what == "thing":
        return gear.power_of(text, ruleset) is not None
    return bool(own.written and not read(text).written)  # its tags come from «Справочник»


def _all_written(fact: Fact) -> Iterator[tuple[Character | None, str]]:
    yield from ((who, text) for who, text, _ in _written(fact))
    match fact:
        case ev.ConditionPut(who, text):
            yield who, text
        case ev.Defined(definition):
            yield None, definition.text
        case ev.RollsOwed(owed):
            yield from ((None, each.trap) for _, each in owed)
        case _:
            pass


def _written(fact: Fact) -> Iterator[tuple[Character, str, _What]]:
    match fact:
        case ev.Stowed(who, items, source=None) | ev.Granted(who, items) | ev.Bought(who, items):
            yield from ((who, item, "thing") for item in items)
        case ev.Edited(who, field, old, new) if field in _FIELDS:
            known = set(_entries(old))
            yield from ((who, text, _FIELDS[field]) for text in _entries(new) if text not in known)
        case ev.Created(who):
            for field, what in _FIELDS.items():
                yield from ((who, text, what) for text in _entries(getattr(who, field)))
        case _:
            pass


def _put_on(fact: Fact, ruleset: Ruleset) -> Iterator[tuple[Character, str, _What]]:
    if isinstance(fact, ev.Stowed) and fact.place in (Place.HANDS, Place.WORN):
        for item in fact.items:
            if gear.traits(item, ruleset).kind is not ItemKind.POTION:
                yield fact.who, item, "thing"


def _entries(value: object) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else split_list(str(value))
