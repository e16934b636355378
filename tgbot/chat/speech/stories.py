"""Finding an action inside a story, and telling it from talk about one."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rules.russian.morphology import known_readings
from rules.russian.text import fold
from tgbot.chat.reading import lookup
from tgbot.chat.speech.clause import PREPOSITIONS
from tgbot.chat.speech.fitting import PEOPLE, Fit, Fitting, is_done_now
from tgbot.chat.speech.lexicon import OWN, Form, lexicon
from tgbot.chat.speech.sentences import SHORT, Utterance, Word

_MOST_IN_A_CRY = 5  # words
_MOST_CLAUSES = 4  # of a story: looking for names is what takes time


def may_hold_a_move(message: Utterance) -> bool:
    """Whether a message that is not addressed to us is worth a look at the game."""
    words, talk = message.words, lexicon().talk
    if is_a_cry(message):
        return True
    if not any(word.verbs for word in words):
        return False
    for _, clause in _candidates(message, message.clauses()):
        own = words[clause.start : clause.stop]
        verb = next((at for at, word in enumerate(own) if is_done_now(word)), None)
        if verb is None or _speaks_of_life(own):
            continue
        before = [word.key for word in own[:verb]]
        if before[-1:] != ["не"] and talk["remarks"].isdisjoint(word.key for word in own):
            return True
    return False


def is_a_cry(message: Utterance) -> bool:
    """A few words that may be a move with no verb to tell it: «пас», «Искра в орка»."""
    if not message.plain or len(words := message.words) > _MOST_IN_A_CRY:
        return False
    known, keys = lexicon(), [word.key for word in words]
    if _speaks_of_life(words) or {*keys} & (known.talk["doubts"] | known.talk["unreal"]):
        return False
    listed = (
        keys[at : at + len(entry)] == entry
        for at, key in enumerate(keys)
        for entry, _ in known.words.get(key, ())
    )
    infinitive = any(Form.INFINITIVE in form for word in words for form in word.verbs.values())
    aimed = any(
        key in ("в", "во", "на", "по") or key in known.slang or key[-1].isdigit() for key in keys
    )
    return aimed or infinitive or any(listed)


def _candidates(message: Utterance, clauses: list[range]) -> Iterator[tuple[int, range]]:
    """From the end, where a story usually comes to its point."""
    words, marks = message.words, lexicon().talk["unreal"]
    unreal = message.questions | {w.sentence for w in words if w.key in marks and not w.quoted}
    for number, clause in reversed(list(enumerate(clauses)) if words else []):
        own = words[clause.start : clause.stop]
        if own[0].sentence not in unreal and _has_a_cue(own):
            yield number, clause


def actions_in(fitting: Fitting) -> Iterator[list[Fit]]:
    """For each clause that may hold an action, its readings, the fullest first."""
    call, message = fitting.call, fitting.message
    words, sentences, clauses = message.words, message.sentences(), message.clauses()
    for number, clause in islice(_candidates(message, clauses), _MOST_CLAUSES):
        own = words[clause.start : clause.stop]
        if number and len(called := clauses[number - 1]) <= 2:  # «Торин, проверь волю»
            name = " ".join(word.text for word in words[called.start : called.stop])
            if words[called.start].sentence == own[0].sentence and lookup.quality(call, name):
                clause = range(called.start, clause.stop)
        if len(clause) > SHORT:
            verb = next((at for at in reversed(clause) if words[at].verbs), clause.start)
            clause = clause[max(verb - clause.start - SHORT // 2, 0) :][:SHORT]
        sentence = sentences[own[0].sentence]
        alone = len(clause) == len(words)
        fits = (fit for fit in fitting.within(clause) if alone or not fit.pattern.whole)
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


def _is_told(fit: Fit, clause: Sequence[Word], sentence: Sequence[Word]) -> bool:
    """Whether the story around it leaves this an action that is done now."""
    talk, strays = lexicon().talk, [word for word in fit.strays if not word.quoted]
    own = [word for word in clause if not any(word is stray for stray in fit.strays)]
    own = [word for word in own if word.key not in talk["fillers"]] or own
    head = next((word for word in own if word.verbs), own[0])
    place = {id(word): at for at, word in enumerate(sentence)}
    before = [w for w in sentence[: place.get(id(head), 0)] if not w.quoted]
    after = [w for w in sentence[place.get(id(head), 0) + 1 :] if not w.quoted]
    now = Form.PRESENT in fit.form
    putting_off = [word for word in after if word in strays] if now else before + after
    if any(w.key in talk["reported"] for w in before) or _is_denied(clause, strays, head):
        return False
    if any(word.key in talk["later"] and word not in own for word in putting_off):
        return False
    if any(word.key in talk["remarks"] for word in strays):
        return False
    if not _has_the_form(fit, strays, before, alone=len(sentence) <= len(clause)):
        return False
    return not _speaks_of_life(strays) if fit.anchored else _is_in_the_game(fit, sentence)


def _speaks_of_life(words: Sequence[Word]) -> bool:
    stems = lexicon().talk["life"]
    keys = (word.key for word in words if not word.verbs)
    return any(key in stems or key[:-1] in stems or key[:-2] in stems for key in keys)


def _has_the_form(fit: Fit, strays: list[Word], before: list[Word], alone: bool) -> bool:
    """Some forms are an action only when little else is said."""
    talk = lexicon().talk
    if not fit.form:  # no verb: «всем по 1 опыту за мост», but not «Искра в орка слабовата»
        reason = strays and strays[0].key in ("за", "от", "на") and strays[0] not in before
        if fit.pattern.whole and not (reason and fit.said.keys() & {"dice", "xp", "plus_xp"}):
            return not strays or (fit.anchored and all(w.key in talk["fillers"] for w in strays))
        return bool(reason) or all(map(_is_an_ornament, strays))
    if fit.form == Form.INFINITIVE:
        return (alone and not strays) or any(word.key in talk["attempts"] for word in strays)
    spoken_to = Form.IMPERATIVE in fit.form and not fit.form & OWN and not PEOPLE & {*fit.said}
    return not (spoken_to and strays)  # «Аня, кинь 2д6»


def _is_scenery(word: Word) -> bool:
    return any(fold(r.normal_form) in lexicon().talk["scenery"] for r in known_readings(word.key))


def _is_an_ornament(word: Word) -> bool:
    readings = known_readings(word.key)
    if word.key in lexicon().talk["fillers"] or _is_scenery(word):
        return True
    return bool(readings) and readings[0].tag.POS in ("ADVB", "GRND", "PREP", "INTJ")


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
    if _speaks_of_life(sentence):
        return False
    if len(fit.said) > 1 and fit.form:  # «занимаю оборону» speaks for itself
        return True
    for word in fit.strays:
        readings = known_readings(word.key)
        if word.quoted or word.key in talk["attempts"] or _is_scenery(word):
            continue
        a_foe = fit.pattern.intent in ("attack", "shoot") and _is(word, "anim", "accs")
        if not readings or (not a_foe and readings[0].tag.POS in ("NOUN", "INFN")):
            return False
    return True


def _is(word: Word, *grammemes: str) -> bool:
    return any(set(grammemes) in each.tag for each in known_readings(word.key))
