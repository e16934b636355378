"""How well one typed word stands for one word of a name."""

import re
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from rules.russian.morphology import common_nouns, is_thing, known_readings, regular_forms

SHORTEST_PREFIX = 3
FARTHEST = 2  # slips of the finger in one word
_RARE_READING = 0.02
_CASE_ENDING = re.compile(r"(?:ом|ем|ой|ей|ов|[аяуюеыи])$")


class Quality(IntEnum):
    NONE = 0
    DOUBTFUL = 1
    """Worth a question, never an action."""
    TYPO = 2
    PARTIAL = 3
    """Shortened, or with words of the name left out."""
    DECLINED = 4
    EXACT = 5


@lru_cache(maxsize=8192)
def likeness(typed: str, word: str) -> Quality:
    """Compare two folded words. A number stands only for itself."""
    if typed == word:
        return Quality.EXACT
    if not (typed.isalpha() and word.isalpha()):
        return Quality.NONE
    if typed in regular_forms(word):
        return Quality.DECLINED
    return _by_dictionary(typed, word) or _as_shortened(typed, word) or _as_mistyped(typed, word)


def is_slip(typed: str, word: str) -> bool:
    """Two neighbours swapped, or a letter doubled or not: this rarely makes another word."""
    swapped = OSA.distance(typed, word) == 1 and sorted(typed) == sorted(word)
    return swapped or _undoubled(typed) == _undoubled(word)


def stem_of(typed: str) -> str:
    return _CASE_ENDING.sub("", typed)


def _undoubled(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word)


def _by_dictionary(typed: str, word: str) -> Quality:
    if min(len(typed), len(word)) < SHORTEST_PREFIX and typed[0] != word[0]:
        return Quality.NONE
    if not (lemmas := {reading.normal_form for reading in known_readings(typed)}):
        return Quality.NONE
    shared = [reading for reading in known_readings(word) if reading.normal_form in lemmas]
    if any(r.tag.case == "nomn" and r.score > _RARE_READING for r in shared):
        return Quality.DECLINED
    # «лечение» for «зелье лечения», but also «мир» for «Мира»: related, not declined.
    return Quality.PARTIAL if shared else Quality.NONE


def _as_shortened(typed: str, word: str) -> Quality:
    if not word.startswith(typed):
        return Quality.NONE
    # «лук» begins «луковица», yet whoever typed it meant a bow.
    another_thing = is_thing(word) and any(r.tag.case == "nomn" for r in common_nouns(typed))
    return Quality.DOUBTFUL if len(typed) < SHORTEST_PREFIX or another_thing else Quality.PARTIAL


def _as_mistyped(typed: str, word: str) -> Quality:
    if min(len(typed), len(word)) < SHORTEST_PREFIX:
        return Quality.NONE
    forms = (word, *regular_forms(word))
    distance = min(OSA.distance(typed, form) for form in forms)
    # A real word is no slip of the finger («булавка», «булава»), and names that rhyme are
    # different names («Дорин», «Торин»).
    if distance <= FARTHEST and typed[0] == word[0] and not known_readings(typed):
        affordable = 2 if len(word) >= 9 else 1 if len(word) >= 5 else 0
        if distance <= affordable or any(is_slip(typed, form) for form in forms):
            return Quality.TYPO
    # «гоба» may be a goblin, but «Миру» is more likely an absent Мира than Мирон.
    stem = stem_of(typed)
    nickname = len(stem) >= SHORTEST_PREFIX and word.startswith(stem)
    near = distance <= (2 if min(len(word), len(typed)) >= 6 else 1)
    return Quality.DOUBTFUL if near or nickname else Quality.NONE
