"""Which of the names did they mean? A wrong target is worse than a question."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.russian.morphology import known_readings, regular_forms
from rules.russian.text import fold
from tgbot.chat.reading.names.likeness import FARTHEST, SHORTEST_PREFIX, Quality, likeness, stem_of

_REMEMBERED = 2000
MAX_TYPED = 200
"""Anything longer matches only letter for letter."""

_FEW = 4  # names, which are compared sooner than narrowed down

Words: TypeAlias = tuple[str, ...]

# The sign is part of «меч +1» and of «гоблин -2», which is damage, but not of «гоблин-2».
_WORD = re.compile(r"[^\W\d_]+|(?:\+|(?<!\S)-)?\d+")
_PLAIN = str.maketrans("‐‑‒–—−", "------", "'’ʼ`\u0301\u00ad\u200b")
_LOOKALIKES = str.maketrans("abcehkmoptxy", "авсенкмортху")
_PREPOSITION = re.compile(r"\b(?:[вксуои]|на|за|по|из|от|до|во|ко|со)\b")

_ORDINALS = (  # noqa: SIM905
    "перв втор трет четверт пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат "
    "четырнадцат пятнадцат шестнадцат семнадцат восемнадцат девятнадцат двадцат"
).split()
_CARDINALS = ("один", "два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять")
_ORDINAL = re.compile(
    rf"\b(?:({'|'.join(_ORDINALS)})(?:[ыои]й|ого|ому|ым|ом|ая|ую|ое|ь(?:его|ему|им|ем|ей|я|ю|е))"
    r"|(\d+)-?(?:[ыои]?й|[ое]?го|[ое]?му|[ыои]?м|а?я|у?ю))\b"
)


class Index:
    """Narrows many names down to the few that a word could stand for: `likeness` is slow."""

    def __init__(self, names: Iterable[tuple[str, ...]]) -> None:
        self._bearers: dict[str, set[int]] = defaultdict(set)
        for number, name in enumerate(names):
            for word in name:
                self._bearers[word].add(number)
        self._words = [word for word in self._bearers for _ in (word, *regular_forms(word))]
        self._forms = [form for word in self._bearers for form in (word, *regular_forms(word))]
        self._found: dict[str, set[int]] = {}

    def having(self, typed: str) -> set[int]:
        """The names with a word that is at all like this one."""
        if typed not in self._found:
            if len(self._found) > _REMEMBERED:
                self._found.clear()
            alike = (self._bearers[word] for word in self._near(typed) if likeness(typed, word))
            self._found[typed] = set().union(*alike)
        return self._found[typed]

    def _near(self, typed: str) -> set[str]:
        slips = process.extract(
            typed, self._forms, scorer=OSA.distance, score_cutoff=FARTHEST, limit=None
        )
        lemmas = {fold(reading.normal_form) for reading in known_readings(typed)}
        starts = (stem_of(typed) or typed, *(lemma[:2] for lemma in lemmas))
        begun = {word for word in self._bearers if word.startswith(starts)}
        return begun | {self._words[number] for _, _, number in slips}


class Match(NamedTuple):
    indexes: tuple[int, ...]
    """Every name that fits at `quality`; more than one calls for a question."""
    quality: Quality


def match(typed: str, names: Sequence[str]) -> Match:
    """Find the names that account for every typed word, at the best quality that any reaches.

    Offer every name that the speaker may have in mind, the dead and the absent too: a name that
    is left out can pass for a typo of one that is there.
    """
    return _match(typed, tuple(names))


@lru_cache(maxsize=128)  # a command asks about the same words many times
def _match(typed: str, names: Words) -> Match:
    text, known = fold(typed), _prepared(names)
    if not text:
        return Match((), Quality.NONE)
    if same := known.exactly.get(text):
        return Match(tuple(same), Quality.EXACT)
    if len(text) > MAX_TYPED or not (said := _words(text)):
        return Match((), Quality.NONE)
    spelled = known.spelled
    if same := [i for i, name in enumerate(spelled) if name == said]:
        return Match(tuple(same), Quality.EXACT)
    likely = known.likely(said) | known.likely(_with_number_last(text))
    best = _best({i: _quality(text, spelled[i]) for i in sorted(likely)})
    if best.quality is Quality.DECLINED and len(said) == 1:
        # «Тори» is a case of «Тор», but also the start of «Торин».
        begun = (i for i, name in enumerate(spelled) if name and _extends(name[0], said[0]))
        return Match(tuple(sorted({*best.indexes, *begun})), best.quality)
    if best.quality is Quality.PARTIAL and len(said) == 1:
        return Match(_all_begun(said[0], spelled, best.indexes), best.quality)
    return best


class _Names:
    def __init__(self, names: Words) -> None:
        self.spelled = [_words(name) for name in names]
        self.exactly: dict[str, list[int]] = {}
        for number, name in enumerate(names):
            self.exactly.setdefault(fold(name), []).append(number)
        self._joined = ["".join(name) for name in self.spelled]

    @cached_property
    def _index(self) -> Index:
        return Index(self.spelled)

    def likely(self, said: Words) -> set[int]:
        """At least those that have a word for each of these, or are these with other spaces."""
        fitting = set(range(len(self.spelled))) if said else set()
        for word in said:
            if len(fitting) > _FEW:
                fitting &= self._index.having(word)
        joined = "".join(said)
        return fitting | {i for i, name in enumerate(self._joined) if said and name == joined}


# One command asks about the same names many times, and so does a party.
_prepared = lru_cache(maxsize=128)(_Names)


def _extends(word: str, typed: str) -> bool:
    return word != typed and word.startswith(typed) and likeness(typed, word) is Quality.PARTIAL


def _all_begun(typed: str, names: list[Words], fitting: tuple[int, ...]) -> tuple[int, ...]:
    """Once «маг» is read as the start of «Магнус», it is the start of «Магистр» as well."""
    begun = {i for i, name in enumerate(names) if any(word.startswith(typed) for word in name)}
    shortened = any(i in begun and typed not in names[i] for i in fitting)
    return tuple(sorted(begun.union(fitting))) if shortened else fitting


def _best(qualities: dict[int, Quality]) -> Match:
    best = max(qualities.values(), default=Quality.NONE)
    if best is Quality.TYPO and Quality.DOUBTFUL in qualities.values():
        # «Тарин» is one letter from both Торин and Дарин.
        best = Quality.DOUBTFUL
    return Match(tuple(i for i, quality in qualities.items() if quality >= best > 0), best)


@lru_cache(maxsize=2048)
def _words(text: str) -> Words:
    plain = fold(unicodedata.normalize("NFC", text)).translate(_PLAIN)
    return tuple(_normal(word) for word in _WORD.findall(plain))


def _normal(word: str) -> str:
    if word.isdigit():
        return word.lstrip("0") or "0"
    return word if word.isascii() else word.translate(_LOOKALIKES)


def _quality(text: str, name: Words) -> Quality:
    said = _words(text)
    # «г2» is a goblin, while «в 2» and «на 1» are not a wolf and a mercenary.
    initials = any(map(str.isdigit, said)) and not _PREPOSITION.search(text)
    quality = _fit(said, name, initials)
    if said[0].isdigit() and name[:1] != said[:1]:
        # «2 гоблина» may be a count, and a bare «2» anything.
        quality = min(quality, Quality.DOUBTFUL)
    if numbered := _with_number_last(text):
        quality = max(quality, min(_fit(numbered, name, initials=False), Quality.DECLINED))
    if all(map(str.isalpha, said + name)) and "".join(said) == "".join(name):
        quality = max(quality, Quality.PARTIAL)
    return quality


@lru_cache(maxsize=64)
def _with_number_last(text: str) -> Words:
    """«второго гоблина», «2-го гоблина» and «гоблина номер два» as «гоблина 2»; else nothing."""
    if found := _ORDINAL.search(text):
        number = found[2] or _ORDINALS.index(found[1]) + 1
        return _words(f"{text[: found.start()]} {text[found.end() :]} {number}")
    *rest, last = _words(text)
    if last in _CARDINALS:
        last = str(_CARDINALS.index(last) + 1)
    if rest[-1:] == ["номер"]:
        rest.pop()
    return (*rest, last) if rest and last.isdigit() else ()


def _fit(said: Words, name: Words, initials: bool) -> Quality:
    """Give each typed word a word of the name to itself; the weakest pair decides."""
    if len(said) > len(name):
        return Quality.NONE
    quality = Quality.EXACT
    taken: list[int] = []
    for typed in said:
        fits = {i: likeness(typed, word) for i, word in enumerate(name) if i not in taken}
        place = max(fits, key=fits.__getitem__)
        fit = fits[place]
        if initials and fit is Quality.DOUBTFUL and name[place].startswith(typed):
            fit = Quality.PARTIAL
        elif len(typed) < SHORTEST_PREFIX and typed.isalpha() and len(said) == 1 < len(name):
            # The «в» of «Удар в спину» does not name it.
            fit = min(fit, Quality.DOUBTFUL)
        quality = min(quality, fit)
        taken.append(place)
    return quality if taken == list(range(len(name))) else min(quality, Quality.PARTIAL)
