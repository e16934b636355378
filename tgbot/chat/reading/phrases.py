"""Keywords and numbers, as people type them in a command."""

import re
from functools import lru_cache

from rules.model.character import Ability
from rules.russian import numerals
from rules.russian.text import fold, tidy

# Not «преимущественно», which is just an adverb.
ADVANTAGE = r"(?:с\s+)?(?:пр[еи]{1,2}мущ(?!\w*енн)\w*|преим(?:\.|ом)?)|адв|adv(?:antage)?"
DISADVANTAGE = r"(?:с\s+)?помех(?:[ауе]|ой)|dis(?:adv(?:antage)?)?"

EXCEPT = r"кроме|исключая|за\s+исключением|но\s+не"
ONESELF = r"себ[ея]|мне"
COINS = r"монет[аыу]?|золот\w+|зм"
EVERYONE = r"вс[её]|всем|всех|каждому|парти\w+|геро(?:и|ев|ям)"
ON_FIELD = r"(?:на\s+)?поле(?:\s+боя)?"

_ABILITIES = {
    Ability.STRENGTH: r"сил(?:[аыуе]|ой)?|str",
    Ability.DEXTERITY: r"ло[вф]к?(?:[оа]с?т(?:ь|и|ью)?)?|dex",
    Ability.WILL: r"вол(?:[яиюе]|ей)|will?",
}
ABILITY_WORDS = tuple(_ABILITIES.values())
_BEFORE_A_THING = re.compile(r"^(?:(?:ещ[её]|себе|по)\s+)+", re.IGNORECASE)
_LOOKALIKES = str.maketrans("aceopxy", "асеорху")
_YES = {"да", "вкл", "включить", "yes", "on", "+", "1", "есть", "был", "ел", "ела"}
_compiled = lru_cache(maxsize=256)(re.compile)
_NO = {"нет", "выкл", "выключить", "no", "off", "-", "0", "не было", "не ел", "не ела"}


def is_word(pattern: str, text: str) -> bool:
    return _compiled(pattern).fullmatch(_as_keyword(text)) is not None


@lru_cache(maxsize=256)  # each word is tried against many patterns
def _as_keyword(text: str) -> str:
    word = fold(text).strip(" ,.!")
    return word if word.isascii() else word.translate(_LOOKALIKES)


@lru_cache(maxsize=256)
def _anywhere(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w#-])(?<!\bне )(?:{pattern})(?![\w-])", re.IGNORECASE)


def peel(text: str, pattern: str) -> tuple[str, re.Match[str] | None]:
    """Take a phrase out of the text, wherever it stands, unless «не» stands before it."""
    found = _anywhere(pattern).search(text)
    if not found:
        return text, None
    return tidy(f"{text[: found.start()]} {text[found.end() :]}").strip(" ,;"), found


def flag(text: str, pattern: str) -> tuple[str, bool]:
    rest, found = peel(text, pattern)
    return rest, found is not None


@lru_cache(maxsize=256)
def ability(word: str) -> Ability | None:
    return next((each for each, pattern in _ABILITIES.items() if is_word(pattern, word)), None)


def yes_or_no(text: str) -> bool | None:
    word = fold(text).strip(" .!")
    return True if word in _YES else False if word in _NO else None


def leading_count(text: str) -> tuple[str, int | None]:
    """«3 гоблина», «ещё три гоблина», «3x гоблин», «5зм»."""
    text = _BEFORE_A_THING.sub("", text)
    gap = r"\s*[×*]\s*|\s*[xх]\s+|\s+|(?=[а-яё]{4}|зм\b)"
    if found := re.fullmatch(rf"(\d{{1,9}})(?:{gap})(\D.*)", text, re.I):
        return found[2], int(found[1])
    if found := re.fullmatch(rf"({numerals.NUMERAL}) (.+)", text, re.I):
        return found[2], numerals.value(found[1])
    return text, None
