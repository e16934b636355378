"""What to say of the tags on things and powers that have just been written down."""

from collections.abc import Iterable, Iterator

from rules.model import events as ev
from rules.model.character import Character, Place
from rules.model.tags import Topic, read
from rules.russian.text import bare_name, split_list
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact

_TAGGED_FIELDS = (*Place, "spells", "techniques")
_MOST_NOTES = 10


def about(facts: Iterable[Fact]) -> list[Fact]:
    written = {text: who for fact in facts for who, text in _written(fact)}
    notes: list[Fact] = [
        rp.TagsUnclear(who, bare_name(text), tuple(unclear))
        for text, who in written.items()
        if (unclear := read(text).about(Topic.UNCLEAR))
    ]
    return notes[:_MOST_NOTES]


def _written(fact: Fact) -> Iterator[tuple[Character, str]]:
    match fact:
        case ev.Stowed(who, items, source=None):
            yield from ((who, item) for item in items)
        case ev.Edited(who, field, old, new) if field in _TAGGED_FIELDS:
            known = set(_entries(old))
            yield from ((who, text) for text in _entries(new) if text not in known)
        case ev.Created(who):
            yield from ((who, t) for field in _TAGGED_FIELDS for t in _entries(getattr(who, field)))


def _entries(value: object) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else split_list(str(value))
