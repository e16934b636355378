"""Words in a thing's text that were probably meant to do something, and do nothing."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rules.model import gear
from rules.model.ruleset import Ruleset
from rules.model.tags import Topic, read
from rules.russian.numerals import NUMERAL
from rules.russian.text import bare_name, fold, split_tags
from rules.things import known
from rules.things.counts import MEASURE, NUMBERED, SMALL_CHANGE, is_coins


class Doubted(Enum):
    NUMBER = auto()  # «лук (20)»
    BONUS = auto()  # «меч +1»
    AMOUNT = auto()  # «несколько факелов»
    JOINED = auto()  # «верёвка и крюк»
    MONEY = auto()  # «20 серебряных», «золото»
    TAG = auto()  # «Клинок (броня +много)»


class Doubt(NamedTuple):
    item: str
    words: str
    why: Doubted


_NUMBER = re.compile(r"(?:(?<!\w)[\-–—−]|\+ ?)?(?:\b[dдк])?\d+(?:[.,/dдкxх×+]\d+)*%?", re.I)
_AMOUNT = re.compile(
    rf"^(?:несколько|много|мало|немного|пол(?:овин\w)?|куча|горсть|(?!пар[ау]\b){NUMERAL})(?=[\s?])"
    rf"|(?<=\s){NUMERAL}(?=\??$)",
    re.I,
)


@lru_cache(maxsize=4096)
def doubts(item: str, ruleset: Ruleset) -> tuple[Doubt, ...]:
    """Of a thing as it is stored."""
    name, tags = split_tags(item)
    found = [] if known.is_listed(name, ruleset) else list(_in_name(name))
    found += [(tag, Doubted.NUMBER) for tag in tags if gear.is_bare_number(tag)]
    for tag, topic in read(item).written:
        if topic in (Topic.OTHER, Topic.UNCLEAR) and not gear.is_bare_number(tag):
            unclear = [(tag, Doubted.TAG)] if topic is Topic.UNCLEAR else []
            found += unclear or list(_numbers(tag))
    return tuple(Doubt(item, words, why) for words, why in dict.fromkeys(found))


def _in_name(name: str) -> Iterator[tuple[str, Doubted]]:
    rest = fold(re.sub(r"[\d?:]+|^\W+", " ", bare_name(name)))
    if is_coins(rest) or rest.endswith(" монет") or re.fullmatch(SMALL_CHANGE, rest):
        yield name, Doubted.MONEY
        return
    yield from _numbers(name)
    yield from ((found[0], Doubted.AMOUNT) for found in _AMOUNT.finditer(name))
    if re.search(r"(?i)\sи\s", name):
        yield name, Doubted.JOINED


def _numbers(text: str) -> Iterator[tuple[str, Doubted]]:
    """All but a measure, «верёвка 15 м», and the number that a thing is called by."""
    for found in _NUMBER.finditer(text):
        before, after = fold(text[: found.start()]), fold(text[found.end() :])
        plain = re.fullmatch(r"[\d.,]+", found[0])
        if plain and (re.match(rf"{MEASURE}|-[а-я]", after) or re.search(NUMBERED, before)):
            continue
        yield found[0], Doubted.NUMBER if found[0][0].isalnum() else Doubted.BONUS
