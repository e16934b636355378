"""Telling a name from what people write among the names: a total, a heading or a sentence."""

import re

from rules.model import limits
from rules.russian.morphology import known_readings
from rules.russian.text import fold

_TOTAL = re.compile(r"(?:итого|итог|всего|сумма|total)\b|.*:$")
_PURSE = re.compile(r"общак\b|(?:казна|общее|общ\w\w (?:казна|кот[её]л|кошел\w+|вещи|деньги))$")
_HEADING = re.compile(
    r"(?:резерв|запас|кладбище|архив|добыча|лут|партия|отряд|группа|команда|нпс|npc|мастер|"
    r"примечание|заметка|важно|todo|долг|игра|сессия|встреча|квест|задание|цел[ьи]|план|вещи)\b"
)
_PUNCTUATED = re.compile(r"^[-–—*#=(\[/_]|[:?=]|https?\b|\w \w.*[.!…]$")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_SHORT = 4  # letters: «Кили» is a name sooner than keels
_PROPER = {"Name", "Surn", "Patr"}


def is_total(name: str) -> bool:
    return _TOTAL.match(fold(name)) is not None


def is_purse(name: str) -> bool:
    return _PURSE.match(fold(name)) is not None


def is_no_name(text: str) -> bool:
    """Whoever is wrongly passed over gets in with one more cell, while a hero made of a remark
    fights and takes a share. So doubt goes against the name."""
    if len(text) > limits.NAME_LENGTH or _PUNCTUATED.search(text):
        return True
    if not (words := _WORD.findall(text)):
        return False
    first, *others = words
    plain = [word for word in others if word.islower()]
    if others and not plain and not text.isupper():
        return False  # «Мастер Ли», «Сорви Голова»
    several = len(first) > _SHORT and _is(first, "plur", "nomn")
    if several or _HEADING.match(fold(text)) or _is(first, "PREP"):
        return True
    if any(_is(word, "VERB") or _is(word, "INFN") or _is(word, "PRTS") for word in plain):
        return True
    if not plain:
        return False
    named = len(plain) < len(others)  # «Гимли сын Глоина»
    opens = any(_is(first, part) for part in ("VERB", "INFN", "ADJS"))
    return opens or len(plain) >= (3 if named else 2) or any(map(_HEADING.fullmatch, plain))


def _is(word: str, *grammemes: str) -> bool:
    """By its likeliest reading in the dictionary, unless it is also somebody's name."""
    found = known_readings(word.lower())
    is_a_name = word.istitle() and len(word) > 2 and any(r.tag.grammemes & _PROPER for r in found)
    return bool(found) and not is_a_name and set(grammemes) <= set(found[0].tag.grammemes)
