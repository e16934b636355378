"""The ways of saying «тайно». A doubt counts as secrecy: showing later is easy, hiding is not."""

import re
from functools import lru_cache

from rapidfuzz.distance import DamerauLevenshtein

from rules.russian.morphology import known_readings
from rules.russian.text import fold

SECRETLY = (
    r"(?:по)?тайно|в\s?тайне|тайком|секретно|в\s?секрете|по[\s-]секрету|скрыто|в\s?закрытую"
    r"|втихую|втихаря|приватно|secret(?:ly)?|hidden|ta[ijy]no|nfqyj"
    r"|только для мастера|вид(?:ит|но) только мастеру?|не показыва\w+ игрокам"
    r"|(?:невидим\w*|незаметно) для игрок\w+|игрок\w? не (?:зна|вид)\w+"
)
_SECRETLY = re.compile(rf"(?i)(?<!\w)(?:{SECRETLY})(?!-?\w)")
# As a whole tag. In a sentence these are story: «тайный ход», «крадусь скрытно».
_ADJECTIVE = r"(?:тайн|секретн|скрыт)(?:ый|ая|ое|ые)"
_TAG = re.compile(
    r"(?:тайн|секретн|скрытн?)(?:о|ый|ая|ое|ые)|тайна|секрет|скр(?:ыть|ыт|ыта|ой)"
    r"|(?:только )?(?:для мастера|мастеру)|не (?:показыва|говори)\w*(?: игрокам)?"
    rf"|{_ADJECTIVE} (?:проклят|эффект|свойств|состояни|штраф|бонус)\w*|незаметно"
)
_MISTYPED = ("тайно", "втайне", "тайком", "секретно", "скрыто", "скрытно")


def found_in(text: str) -> re.Match[str] | None:
    """The first such word. A typo with a capital is somebody's name."""
    words = re.finditer(r"(?<!\w)[втсa-z][а-яёa-z]{3,8}(?!\w)", text)
    return _SECRETLY.search(text) or next((w for w in words if _is_a_typo(fold(w[0]))), None)


def is_a_tag(folded: str) -> bool:
    return bool(_SECRETLY.fullmatch(folded) or _TAG.fullmatch(folded) or _is_a_typo(folded))


def is_called_secret(name: str) -> bool:
    return re.match(rf"{_ADJECTIVE} ", fold(name)) is not None


@lru_cache(maxsize=4096)
def _is_a_typo(word: str) -> bool:
    near = any(DamerauLevenshtein.distance(word, each, score_cutoff=1) <= 1 for each in _MISTYPED)
    return near and not known_readings(word)
