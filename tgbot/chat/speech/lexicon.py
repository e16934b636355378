"""The verbs, words and patterns of config/speech.toml, ready to be looked up."""

import re
from collections import defaultdict
from collections.abc import Mapping
from enum import Flag, auto
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from config.vocabulary import load_vocabulary
from rules.russian.morphology import Reading, finite_forms, is_known
from rules.russian.text import fold

# Slang in the past or the imperative is one letter from the present, and no slip: «хилил».
_ANOTHER_FORM = re.compile(r"(?:л[аио]?|лся|лась|й|те|шь)$")
_SHORTEST_MISTYPED = 5


class Form(Flag):
    FIRST = auto()  # «бью»
    THIRD = auto()  # «бьёт»
    INFINITIVE = auto()
    IMPERATIVE = auto()  # «бей»
    PLURAL = auto()  # «бьём», «бьёте»
    TO_ALL = auto()  # «бейте»
    OTHER = auto()  # «бьют», «бьёшь»
    PRESENT = auto()  # beside one of the above


OWN = Form.FIRST | Form.THIRD | Form.INFINITIVE
_FORMS = {
    "": OWN,
    "bid": OWN | Form.IMPERATIVE,
    "told": OWN | Form.PLURAL | Form.OTHER,
    "any": ~Form.PRESENT,
}


class PatternPart(NamedTuple):
    names: Mapping[str, Form]  # any one of these; for a verb, with the forms that it may have
    optional: bool


class Pattern(NamedTuple):
    intent: str
    parts: tuple[PatternPart, ...]
    sure: bool  # it may run
    whole: bool  # it is never a part of a story


class Lexicon:
    def __init__(self, data: Mapping[str, Mapping[str, list[str]]]) -> None:
        self.patterns = [
            _pattern(intent, p) for intent, said in data["patterns"].items() for p in said
        ]
        self.lists = frozenset({*data["verbs"], *data["words"]})
        self._needed = [
            [frozenset(p.names) for p in each.parts if not p.optional and self.lists >= {*p.names}]
            for each in self.patterns
        ]
        self.possible = lru_cache(maxsize=1024)(self._possible)
        # Every form is listed once, so that talk costs no analysis of its words.
        self.verbs: dict[str, dict[str, Form]] = {}
        conjugated = cache(finite_forms)
        for name, infinitives in data["verbs"].items():
            for word, tag in (form for verb in infinitives for form in conjugated(verb)):
                lists = self.verbs.setdefault(word.replace("ё", "е"), {})
                lists[name] = lists.get(name, Form(0)) | _form(tag)
        self.words: dict[str, list[tuple[list[str], str]]] = defaultdict(list)  # by the first
        for name, entries in data["words"].items():
            for entry in entries:
                self.words[entry.split()[0]].append((entry.split(), name))
        self.units = {name: frozenset(words) for name, words in data["units"].items()}
        self.slang = {word: meant for meant, words in data["slang"].items() for word in words}
        self.talk = {name: frozenset(map(fold, words)) for name, words in data["talk"].items()}
        self.own_verbs = [
            w for w, lists in self.verbs.items() if any(f & OWN for f in lists.values())
        ]

    def _possible(self, lists: frozenset[str]) -> list[Pattern]:
        """The patterns that need no verb or word from any other list."""
        pairs = zip(self.patterns, self._needed, strict=True)
        return [pattern for pattern, needed in pairs if all(lists & part for part in needed)]


@cache
def lexicon() -> Lexicon:
    return Lexicon(load_vocabulary("speech"))


def _pattern(intent: str, text: str) -> Pattern:
    parts = []
    for part in text.lstrip("~= ").split():
        names = (each.partition(":") for each in part.rstrip("?").split("|"))
        parts.append(
            PatternPart({name: _FORMS[forms] for name, _, forms in names}, part.endswith("?"))
        )
    return Pattern(intent, tuple(parts), "~" not in text, "=" in text)


@cache
def _form(tag: Reading) -> Form:
    if tag.POS == "INFN":
        return Form.INFINITIVE
    if tag.mood == "impr":
        form = Form.IMPERATIVE if tag.number == "sing" else Form.TO_ALL
    elif tag.number == "plur":
        form = Form.OTHER if tag.person == "3per" else Form.PLURAL
    else:
        form = {"1per": Form.FIRST, "3per": Form.THIRD}.get(str(tag.person), Form.OTHER)
    return form | Form.PRESENT if tag.tense == "pres" else form


@lru_cache(maxsize=256)
def mistyped_verb(word: str) -> Mapping[str, Form]:
    """The lists of the verb that this is one slip from. A real word is no slip."""
    if len(word) < _SHORTEST_MISTYPED or _ANOTHER_FORM.search(word) or is_known(word):
        return {}
    known = lexicon()
    near = process.extract(word, known.own_verbs, scorer=OSA.distance, score_cutoff=1)
    meant = [verb for verb, _, _ in near if verb[0] == word[0]]
    return {name: form for verb in meant for name, form in known.verbs[verb].items()}
