"""Russian word forms: the dictionary's for real words, regular endings for invented ones."""

import re
from functools import cache, lru_cache
from typing import Any, TypeAlias

Reading: TypeAlias = Any
"""One way to read a word: a `Parse` of pymorphy3, which ships no types."""

_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})

_PLURAL_ADJECTIVE = "ые ие ых их ым им ыми ими"
_MASCULINE_ADJECTIVE = f"ого его ому ему ом ем {_PLURAL_ADJECTIVE}"
_HARD_NOUN = "а у ом ем е ы и ов ев ей ам ами ах"

# What a nominative ends in, and what takes that ending's place. The dictionary guesses badly at
# invented names: it reads «Торин» as a plural of «Торина», and «Мира» as a form of «мир».
_ENDINGS = (
    (r"ый|ий|ой|ое|ее", _MASCULINE_ADJECTIVE),
    (r"ая|яя", f"ой ей ую юю {_PLURAL_ADJECTIVE}"),
    (r"(?<=[гкхжчшщ])а", "и е у ой ей ою ам ами ах"),
    (r"(?<![гкхжчшщ])а", "ы е у ой ей ою ам ами ах"),
    (r"я", "и е ю ей ею й ям ями ях"),
    (r"ь", "я ю ем е и ью ей ям ями ях"),
    (r"й", "я ю ем е и ев ям ями ях"),
    (r"(?<=[бвгджзклмнпрстфхцчшщ])", _HARD_NOUN),
    (r"(?<=ин|ов|ев)", "ым"),
    (r"(?<=\w{3})[ое]к", "ка ку ком ке ки ков кам ками ках"),
    (r"(?<=\w{3})ец", "ца цу цом цем це цы цов цев цам цами цах"),
)


@lru_cache(maxsize=4096)
def regular_forms(word: str) -> frozenset[str]:
    """The other cases and the plural of a folded nominative, were it declined regularly."""
    forms: set[str] = set()
    for nominative, endings in _ENDINGS:
        if (found := re.search(f"(?:{nominative})$", word)) and found.start() >= 2:
            forms.update(word[: found.start()] + ending for ending in endings.split())
    return frozenset(forms)


@cache
def _analyzer() -> Any:
    # Imported late: most names are typed exactly, and the dictionary costs time and memory.
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@lru_cache(maxsize=2048)
def readings(word: str) -> tuple[Reading, ...]:
    """Every reading of a word, likeliest first, guesses at an unknown word included."""
    if not re.fullmatch(r"[а-яё]+(?:-[а-яё]+)?", word):
        return ()
    return tuple(_analyzer().parse(word))


def is_known(word: str) -> bool:
    return not word.isascii() and bool(_analyzer().word_is_known(word))


@lru_cache(maxsize=4096)
def known_readings(word: str) -> tuple[Reading, ...]:
    if not is_known(word):  # guessing is what takes time
        return ()
    return tuple(reading for reading in readings(word) if reading.is_known)


def common_nouns(word: str) -> list[Reading]:
    return [
        reading
        for reading in known_readings(word)
        if reading.tag.POS == "NOUN" and not reading.tag.grammemes & _PROPER
    ]


def is_thing(word: str) -> bool:
    """Whether the word is first of all a common noun, rather than somebody's name."""
    return any(reading is readings(word)[0] for reading in common_nouns(word))


@lru_cache(maxsize=4096)
def same_phrase(one: str, other: str) -> bool:
    """Whether two folded phrases differ only in case and number: «огню», «огнем» and «огонь»."""
    words, others = one.split(), other.split()
    return len(words) == len(others) and all(map(_same_word, words, others))


def _same_word(one: str, other: str) -> bool:
    if one == other or one in regular_forms(other) or other in regular_forms(one):
        return True
    if one[0] != other[0]:
        return False
    mine, theirs = ({r.normal_form.replace("ё", "е") for r in readings(w)} for w in (one, other))
    return bool(mine & theirs)


def finite_forms(infinitive: str) -> list[tuple[str, Reading]]:
    """A verb's infinitive, present, future and imperative, each with its tag."""
    analyzer, stem, model = _analyzer(), "", ""
    if re.search(r"(?<!ов)ать$", infinitive) and not analyzer.word_is_known(infinitive):
        # Slang goes like «делать». The dictionary would guess «южу» for «юзаю».
        stem, model, infinitive = infinitive.removesuffix("ать"), "дел", "делать"
    verbs = (each for each in analyzer.parse(infinitive) if each.tag.POS == "INFN")
    forms = (form for verb in verbs for form in verb.lexeme if _is_finite(str(form.tag)))
    return [(stem + form.word.removeprefix(model), form.tag) for form in forms]


def _is_finite(tag: str) -> bool:
    return tag.startswith(("INFN", "VERB")) and "past" not in tag
