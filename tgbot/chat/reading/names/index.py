"""Narrowing many names down to the few that a word could stand for, since `likeness` is slow."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.russian.morphology import known_readings, regular_forms
from rules.russian.text import fold
from tgbot.chat.reading.names.likeness import FARTHEST, likeness, stem_of

_REMEMBERED = 2000


class Index:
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
