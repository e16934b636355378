"""Which words of a clause could be a name, a thing, an amount or a word of one of the lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from rules.effects import powers
from rules.model import definitions, gear
from rules.model.character import Character
from rules.russian import numerals
from rules.russian.morphology import known_readings
from rules.russian.text import bare_name, fold, split_list
from tgbot.chat.call import Call
from tgbot.chat.reading import attempts, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.speech.lexicon import Form, lexicon
from tgbot.chat.speech.sentences import DICE, Word

PREPOSITIONS = frozenset("в во на по к ко с со у от из за для над до под о об без при".split())  # noqa: SIM905
_SIGNS = {"+": "+", "плюс": "+", "-": "-", "−": "-", "–": "-", "—": "-", "минус": "-"}
_ORDINALS = ("перв", "втор", "трет", "четверт", "пят", "шест", "седьм", "восьм", "девят")
_LONGEST_NAME = 5  # in words
_ONESELF = ("себя", "себе", "меня", "мне")


class Span(NamedTuple):
    start: int
    end: int
    text: str  # as a reader of names, things or amounts takes it: without its preposition
    form: Form = Form(0)  # of a verb


class Clause:
    """Some words, said of one character. Each kind of span is looked for only when needed."""

    def __init__(self, call: Call, words: Sequence[Word], actor: Character | None) -> None:
        self.call, self.words, self.actor = call, words, actor
        self.keys = [word.key for word in words]
        self._found = self._listed()

    def spans(self, name: str) -> list[Span]:
        """The longest first."""
        if name not in self._found:
            found = () if name in lexicon().lists else SLOTS[name](self)
            self._found[name] = sorted(found, key=lambda span: span.start - span.end)
        return self._found[name]

    def _listed(self) -> dict[str, list[Span]]:
        found: dict[str, list[Span]] = {}
        for at, word in enumerate(self.words):
            for name, form in word.verbs.items():
                found.setdefault(name, []).append(Span(at, at + 1, word.text, form))
            for keys, name in () if word.quoted else lexicon().words.get(word.key, ()):
                if self.keys[at : at + len(keys)] == keys:
                    found.setdefault(name, []).append(Span(at, at + len(keys), " ".join(keys)))
        return {name: sorted(spans, key=lambda s: s.start - s.end) for name, spans in found.items()}

    def text(self, start: int, end: int, slang: bool = False) -> str:
        meant = lexicon().slang if slang else {}
        return " ".join(meant.get(word.key, word.text) for word in self.words[start:end])

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def after(self, spans: Iterable[Span], prepositions: str) -> Iterator[Span]:
        """Those that follow one of these, with it. «-» stands for none."""
        for span in spans:
            before = self.key(span.start - 1)
            if before in prepositions.split() and before != "-":
                yield span._replace(start=span.start - 1)
            elif before not in PREPOSITIONS and "-" in prepositions:
                yield span

    def named(self, fit: Callable[[str], Quality]) -> Iterator[Span]:
        """Every run of words that `fit` takes for a name."""
        fillers = lexicon().talk["fillers"]
        for start, first in enumerate(self.keys):
            if first in PREPOSITIONS or first in fillers or first.isdecimal() or first in _SIGNS:
                continue
            for end in range(start + 1, min(start + _LONGEST_NAME, len(self.keys)) + 1):
                last = self.words[end - 1]
                if last.stretch != self.words[start].stretch:
                    break
                if last.key in PREPOSITIONS or last.key in ("номер", "и"):
                    continue
                text = max(dict.fromkeys([self.text(start, end), self.text(start, end, True)]), key=fit)
                real = last.key.isdecimal() or last.verbs or known_readings(last.key)
                if fit(text) < (Quality.TYPO if real else Quality.DOUBTFUL):
                    break
                yield Span(start, end, text)

    def among(self, names: Sequence[str]) -> Iterator[Span]:
        bare = list(dict.fromkeys(map(bare_name, names)))
        return self.named(lambda text: match(text, bare).quality) if bare else iter(())

    def joined(self, spans: Iterable[Span], joints: Sequence[str] = ("и",)) -> list[Span]:
        """These, and the lists that they make."""
        found = list(single := list(spans))
        for left in found:
            for right in single:
                gap = self.keys[left.end : right.start]
                comma = self.words[left.end - 1].stretch != self.words[right.start].stretch
                if (gap and gap[0] in joints and not gap[1:]) or (left.end == right.start and comma):
                    text = f"{left.text}{f' {gap[0]}' if gap else ','} {right.text}"
                    found.append(Span(left.start, right.end, text))
            if len(found) > 60:
                break
        return found

    @cached_property
    def people(self) -> list[Span]:
        return list(self.named(partial(lookup.quality, self.call)))

    @cached_property
    def objects(self) -> list[Span]:
        """Not the «Торин» of «Торин, стреляю!», who is only spoken to."""
        return [span for span in self.people if not self.is_called(span)]

    def is_called(self, span: Span) -> bool:
        stretch = self.words[span.start].stretch
        alone = sum(word.stretch == stretch for word in self.words) == span.end - span.start
        return alone and self.is_nominative(span)

    def is_nominative(self, span: Span) -> bool:
        names = {word for each in self.call.game.characters for word in fold(each.name).split()}
        if self.words[span.start].text.istitle():
            names |= set(map(fold, self.call.record.people.values()))
        return any(key in names and key.isalpha() for key in self.keys[span.start : span.end])

    @cached_property
    def numbers(self) -> list[Span]:
        """With their signs. Dice are numbers too."""
        found = []
        for at, key in enumerate(self.keys):
            for end in (at + 1, at + 2)[: len(self.keys) - at]:
                digits = numerals.with_digits(" ".join(self.keys[at:end]))
                if digits.isdecimal() or (end == at + 1 and re.match(DICE, key)):
                    found.append(Span(at, end, digits))
            if key in lexicon().units["single"] and not (found and found[-1].end == at):
                found.append(Span(at, at, "1"))
        signed = (
            Span(each.start - 1, each.end, sign + each.text)
            if (sign := _SIGNS.get(self.key(each.start - 1)))
            else each
            for each in found
        )
        return list(signed)


def _amounts(unit: str, sign: str, clause: Clause) -> Iterator[Span]:
    """«по 2 очка опыта», «хп -2»."""
    units = lexicon().units
    for number in clause.numbers:
        start, end = number.start, number.end
        end += clause.key(end) in units["points"] | (units["single"] - units["coins"])
        if clause.key(end) in units[unit]:
            end += 1
        elif clause.key(start - 1) in units[unit]:
            start -= 1
        else:
            continue
        if number.text.startswith(sign):
            yield from clause.after([Span(start, end, number.text)], "- по на")


def _money(clause: Clause) -> Iterator[Span]:
    """Coins as an entry of a list of things."""
    for span in clause.spans("coins"):
        if span.text.isdecimal():
            each = "по " if clause.key(span.start) == "по" else ""
            yield span._replace(text=f"{each}{span.text} монет")


def _counted(clause: Clause, names: Sequence[str]) -> Iterator[Span]:
    """«два факела», «факел x2», «факел и мел»."""
    found = []
    for span in clause.among(names):
        found.append(span)
        if re.fullmatch(r"[xх×]\d+", count := clause.key(span.end)):
            found.append(Span(span.start, span.end + 1, f"{span.text} {count}"))
        counts = [(n.start, n.text) for n in clause.numbers if n.start < n.end == span.start]
        counts += [(span.start - 1, "все")] if clause.key(span.start - 1) == "все" else []
        found += (Span(at, span.end, f"{n} {span.text}") for at, n in counts if n.isalnum())
    return clause.after(clause.joined(found), "-")


def _carried(clause: Clause) -> Sequence[str]:
    return clause.actor.belongings if clause.actor else ()


def _potions(clause: Clause) -> Iterator[Span]:
    drinks = [item for item in _carried(clause) if gear.drink_of(item, clause.call.ruleset)]
    return clause.after(clause.among(drinks), "-")


def _weapons(clause: Clause) -> Iterator[Span]:
    arms = [item for item in _carried(clause) if gear.as_weapon(item, clause.call.ruleset)]
    yield from clause.after(clause.among(arms), "- из с")
    yield from _matching(r"кулак(?:ом|ами)|без оружия|голыми руками|ногой", clause)


def _wares(clause: Clause) -> Iterator[Span]:
    entries = definitions.public(clause.call.ruleset)
    return _counted(clause, [each.name for each in entries if each.price is not None])


def _powers(clause: Clause) -> Iterator[Span]:
    known = powers.known(clause.actor, clause.call.ruleset) if clause.actor else ()
    return clause.after(clause.among([power.name for power in known]), "-")


def _others(prepositions: str, clause: Clause) -> Iterator[Span]:
    return clause.after((s for s in clause.objects if fold(s.text) not in _ONESELF), prepositions)


def _direction(prepositions: str, vague: str, clause: Clause) -> Iterator[Span]:
    """Of somebody, or with no text of the nearest enemy."""
    yield from _others(prepositions, clause)
    yield from (span._replace(text="") for span in _matching(vague, clause))


def _targets(prepositions: str, clause: Clause) -> Iterator[Span]:
    return clause.after(clause.joined(clause.objects), prepositions)


def _everybody(clause: Clause) -> Iterator[Span]:
    for at in range(len(clause.words)):
        if phrases.is_word(phrases.EVERYONE, text := clause.text(at, at + 1, slang=True)):
            yield Span(at, at + 1, text)


def _who(clause: Clause) -> Iterator[Span]:
    named = clause.joined([*clause.people, *_everybody(clause)], ("и", "кроме"))
    return clause.after(named, "- у с со для от")


def _recipients(clause: Clause) -> Iterator[Span]:
    """Not the owner in «меч Торина»."""
    dative = (s for s in clause.objects if not re.search(r"(?i)[аяы](?: \d+)?$", s.text))
    others = [s for s in dative if fold(s.text) not in _ONESELF]
    yield from clause.after(clause.joined([*others, *_everybody(clause)]), "-")
    yield from _others("для с со", clause)


def _matching(pattern: str, clause: Clause) -> Iterator[Span]:
    for start in range(len(clause.keys)):
        for end in range(start + 1, min(start + 3, len(clause.keys)) + 1):
            if re.fullmatch(pattern, " ".join(clause.keys[start:end])):
                yield Span(start, end, clause.text(start, end))


def _single(fits: Callable[[str], object], prepositions: str, clause: Clause) -> Iterator[Span]:
    words = (Span(at, at + 1, clause.text(at, at + 1, True)) for at in range(len(clause.words)))
    return clause.after((span for span in words if fits(span.text)), prepositions)


def _slots(clause: Clause) -> Iterator[Span]:
    """«на 6», «в 4-й слот», «на шестую клетку», «слот 6»."""
    for at, key in enumerate(clause.keys):
        ordinal = (n for n, s in enumerate(_ORDINALS, 1) if re.fullmatch(rf"{s}ь?(?:[ыои]й|у?ю|о?е)", key))
        digits = re.fullmatch(r"(\d{1,2})(?:-?\w{1,2})?", numerals.with_digits(key))
        if number := digits[1] if digits and not re.match(DICE, key) else next(ordinal, None):
            before, after = (clause.key(at + n) in lexicon().units["slot"] for n in (-1, 1))
            span = Span(at - before, at + 1 + after, str(number))
            yield from clause.after([span], "- в во на" if before or after else "в во на")


def _skills(clause: Clause) -> Iterator[Span]:
    known = split_list(clause.actor.specialisations) if clause.actor else ()
    return clause.after(clause.among(known), "- с со на")


SLOTS: dict[str, Callable[[Clause], Iterable[Span]]] = {
    "foe": partial(_others, "- в во на по"),
    "at": partial(_others, "в во на по"),
    "towards": partial(_direction, "к ко с со до", r"к (?:нему|ней|ним|врагу|врагам|противнику)"),
    "away_from": partial(_direction, "от", r"от (?:него|нее|них|врага|врагов|противника)"),
    "targets": partial(_targets, "- в во на по к над для"),
    "towards_targets": partial(_targets, "в во на по"),
    "who": _who,
    "to": _recipients,
    "called": lambda clause: filter(clause.is_called, clause.people),
    "own": lambda clause: _counted(clause, _carried(clause)),
    "lying": lambda clause: _counted(clause, clause.call.game.ground),
    "ware": _wares,
    "money": _money,
    "potion": _potions,
    "weapon": _weapons,
    "power": _powers,
    "skill": _skills,
    "ability": partial(_single, phrases.ability, "- на по"),
    "dice": partial(_single, re.compile(DICE, re.IGNORECASE).match, "-"),
    "advantage": partial(_matching, phrases.ADVANTAGE),
    "difficulty": partial(_matching, attempts.DIFFICULTY),
    "bonus": partial(_matching, r"(?:[-+−]|плюс|минус|с бонусом(?: \+)?) \d{1,2}"),
    "number": lambda clause: clause.after((n for n in clause.numbers if n.end > n.start), "- на"),
    "slot": _slots,
    **{unit: partial(_amounts, unit, "") for unit in ("health", "harm", "xp", "coins", "metres")},
    **{f"plus_{unit}": partial(_amounts, unit, "+") for unit in ("health", "xp", "coins")},
    **{f"minus_{unit}": partial(_amounts, unit, "-") for unit in ("health", "coins")},
}
