"""What is left over when tags are read: mere description, or words that may be meant as a rule.

Every leftover is reported as one or the other. It passes as description only if it holds no number,
no time, no condition and no term of the rules. Patterns are matched against folded text.
"""

import re
from typing import NamedTuple

from rules.model.tags.traits import Topic, Traits
from rules.russian.numerals import NUMERAL
from rules.russian.text import fold

_NUMBER = (
    rf"\d|[%½¼¾+×]|(?<!\S)[-–—−]\w|\b(?:{NUMERAL}|половин|пополам|полтор|треть\b|четверт[ьи]"
    r"|вдво[ей]|втрое|дважды|трижды|двойн|удвоен|удваива|плюс\b|минус\b|раза?\b|кажд|ежед|еженед)"
)
_TIME = (
    r"\b(?:(?:секунд|минут|час|раунд|ход|недел|месяц|год|сцен|утр|вечер|рассвет|закат|отдых|ноч"
    r"|суто?к|полнолуни|врем(?:ен)?)(?:[аеиоуыьюя]|[оеа][вймх]|ью)?|день|дн(?:я|ю|ей|ем)|лет"
    r"|бо[йяю]|навсегда|навечно|временно|надолго|ненадолго|постоянно|потом|затем|иногда)\b"
)
_CONDITION = (
    r"\b(?:если|ежели|когда|пока|покуда|только|лишь|кроме|иначе|либо|или|не|при|против|после|перед"
    r"|до|вместо|спустя|через|в случае|в течение|за исключением)\b"
)
_TERM = (
    r"\b(?:урон|спасброс|бросо?к|помех|преимуществ|штраф|бонус|крит(?:[аеы]|ическ\w+)?\b|шанс"
    r"|сложност|регенерац|лечит|пропуск|сопротивлени|(?:не)?уязвим|иммун|тайно\b|сто[ей]к\w* к\b)"
    r"|^по всем"
)
_RULE = re.compile(f"{_NUMBER}|{_TIME}|{_CONDITION}|{_TERM}")
# Not «от», «из» or «с», which tell where a thing is from and what it is like.
_CIRCUMSTANCE = (
    r"\b(?:во?|на|по|под|над|за|у|для|без|среди|возле|около|рядом|верхом|сзади|со спины)\b"
)
_QUALIFIER = re.compile(f"{_NUMBER}|{_TIME}|{_CONDITION}|{_CIRCUMSTANCE}")


class Leftovers(NamedTuple):
    doubtful: list[str]
    description: list[str]


def sort(traits: Traits) -> Leftovers:
    """«в темноте» describes a plain thing, but beside «атака +1» it says when that counts."""
    riders, acts = set(map(fold, traits.riders)), traits.about(Topic.LASTING, Topic.AT_ONCE)
    found = Leftovers(traits.about(Topic.UNCLEAR), [])
    for tag in traits.about(Topic.OTHER):
        if (words := fold(tag)) not in riders:
            doubtful = _RULE.search(words) or (acts and re.match(_CIRCUMSTANCE, words))
            (found.doubtful if doubtful else found.description).append(tag)
    return found


def qualifies(words: str) -> bool:
    """Whether words that stand for a kind of damage say more than that: «огню при свете дня»."""
    return _QUALIFIER.search(words) is not None
