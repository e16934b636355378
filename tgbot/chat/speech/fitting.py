"""Laying the patterns over some words of a message."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rules.model.character import Character
from rules.russian import secrecy
from rules.russian.morphology import known_readings
from rules.russian.text import fold
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.reading.names import Quality
from tgbot.chat.speech.clause import PREPOSITIONS, Clause, WordSpan
from tgbot.chat.speech.lexicon import OWN, Form, Pattern, lexicon
from tgbot.chat.speech.sentences import Utterance, Word
from tgbot.chat.speech.slots import SLOTS

_RECALLED = 12  # words before a clause, where its «его» is looked for
_VAGUE = {"meant", "advantage", "bonus", "metres", "number", "slot"}  # they tie no verb to the game
_MOST_WITHOUT_A_VERB = 10  # words
_DOING = Form.FIRST | Form.THIRD
_OF_ANOTHER = Form.THIRD | Form.IMPERATIVE
PEOPLE = {"who", "whose", "to"}
_PRONOUNS = ("он", "она")


class Fit(NamedTuple):
    pattern: Pattern
    said: Mapping[str, str]  # by the name of each list and slot that was found
    subject: str  # the name before a verb in the third person
    form: Form  # of its verb
    words: str  # all that it accounts for
    strays: tuple[Word, ...]
    anchored: bool  # it names something of the game, or says more than one word of its own
    secret: bool


class Fitting:
    """A message, read against the game as the call has it."""

    def __init__(self, call: Call, message: Utterance) -> None:
        self.call, self.message = call, message
        self.within = cache(lambda where: list(_fits(call, message, where)))

    def whole(self) -> list[Fit]:
        """The patterns that account for every word."""
        if not self.message.plain or not self.message.words:
            return []
        return [fit for fit in self.within(range(len(self.message.words))) if not fit.strays]


def _fits(call: Call, message: Utterance, where: range) -> Iterator[Fit]:
    words = message.words[where.start : where.stop]
    subject, name = _subject(call, message, where)
    speaker = next(iter(call.change.seat.awaited(call.game)), None) if call.is_gm else None
    earlier = message.words[max(where.start - _RECALLED, 0) : where.start]
    plain = Clause(call, words, call.own_hero or speaker, earlier, SLOTS)
    told = Clause(call, words, subject, earlier, SLOTS) if subject else None
    listed = (span for each in plain.lists for span in plain.spans(each) if not span.form)
    set_phrases = {at for span in listed for at in range(span.start, span.end)}  # «не ломаю»
    narrates = any(is_done_now(word) for at, word in enumerate(words) if at not in set_phrases)
    for pattern in lexicon().possible(plain.lists):
        verb = _verb(plain, pattern)
        if not verb and (narrates or len(words) > _MOST_WITHOUT_A_VERB):
            continue
        if verb and verb.form & OWN == Form.THIRD and not _is_of_anybody(pattern):
            if told and subject:
                yield from _laid(told, pattern, name, subject.name)
        else:
            for fit in _laid(plain, pattern, range(0), ""):
                yield from _of_somebody(fit, subject, call.is_gm)


def _of_somebody(fit: Fit, subject: Character | None, is_gm: bool) -> Iterator[Fit]:
    """«Торин падает в яму и получает 3 урона» names him in another clause."""
    if not _is_of_anybody(fit.pattern) or fit.said.keys() & {*PEOPLE, "night", "fly"}:
        yield fit
    elif subject and fit.form & _OF_ANOTHER and not fit.form & Form.PLURAL:
        if is_gm or Form.THIRD in fit.form:
            words = f"{subject.name} {fit.words}"
            yield fit._replace(said={**fit.said, "who": subject.name}, words=words)
    elif not fit.form & (Form.THIRD | Form.OTHER):
        yield fit


def is_done_now(word: Word) -> bool:
    return any(form & _DOING for form in word.verbs.values())


def _verb(clause: Clause, pattern: Pattern) -> WordSpan | None:
    listed = ((n, f) for part in pattern.parts for n, f in part.names.items() if n not in SLOTS)
    said = ((name, forms) for name, forms in listed if name in clause.lists)
    return next((s for name, forms in said for s in clause.spans(name) if s.form & forms), None)


def _is_of_anybody(pattern: Pattern) -> bool:
    return any(Form.OTHER in forms for part in pattern.parts for forms in part.names.values())


def _subject(call: Call, message: Utterance, where: range) -> tuple[Character | None, range]:
    """Who does what a verb in the third person says, if the speaker plays them, and which words of
    the clause name them. It is the last one named in the nominative."""
    words = message.words
    verbs = (at for at in where if any(form & _OF_ANOTHER for form in words[at].verbs.values()))
    if (verb := next(verbs, None)) is None:
        return None, range(0)
    names = {word for each in call.game.characters for word in fold(each.name).split()}
    order = [*range(verb - 1, where.start - 1, -1), *range(verb + 1, where.stop)]
    for at in [*order, *range(where.start - 1, -1, -1)]:
        word = words[at]
        if word.key in names and word.key.isalpha() and not word.quoted:
            if words[at - 1].key not in PREPOSITIONS or not at:
                return _named_at(call, words, at, where)
        elif where.start <= at < verb and _is_another_subject(word, words[max(at - 1, 0)]):
            return None, range(0)
    hero, told = call.own_hero, any(words[at].key in _PRONOUNS for at in where)
    stem = fold(hero.name).split()[0][:-1] if hero else ""
    return hero if told and any(w.key.startswith(stem) for w in words) else None, range(0)


def _is_another_subject(word: Word, before: Word) -> bool:
    likeliest = known_readings(word.key)[:1]
    named = any(each.tag.POS == "NOUN" and each.tag.case == "nomn" for each in likeliest)
    return named and before.key not in PREPOSITIONS and likeliest[0].tag.animacy == "anim"


def _named_at(
    call: Call, words: Sequence[Word], at: int, where: range
) -> tuple[Character | None, range]:
    seat = call.change.seat
    for start, end in ((at, at + 3), (at, at + 2), (at - 1, at + 1), (at, at + 1)):
        name = " ".join(word.text for word in words[max(start, 0) : end])
        if start >= 0 and end <= len(words) and lookup.quality(call, name) >= Quality.PARTIAL:
            fitting = lookup.fitting(call, name)
            meant = [each for each in fitting if each in seat.awaited(call.game)] or fitting
            if len(meant) == 1 and seat.controls(meant[0]):
                return meant[0], range(start - where.start, end - where.start)
            break
    return None, range(0)


def _laid(clause: Clause, pattern: Pattern, name: range, subject: str) -> Iterator[Fit]:
    """Each part takes the longest of its spans that is still free."""
    taken, said, form = set(name), {}, Form(0)
    for part in sorted(pattern.parts, key=lambda part: part.optional):
        options = (
            (each, span)
            for each, forms in part.names.items()
            for span in clause.spans(each)
            if (not span.form or span.form & forms)
            and taken.isdisjoint(range(span.start, span.end))
        )
        if best := max(options, key=lambda option: option[1].end - option[1].start, default=None):
            said[best[0]], form = best[1].text, form or best[1].form
            taken.update(range(best[1].start, best[1].end))
        elif not part.optional:
            return
    # With no verb, even a small word changes the sense: «да ладно», «опять д20».
    words, fillers = clause.words, lexicon().talk["fillers" if form else "bare_fillers"]
    rest = [(at, word) for at, word in enumerate(words) if at not in taken]
    hushing = secrecy.found_in(" ".join(word.text for _, word in rest if not word.quoted))
    hushed = hushing[0].split() if hushing else []
    strays = [w for _, w in rest if w.quoted or not (w.key in fillers or w.text in hushed)]
    own = [w.text for at, w in enumerate(words) if at in taken and at not in name]
    anchored = any(each in SLOTS and each not in _VAGUE and said[each] for each in said)
    accounted = " ".join([subject, *own, *hushed]).strip()
    yield Fit(pattern, said, subject, form, accounted, tuple(strays), anchored, bool(hushed))
