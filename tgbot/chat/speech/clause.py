"""A few words, and the runs of them that could be a name, a number or a word of a list."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from rules.model.character import Character
from rules.russian import numerals
from rules.russian.morphology import is_known, known_readings, regular_forms
from rules.russian.text import bare_name, fold
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.speech.lexicon import Form, lexicon
from tgbot.chat.speech.sentences import DICE, Word

PREPOSITIONS = frozenset("в во на по к ко с со у от из за для над до под о об без при про".split())  # noqa: SIM905
_SIGNS = {"+": "+", "плюс": "+", "-": "-", "−": "-", "–": "-", "—": "-", "минус": "-"}
_ROLES = "себе мне вожак лидер первый второй третий четвертый пятый шестой седьмой восьмой девятый"
_MAY_COUNT = re.compile(rf"\d|{DICE}|{numerals.NUMERAL}|монет|единиц|единич|очк")
_LONGEST_NAME = 5  # in words
_PRONOUNS = ("его", "ее", "их", "ему", "ей", "него", "нее", "нему", "ней")


class WordSpan(NamedTuple):
    start: int
    end: int
    text: str  # as a reader of names, things or amounts takes it: without its preposition
    form: Form = Form(0)  # of a verb


def _openings(word: str) -> set[str]:
    """Its first letter with two of the next three, so that one slip leaves one of them whole."""
    one, two, three, four = list(word[:4].ljust(4, "_"))
    return {one + two + three, one + two + four, one + three + four, one + three + two}


@lru_cache(maxsize=256)
def _beginnings(names: tuple[str, ...]) -> frozenset[str]:
    words = re.findall(r"[^\W\d]+", fold(" ".join(names)))
    forms = (form for word in words for form in (word, word[:3], *regular_forms(word)))
    return frozenset().union(*map(_openings, forms))


class Clause:
    """Some words, said of one character. Each kind of span is looked for only when needed."""

    def __init__(
        self,
        call: Call,
        words: Sequence[Word],
        actor: Character | None,
        earlier: Sequence[Word],
        slots: "Slots",
    ) -> None:
        self._slots = slots
        self.call, self.words, self.actor = call, words, actor
        self.earlier = Clause(call, earlier, actor, (), slots) if earlier else None
        self.keys = [word.key for word in words]
        self._found = self._listed()
        self.lists = frozenset(self._found)

    def spans(self, name: str) -> list[WordSpan]:
        """The longest first."""
        if name not in self._found:
            found = () if name in lexicon().lists else self._slots[name](self)
            self._found[name] = sorted(found, key=lambda span: span.start - span.end)
        return self._found[name]

    def _listed(self) -> dict[str, list[WordSpan]]:
        found: dict[str, list[WordSpan]] = {}
        for at, word in enumerate(self.words):
            for name, form in word.verbs.items():
                found.setdefault(name, []).append(WordSpan(at, at + 1, word.text, form))
            for keys, name in () if word.quoted else lexicon().words.get(word.key, ()):
                if self.keys[at : at + len(keys)] == keys:
                    found.setdefault(name, []).append(WordSpan(at, at + len(keys), " ".join(keys)))
        return {name: sorted(spans, key=lambda s: s.start - s.end) for name, spans in found.items()}

    def text(self, start: int, end: int, slang: bool = False) -> str:
        meant = lexicon().slang if slang else {}
        return " ".join(meant.get(word.key, word.text) for word in self.words[start:end])

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def after(self, spans: Iterable[WordSpan], prepositions: str) -> Iterator[WordSpan]:
        """Those that follow one of these, with it. «-» stands for none."""
        for span in spans:
            before = self.key(span.start - 1)
            if before in prepositions.split() and before != "-":
                yield span._replace(start=span.start - 1)
            elif before not in PREPOSITIONS and "-" in prepositions:
                yield span

    def named(self, names: Iterable[str], fit: Callable[[str], Quality]) -> Iterator[WordSpan]:
        """Every run of words that `fit` takes for one of the names."""
        fillers, slang = lexicon().talk["fillers"], lexicon().slang
        beginnings = _beginnings(tuple(names))
        for start, first in enumerate(self.keys):
            if first in PREPOSITIONS or first in fillers or first.isdecimal() or first in _SIGNS:
                continue
            # Comparing names is slow, and nearly all words begin as none of them does.
            if beginnings.isdisjoint(_openings(first)) and first.isalpha() and first not in slang:
                continue
            for end in range(start + 1, min(start + _LONGEST_NAME, len(self.keys)) + 1):
                last = self.words[end - 1]
                if last.stretch != self.words[start].stretch:
                    break
                if last.key in PREPOSITIONS or last.key in ("номер", "и"):
                    continue
                text = max(
                    dict.fromkeys([self.text(start, end), self.text(start, end, True)]), key=fit
                )
                real = last.key.isdecimal() or last.verbs or is_known(last.key)
                if fit(text) < (Quality.TYPO if real else Quality.DOUBTFUL):
                    break
                yield WordSpan(start, end, text)

    def among(self, names: Sequence[str]) -> Iterator[WordSpan]:
        bare = list(dict.fromkeys(map(bare_name, names)))
        return self.named(bare, lambda text: match(text, bare).quality) if bare else iter(())

    def recalled(
        self, find: Callable[["Clause"], Iterable[WordSpan]], always: bool = False
    ) -> Iterator[WordSpan]:
        """What the story has just named, for an «его» or for a verb with no object of its own."""
        pronouns = [
            WordSpan(at, at + 1, "") for at, key in enumerate(self.keys) if key in _PRONOUNS
        ]
        named = find(self.earlier) if self.earlier else ()
        last = max(named, key=lambda span: (span.end, -span.start), default=None)
        if last and (always or pronouns or not self._has_an_object):
            for span in self.after(pronouns, "- в на по к") if pronouns else [WordSpan(0, 0, "")]:
                yield span._replace(text=last.text)

    @cached_property
    def _has_an_object(self) -> bool:
        bare = (key for at, key in enumerate(self.keys) if self.key(at - 1) not in PREPOSITIONS)
        nouns = (noun for key in bare for noun in known_readings(key)[:2])
        return any({"NOUN", "accs"} in noun.tag and "Name" not in noun.tag for noun in nouns)

    def joined(self, spans: Iterable[WordSpan], joints: Sequence[str] = ("и",)) -> list[WordSpan]:
        """These, and the lists that they make."""
        found = list(single := list(spans))
        for left in found:
            for right in single:
                gap = self.keys[left.end : right.start]
                comma = self.words[left.end - 1].stretch != self.words[right.start].stretch
                if (len(gap) == 1 and gap[0] in joints) or (left.end == right.start and comma):
                    text = f"{left.text}{' кроме' if gap == ['кроме'] else ','} {right.text}"
                    found.append(WordSpan(left.start, right.end, text))
            if len(found) > 60:
                break
        return found

    @cached_property
    def people(self) -> list[WordSpan]:
        record = self.call.record
        names = [*(each.name for each in record.game.characters), *record.people.values(), _ROLES]
        return list(self.named(names, partial(lookup.quality, self.call)))

    @cached_property
    def objects(self) -> list[WordSpan]:
        """Not the «Торин» of «Торин, стреляю!», who is only spoken to."""
        return [span for span in self.people if not self.is_called(span)]

    def is_called(self, span: WordSpan) -> bool:
        stretch = self.words[span.start].stretch
        alone = sum(word.stretch == stretch for word in self.words) == span.end - span.start
        return alone and self.is_nominative(span)

    def is_nominative(self, span: WordSpan) -> bool:
        names = {word for each in self.call.game.characters for word in fold(each.name).split()}
        if self.words[span.start].text.istitle():
            names |= set(map(fold, self.call.record.people.values()))
        return any(key in names and key.isalpha() for key in self.keys[span.start : span.end])

    @cached_property
    def numbers(self) -> list[WordSpan]:
        """With their signs. Dice are numbers too."""
        found = []
        for at, key in enumerate(self.keys):
            if not _MAY_COUNT.match(key):
                continue
            for end in (at + 1, at + 2)[: len(self.keys) - at]:
                digits = numerals.with_digits(" ".join(self.keys[at:end]))
                if digits.isdecimal() or (end == at + 1 and re.match(DICE, key)):
                    found.append(WordSpan(at, end, digits))
            if key in lexicon().units["single"] and not (found and found[-1].end == at):
                found.append(WordSpan(at, at, "1"))
        return [
            WordSpan(each.start - 1, each.end, sign + each.text)
            if (sign := _SIGNS.get(self.key(each.start - 1)))
            else each
            for each in found
        ]


Slots = Mapping[str, Callable[[Clause], Iterable[WordSpan]]]
