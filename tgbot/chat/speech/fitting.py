"""Laying the patterns over a message, and telling an action from talk about one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.model.character import Character
from rules.russian import secrecy
from rules.russian.morphology import known_readings
from rules.russian.text import fold
from tgbot.chat.call import Call
from tgbot.chat.reading import lookup
from tgbot.chat.reading.names import Quality
from tgbot.chat.speech.lexicon import OWN, Form, Part, Pattern, lexicon
from tgbot.chat.speech.sentences import SHORT, Message, Word
from tgbot.chat.speech.slots import PREPOSITIONS, SLOTS, Clause, Span

_MOST_CLAUSES = 4  # of a story, from its end: looking for names is what takes time
_VAGUE = {"advantage", "bonus", "metres", "number", "slot"}  # they tie no verb to the game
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


def whole(call: Call, message: Message) -> list[Fit]:
    """The patterns that account for every word."""
    if not message.plain or not message.words:
        return []
    return [fit for fit in _fits(call, message, range(len(message.words))) if not fit.strays]


def in_story(call: Call, message: Message) -> Iterator[list[Fit]]:
    """For each clause that may hold an action, its readings, the fullest first."""
    words, talk, sentences = message.words, lexicon().talk, message.sentences()
    unreal = {word.sentence for word in words if word.key in talk["unreal"] and not word.quoted}
    clauses, left = message.clauses(), _MOST_CLAUSES
    for number, clause in reversed(list(enumerate(clauses)) if words else []):
        own = words[clause.start : clause.stop]
        if own[0].sentence in unreal | message.questions or not _has_a_cue(own):
            continue
        if (left := left - 1) < 0:
            return
        if number and len(called := clauses[number - 1]) <= 2:  # «Торин, проверь волю»
            name = " ".join(word.text for word in words[called.start : called.stop])
            if words[called.start].sentence == own[0].sentence and lookup.quality(call, name):
                clause = range(called.start, clause.stop)
        if len(clause) > SHORT:
            verb = next((at for at in reversed(clause) if words[at].verbs), clause.start)
            clause = clause[max(verb - clause.start - SHORT // 2, 0) :][:SHORT]
        sentence = sentences[own[0].sentence]
        alone = len(clause) == len(words)
        fits = (fit for fit in _fits(call, message, clause) if alone or not fit.pattern.whole)
        told = [fit for fit in fits if _is_told(fit, words[clause.start : clause.stop], sentence)]
        yield sorted(told, key=lambda fit: len(fit.strays))


def _has_a_cue(words: Sequence[Word]) -> bool:
    known = lexicon()
    return any(
        word.verbs
        or word.key in known.slang
        or word.key[-1].isdigit()
        or (len(words) <= SHORT // 2 and (word.key in known.words or word.key in PREPOSITIONS))
        for word in words
        if not word.quoted
    )


def _fits(call: Call, message: Message, where: range) -> Iterator[Fit]:
    words = message.words[where.start : where.stop]
    subject, name = _subject(call, message, where)
    clauses: dict[bool, Clause] = {}
    speaker = next(iter(call.change.seat.awaited(call.game)), None) if call.is_gm else None
    plain = clauses[False] = Clause(call, words, call.own_hero or speaker)
    for pattern in lexicon().patterns:
        if not all(_may_be_there(plain, part) for part in pattern.parts):
            continue
        verb = _verb(plain, pattern)
        if verb and verb.form & OWN == Form.THIRD and not _is_of_anybody(pattern):
            if subject:
                clause = clauses.get(True) or clauses.setdefault(True, Clause(call, words, subject))
                yield from _laid(clause, pattern, name, subject.name)
        else:
            yield from _laid(plain, pattern, range(0), "")


def _may_be_there(clause: Clause, part: Part) -> bool:
    return part.optional or any(
        name in SLOTS or any(not s.form or s.form & forms for s in clause.spans(name))
        for name, forms in part.names.items()
    )


def _verb(clause: Clause, pattern: Pattern) -> Span | None:
    listed = ((n, f) for part in pattern.parts for n, f in part.names.items() if n not in SLOTS)
    return next((s for name, forms in listed for s in clause.spans(name) if s.form & forms), None)


def _is_of_anybody(pattern: Pattern) -> bool:
    return any(Form.OTHER in forms for part in pattern.parts for forms in part.names.values())


def _subject(call: Call, message: Message, where: range) -> tuple[Character | None, range]:
    """Who does what a verb in the third person says, if the speaker plays them, and which words of
    the clause name them. It is the last one named in the nominative."""
    words = message.words
    verbs = (at for at in where if any(Form.THIRD in form for form in words[at].verbs.values()))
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
            if (not span.form or span.form & forms) and taken.isdisjoint(range(span.start, span.end))
        )
        if best := max(options, key=lambda option: option[1].end - option[1].start, default=None):
            said[best[0]], form = best[1].text, form or best[1].form
            taken.update(range(best[1].start, best[1].end))
        elif not part.optional:
            return
    if form & (Form.THIRD | Form.OTHER) and not (subject or "who" in said or "night" in said):
        return
    words, fillers = clause.words, lexicon().talk["fillers"]
    rest = [(at, word) for at, word in enumerate(words) if at not in taken]
    hushing = secrecy.found_in(" ".join(word.text for _, word in rest if not word.quoted))
    hushed = hushing[0].split() if hushing else []
    strays = [w for _, w in rest if w.quoted or not (w.key in fillers or w.text in hushed)]
    own = [w.text for at, w in enumerate(words) if at in taken and at not in name]
    anchored = any(each in SLOTS and each not in _VAGUE and said[each] for each in said)
    accounted = " ".join([subject, *own, *hushed]).strip()
    yield Fit(pattern, said, subject, form, accounted, tuple(strays), anchored, bool(hushed))


def _is_told(fit: Fit, clause: Sequence[Word], sentence: Sequence[Word]) -> bool:
    """Whether the story around it leaves this an action that is done now."""
    talk, strays = lexicon().talk, [word for word in fit.strays if not word.quoted]
    own = [word for word in clause if not any(word is stray for stray in fit.strays)]
    own = [word for word in own if word.key not in talk["fillers"]] or own
    head = next((word for word in own if word.verbs), own[0])
    place = {id(word): at for at, word in enumerate(sentence)}
    before = [w for w in sentence[: place.get(id(head), 0)] if not w.quoted]
    after = [w for w in sentence[place.get(id(head), 0) + 1 :] if not w.quoted]
    putting_off = before + after if Form.FUTURE in fit.form else [w for w in after if w in strays]
    if any(w.key in talk["reported"] for w in before) or _is_denied(clause, strays, head):
        return False
    if any(word.key in talk["later"] and word not in own for word in putting_off):
        return False
    if not fit.form:  # with no verb, only a reason may follow: «всем по 1 опыту за мост»
        reason = strays and strays[0].key in ("за", "от", "на") and strays[0] not in before
        return (not strays or bool(reason)) and (fit.anchored or _is_in_the_game(fit, sentence))
    if fit.form & ~Form.FUTURE == Form.INFINITIVE and (fit.strays or len(sentence) > len(clause)):
        return False
    if Form.IMPERATIVE in fit.form and not fit.form & OWN and "who" not in fit.said and strays:
        return False  # it is said to somebody else
    return fit.anchored or _is_in_the_game(fit, sentence)


def _is_denied(clause: Sequence[Word], strays: Sequence[Word], head: Word) -> bool:
    doubts, verb = lexicon().talk["doubts"], clause.index(head)
    for at, word in enumerate(clause):
        if word not in strays or word.key not in doubts:
            continue
        following = clause[at + 1] if at + 1 < len(clause) else None
        if word.key == "не" and following and _is(following, "GRND"):  # «не целясь»
            continue
        if at < verb or word.key in ("или", "ли", "либо", "нет"):
            return True
        if word.key == "не" and following not in strays:  # «бью не орка»
            return True
    return False


def _is_in_the_game(fit: Fit, sentence: Sequence[Word]) -> bool:
    """«колю орехи» and «убегаю на созвон» are not, while «удираю со всех ног» is."""
    talk = lexicon().talk
    stems = "|".join(talk["life"])
    if any(re.fullmatch(rf"(?:{stems})\w{{0,3}}", word.key) for word in sentence):
        return False
    if len(fit.said) > 1 and fit.form:  # «занимаю оборону» speaks for itself
        return True
    for word in fit.strays:
        readings = known_readings(word.key)
        if word.quoted or any(fold(each.normal_form) in talk["scenery"] for each in readings):
            continue
        a_foe = fit.pattern.deed in ("attack", "shoot") and _is(word, "anim", "accs")
        if not readings or (not a_foe and readings[0].tag.POS in ("NOUN", "INFN")):
            return False
    return True


def _is(word: Word, *grammemes: str) -> bool:
    return any(set(grammemes) in each.tag for each in known_readings(word.key))
