"""What an entry of «Справочник» is for."""

import re
from enum import IntEnum
from functools import lru_cache

from rules.model import gear
from rules.model.definitions import Definition
from rules.model.ruleset import Ruleset, host_of
from rules.model.tags import ItemKind, Topic, read
from rules.russian.text import fold

_TRINKETS = re.compile(
    r"\b(?:кольцо|перстень|амулет|оберег|талисман|ладанка|плащ|сапоги|перчатки|шлем|венец|пояс"
    r"|браслет|жезл|свиток|шкура)\b"
)


class BookSection(IntEnum):
    CONDITION = 0
    POWER = 1  # a spell, a technique or a potion
    THING = 2


def section_of(definition: Definition, ruleset: Ruleset) -> BookSection:
    """What an entry most likely is. Any entry can be used as any of them."""
    return _section_of(definition, host_of(ruleset))


@lru_cache(maxsize=4096)
def _section_of(definition: Definition, host: Ruleset) -> BookSection:
    """No other entry bears on it, so a new one does not make the rest be read again."""
    own = read(definition.text)
    if is_a_thing(definition, host):
        kind = gear.traits(f"{definition.name} ({definition.tags or '_'})", host).kind
        return BookSection.POWER if kind is ItemKind.POTION else BookSection.THING
    cast = own.about(Topic.AT_ONCE, Topic.TARGETS, Topic.USES, Topic.MANNER)
    return BookSection.POWER if cast else BookSection.CONDITION


def is_a_thing(definition: Definition, ruleset: Ruleset) -> bool:
    # With a tag beside it, a name is only what the catalogue makes of it.
    kind, own = gear.traits(f"{definition.name} (_)", ruleset).kind, read(definition.text)
    # «Щит веры (броня +2, союзник)» is cast at somebody, and no shield.
    in_catalogue = kind is ItemKind.POTION or (
        kind is not ItemKind.GEAR and not own.about(Topic.TARGETS)
    )
    marked = definition.price is not None or own.about(Topic.THING)
    return bool(in_catalogue or marked or _TRINKETS.search(fold(definition.name)))
