"""Telling a command's own words from the story around it. Nothing in story is a keyword."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import chain

from rules.russian.morphology import readings
from rules.russian.text import fold, tidy
from tgbot.chat.call import Call
from tgbot.chat.reading import fields, leftovers, lookup
from tgbot.chat.reading.names import Quality

_QUOTED = re.compile(r'«[^»]*(?:»|$)|[“„][^”“]*(?:[”“]|$)|(?<![\w"])"[^"]*(?:"|$)')
_SPEECH = re.compile(r"[.,!?…]|\s[-–—]\s")
_BRACKETS = re.compile(r"\([^)]*\)?")
_TITLE_WORDS, _ENTRY_WORDS = 4, 5
_NOT_IN_A_LIST = {"VERB", "INFN", "GRND", "ADVB", "NPRO", "PRED", "INTJ", "PRTS", "ADJS"}


class Takes(Enum):
    """What a command's text is made of."""

    WORDS = auto()  # keywords, numbers and names that are known
    LIST = auto()  # the same, with entries that may stand on lines of their own
    TITLE = auto()  # one line that may give a new name
    NAMES = auto()  # a list that may give new names, such as «меч «Жало»»
    FIELDS = auto()  # headers and their values, where notes are kept as typed
    TEXT = auto()  # free text: every line is its own, and nothing is a keyword
    MARKDOWN = auto()  # the same, to the end of the message: a command in it is text too


def separate(call: Call, below: Sequence[str], takes: Takes, longest: int) -> None:
    """Leave only the command's own words in `call.text`, and its quotations in `call.story`."""
    for number, line in enumerate(below):
        if is_verbatim(call.text, takes):
            _extend(call, "\n".join(below[number:]))
            break
        if len(call.text) > longest or not _runs_on(call, line, takes):
            break
        _extend(call, line)
    call.text = call.text.strip()
    if is_verbatim(call.text, takes):
        return
    stories = [q[0] for q in _QUOTED.finditer(call.text) if not _is_name(call, q, takes)]
    for quotation in stories:
        call.text = re.sub(rf"[\s,:—–]*{re.escape(quotation)}[.,]?", " ", call.text, count=1)
    call.text, call.story = call.text.strip(), tidy(" ".join(stories))


def _extend(call: Call, more: str) -> None:
    call.text, call.line = f"{call.text}\n{more}".lstrip(), f"{call.line}\n{more}"


def is_verbatim(text: str, takes: Takes) -> bool:
    """Whether the text ends in words that are kept as typed."""
    headers = fields.readings(text) if takes is Takes.FIELDS else ()
    is_text = takes in (Takes.TEXT, Takes.MARKDOWN)
    return is_text or any(reading.column.field == "notes" for reading in headers)


def _runs_on(call: Call, line: str, takes: Takes) -> bool:
    if not (line := line.strip()) or _QUOTED.match(line):
        return False
    if takes in (Takes.WORDS, Takes.TITLE):
        return leftovers.has_no_story(call, line)
    starts_field = takes is Takes.FIELDS and any(not r.before for r in fields.readings(line[:40]))
    return starts_field or call.text.endswith((",", ";")) or _is_entry(call, line)


def _is_entry(call: Call, line: str) -> bool:
    """A few nouns with their adjectives and numbers, and no sentence."""
    bare = _BRACKETS.sub("", line).strip()
    if re.search(r"[!?…]|(?<!шт)\.$|^[-–—]\s+[А-ЯЁ]", bare):
        return False
    entries = [re.findall(r"[^\W\d]+", entry.lower()) for entry in re.split("[,;]", bare)]
    if any(len(words) > _ENTRY_WORDS for words in entries):
        return False
    likeliest = chain.from_iterable(readings(word)[:1] for words in entries for word in words)
    spoken = any(r.is_known and r.tag.POS in _NOT_IN_A_LIST for r in likeliest)
    return not spoken or leftovers.has_no_story(call, line)


def _is_name(call: Call, quoted: re.Match[str], takes: Takes) -> bool:
    inner, before = quoted[0][1:].rstrip('»”“"'), call.text[: quoted.start()]
    if takes in (Takes.TITLE, Takes.NAMES, Takes.FIELDS):
        titled = len(inner.split()) <= _TITLE_WORDS and not _SPEECH.search(inner)
        if titled or not before.strip() or before.count("(") > before.count(")"):
            return True
    game = call.game
    owned = (
        f"{c.name} {' '.join(c.belongings)} {c.spells} {c.techniques}" for c in game.characters
    )
    known = fold(" ".join([*owned, *game.ground, *game.purse]))
    if fold(quoted[0]) in known:
        return True
    if _SPEECH.search(inner) or not inner.strip():
        return False
    whole = re.search(rf"(?<!\w){re.escape(fold(inner))}(?!\w)", known)
    return bool(whole) or lookup.quality(call, inner, templates=True) >= Quality.DECLINED
