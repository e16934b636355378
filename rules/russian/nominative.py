"""Turn «длинную верёвку» into the name of a thing: «длинная верёвка»."""

import re
from collections import defaultdict

from rules.russian.morphology import Reading, common_nouns, readings

_LEADING_WORDS = re.compile(r"(?:\s*[а-яё]{1,40}(?:-[а-яё]{1,40})?(?![\w-])){1,5}", re.IGNORECASE)
_SURE = 0.8
"""The share of the dictionary's odds that one answer needs when a word reads in several ways."""


def nominative(typed: str, count: int = 1, after_number: bool = False) -> str:
    """Put the first noun and its adjectives in the nominative; the singular, if `count` > 1.

    Whatever is unknown or can be a nominative already stays as typed. That includes «пайка» and
    «лука», except where a number stood before them: «2 пайка».
    """
    leading = _LEADING_WORDS.match(typed)
    words = leading[0].split() if leading else []
    head = 0
    while head + 1 < len(words) and _adjectives(words[head]):
        head += 1
    # «святой воды» begins with an adjective, «жаркое кабана» with a noun that looks like one.
    for size in range(min(head + 1, len(words)), 0, -1):
        if phrases := _agreeing(words[:size], count):
            if after_number and 2 <= count <= 4:
                phrases = [p for p in phrases if {"masc", "sing", "gent"} in p[-1].tag] or phrases
            return _replace(typed, _restored(phrases, count))
    return typed


def _adjectives(word: str) -> list[Reading]:
    return [reading for reading in readings(word.lower()) if reading.tag.POS in ("ADJF", "PRTF")]


def _agreeing(words: list[str], count: int) -> list[list[Reading]]:
    """Every way to read the words as adjectives and then their noun."""
    phrases = []
    for noun in common_nouns(words[-1].lower()):
        adjectives = [
            next((a for a in _adjectives(word) if _agrees(a.tag, noun.tag, count)), None)
            for word in words[:-1]
        ]
        if all(adjectives):
            phrases.append([*adjectives, noun])
    return phrases


def _agrees(adjective: Reading, noun: Reading, count: int) -> bool:
    if count > 1 and (adjective.number, noun.number, noun.case) == ("plur", "sing", "gent"):
        return True  # «2 длинных меча»
    same = (adjective.number, adjective.case) == (noun.number, noun.case)
    return same and adjective.gender in (None, noun.gender)


def _restored(phrases: list[list[Reading]], count: int) -> tuple[str, ...]:
    """The phrase's words in the nominative, or nothing if it should stay as typed."""
    tags = [phrase[-1].tag for phrase in phrases]
    # One «стрелы» or «сапоги» is a fair item, but «зелья» and «масла» are read as genitives.
    singular = count > 1 or any({"neut", "sing", "gent"} in tag for tag in tags)
    if any(t.case == "nomn" and (t.number == "sing" or "Pltm" in t or not singular) for t in tags):
        return ()
    odds: dict[tuple[str, ...], float] = defaultdict(float)
    for phrase in phrases:
        odds[_inflected(phrase, singular)] += phrase[-1].score
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] >= _SURE * sum(odds.values()) else ()


def _inflected(phrase: list[Reading], singular: bool) -> tuple[str, ...]:
    *adjectives, noun = phrase
    number = "sing" if singular and "Pltm" not in noun.tag else noun.tag.number
    wanted = {"nomn", number}
    gender = {noun.tag.gender} - {None} if number == "sing" else set()
    forms = [*(a.inflect(wanted | gender) for a in adjectives), noun.inflect(wanted)]
    return tuple(form.word for form in forms) if all(forms) else ()


def _replace(typed: str, words: tuple[str, ...]) -> str:
    """Put the words in place of the first typed ones, with the capitals that those had."""
    if not words:
        return typed
    remaining = iter(words)

    def recased(old: re.Match[str]) -> str:
        new = next(remaining)
        if old[0].isupper():
            return new.upper()
        return "".join(c.upper() if old[0][i : i + 1].isupper() else c for i, c in enumerate(new))

    return re.sub(r"[\w-]+", recased, typed, count=len(words))
