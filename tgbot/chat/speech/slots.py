"""The slots of the patterns: who, what and how much, as the game has them now."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.effects import powers
from rules.model import definitions, gear
from rules.russian import numerals
from rules.russian.morphology import known_readings
from rules.russian.text import fold, split_list
from tgbot.chat.reading import attempts, lookup, phrases, targets
from tgbot.chat.speech.clause import Clause, Slots, WordSpan
from tgbot.chat.speech.lexicon import lexicon
from tgbot.chat.speech.sentences import DICE

_ONESELF = ("себя", "себе", "меня", "мне")
_ORDINALS = ("перв", "втор", "трет", "четверт", "пят", "шест", "седьм", "восьм", "девят")


def _amounts(unit: str, sign: str, clause: Clause) -> Iterator[WordSpan]:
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
            yield from clause.after([WordSpan(start, end, number.text)], "- по на")


def _money(clause: Clause) -> Iterator[WordSpan]:
    """Coins as an entry of a list of things."""
    for span in clause.spans("coins"):
        if span.text.isdecimal():
            each = "по " if clause.key(span.start) == "по" else ""
            yield span._replace(text=f"{each}{span.text} монет")


def _counted(clause: Clause, names: Sequence[str]) -> Iterator[WordSpan]:
    """«два факела», «факел x2», «факел и мел»."""
    found = []
    for span in clause.among(names):
        found.append(span)
        if re.fullmatch(r"[xх×]\d+", count := clause.key(span.end)):
            found.append(WordSpan(span.start, span.end + 1, f"{span.text} {count}"))
        counts = [(n.start, n.text) for n in clause.numbers if n.start < n.end == span.start]
        counts += [(span.start - 1, "все")] if clause.key(span.start - 1) == "все" else []
        found += (WordSpan(at, span.end, f"{n} {span.text}") for at, n in counts if n.isalnum())
    yield from clause.after(clause.joined(s for s in found if not _is_an_idiom(clause, s)), "- от")
    yield from clause.recalled(lambda earlier: earlier.among(names))


def _is_an_idiom(clause: Clause, thing: WordSpan) -> bool:
    """«топор войны» is not the axe."""
    likeliest = known_readings(clause.key(thing.end))[:1]
    return any({"NOUN", "inan", "gent", "sing"} in each.tag for each in likeliest)


def _carried(clause: Clause) -> Sequence[str]:
    return clause.actor.belongings if clause.actor else ()


def _potions(clause: Clause) -> Iterator[WordSpan]:
    drinks = [item for item in _carried(clause) if gear.drink_of(item, clause.call.ruleset)]
    yield from clause.after(clause.among(drinks), "-")
    yield from clause.recalled(lambda earlier: earlier.among(drinks))


def _weapons(clause: Clause) -> Iterator[WordSpan]:
    arms = [item for item in _carried(clause) if gear.as_weapon(item, clause.call.ruleset)]
    yield from clause.after(clause.among(arms), "- из с")
    yield from _matching(r"кулак(?:ом|ами)|без оружия|голыми руками|ногой", clause)


def _with_weapon(clause: Clause) -> Iterator[WordSpan]:
    """«мечом орка» and «орка из лука», but not «меч орка»."""
    for span in clause.spans("weapon"):
        if clause.key(span.start) == "из" or span.text.endswith(("м", "й", "ю")):
            yield span


def _wares(clause: Clause) -> Iterator[WordSpan]:
    entries = definitions.entries(clause.call.ruleset).values()
    return _counted(clause, [each.name for each in entries if each.price is not None])


def _powers(clause: Clause) -> Iterator[WordSpan]:
    known = powers.known(clause.actor, clause.call.ruleset) if clause.actor else ()
    names = [power.name for power in known]
    yield from clause.after(clause.among(names), "-")
    yield from clause.recalled(lambda earlier: earlier.among(names))


def _others(prepositions: str, clause: Clause) -> Iterator[WordSpan]:
    if "-" not in prepositions and {*prepositions.split()}.isdisjoint(clause.keys):
        return iter(())
    return clause.after((s for s in clause.objects if fold(s.text) not in _ONESELF), prepositions)


def _foes(clause: Clause) -> Iterator[WordSpan]:
    call, me = clause.call, clause.actor
    enemies = targets.side(call, me, hostile=True) if me else []

    def named(earlier: Clause) -> Iterator[WordSpan]:
        for span in earlier.people:
            if any(each.id in enemies for each in lookup.fitting(call, span.text)):
                yield span

    yield from _others("- в во на по", clause)
    yield from clause.recalled(named)


def _others_named(clause: Clause) -> Iterator[WordSpan]:
    me = clause.actor
    return (span for span in clause.people if me not in lookup.fitting(clause.call, span.text))


def _direction(prepositions: str, vague: str, clause: Clause) -> Iterator[WordSpan]:
    """Of somebody, or with no text of the nearest enemy."""
    yield from _others(prepositions, clause)
    yield from (span._replace(text="") for span in _matching(vague, clause))


def _targets(prepositions: str, clause: Clause) -> Iterator[WordSpan]:
    return clause.after(clause.joined(clause.objects), prepositions)


def _everybody(clause: Clause) -> Iterator[WordSpan]:
    for at in range(len(clause.words)):
        if phrases.is_word(phrases.EVERYONE, text := clause.text(at, at + 1, slang=True)):
            yield WordSpan(at, at + 1, text)


def _who(prepositions: str, clause: Clause) -> Iterator[WordSpan]:
    """Of «Торин лечит Миру», Мира comes first."""
    named = clause.joined([*clause.people, *_everybody(clause)], ("и", "кроме"))
    return clause.after(sorted(named, key=clause.is_nominative), prepositions)


def _recipients(clause: Clause) -> Iterator[WordSpan]:
    """Not the owner in «меч Торина»."""
    dative = (s for s in clause.objects if not re.search(r"(?i)[аяы](?: \d+)?$", s.text))
    declined = (s for s in dative if not clause.is_nominative(s) or s.text[-1] in "оеиуэю")
    others = [span for span in declined if fold(span.text) not in _ONESELF]
    yield from clause.after(clause.joined([*others, *_everybody(clause)]), "-")
    yield from _others("для с со", clause)


def _matching(pattern: str, clause: Clause) -> Iterator[WordSpan]:
    for start in range(len(clause.keys)):
        for end in range(start + 1, min(start + 3, len(clause.keys)) + 1):
            if re.fullmatch(pattern, " ".join(clause.keys[start:end])):
                yield WordSpan(start, end, clause.text(start, end))


def _single(fits: Callable[[str], object], prepositions: str, clause: Clause) -> Iterator[WordSpan]:
    words = (WordSpan(at, at + 1, clause.text(at, at + 1, True)) for at in range(len(clause.words)))
    return clause.after((span for span in words if fits(span.text)), prepositions)


def _dice(clause: Clause) -> Iterator[WordSpan]:
    """«2д6», and «два д6»."""
    for span in _single(re.compile(DICE, re.IGNORECASE).match, "-", clause):
        count = numerals.with_digits(clause.key(span.start - 1))
        counted = count.isdecimal() and not span.text[0].isdigit()
        yield WordSpan(span.start - 1, span.end, count + span.text) if counted else span


def _abilities(clause: Clause) -> Iterator[WordSpan]:
    """Neither word of «сила воли»."""
    found = list(_single(phrases.ability, "- на по", clause))
    return (a for a in found if not any(a.end == b.start or b.end == a.start for b in found))


def _slots(clause: Clause) -> Iterator[WordSpan]:
    """«на 6», «в 4-й слот», «на шестую клетку», «слот 6»."""
    for at, key in enumerate(clause.keys):
        ordinal = (
            n for n, s in enumerate(_ORDINALS, 1) if re.fullmatch(rf"{s}ь?(?:[ыои]й|у?ю|о?е)", key)
        )
        digits = re.fullmatch(r"(\d{1,2})(?:-?\w{1,2})?", numerals.with_digits(key))
        if number := digits[1] if digits and not re.match(DICE, key) else next(ordinal, None):
            before, after = (clause.key(at + n) in lexicon().units["slot"] for n in (-1, 1))
            span = WordSpan(at - before, at + 1 + after, str(number))
            yield from clause.after([span], "- в во на" if before or after else "в во на")


def _skills(clause: Clause) -> Iterator[WordSpan]:
    known = split_list(clause.actor.specialisations) if clause.actor else ()
    return clause.after(clause.among(known), "- с со на")


SLOTS: Slots = {
    "foe": _foes,
    "at": partial(_others, "в во на по"),
    "towards": partial(_direction, "к ко с со до", r"к (?:нему|ней|ним|врагу|врагам|противнику)"),
    "away_from": partial(_direction, "от", r"от (?:него|нее|них|врага|врагов|противника)"),
    "targets": partial(_targets, "- в во на по к над для"),
    "towards_targets": partial(_targets, "в во на по"),
    "who": partial(_who, "- для"),
    "whose": partial(_who, "у с со от"),
    "meant": lambda clause: clause.recalled(_others_named, always=True),
    "to": _recipients,
    "called": lambda clause: filter(clause.is_called, clause.people),
    "own": lambda clause: _counted(clause, _carried(clause)),
    "lying": lambda clause: _counted(clause, clause.call.game.ground),
    "ware": _wares,
    "money": _money,
    "potion": _potions,
    "vial_again": lambda clause: clause.recalled(lambda earlier: earlier.spans("vial")),
    "weapon": _weapons,
    "power": _powers,
    "skill": _skills,
    "ability": _abilities,
    "with_weapon": _with_weapon,
    "minus_number": lambda clause: (s for s in clause.spans("number") if s.text[0] == "-"),
    "plus_number": lambda clause: (s for s in clause.spans("number") if s.text[0] == "+"),
    "dice": _dice,
    "advantage": partial(_matching, phrases.ADVANTAGE),
    "difficulty": partial(_matching, attempts.DIFFICULTY),
    "bonus": partial(_matching, r"(?:[-+−]|плюс|минус|с бонусом(?: \+)?) \d{1,2}"),
    "number": lambda clause: clause.after((n for n in clause.numbers if n.end > n.start), "- на"),
    "slot": _slots,
    **{unit: partial(_amounts, unit, "") for unit in ("health", "harm", "xp", "coins", "metres")},
    **{f"plus_{unit}": partial(_amounts, unit, "+") for unit in ("health", "xp", "coins")},
    **{f"minus_{unit}": partial(_amounts, unit, "-") for unit in ("health", "coins")},
}
