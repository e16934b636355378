"""Read one term of dice with its options, as spelt in Avrae, Roll20, Foundry and Dice Maiden.

Only Dice Maiden sets an option apart with a space, and there a bare number means «and beyond»:
«6d10 e9» explodes nines and tens, while Avrae's «6d10e9» explodes nines alone.
"""

import re
from collections.abc import Callable
from typing import Any

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Caveat, Condition, Explosion, Notice, Pool, Reroll, Selection
from rules.notation.limits import MAX_DICE, MAX_SIDES
from rules.notation.scanner import Scanner

_DICE = re.compile(r" *(?:([0-9]+)( *))?([dк])( *)([0-9]+|%|f(?![^\W\d])|f(?=[кd][hl]|r[0-9]))")
_WORD_FOLLOWS = re.compile(r"\s*[^\W\d]")
_COMPARISON = r"(?P<sign>[<>]=?|==?|[≤≥])"
_TEST = rf"{_COMPARISON}?(?P<number>[0-9]+)"
_SIGNS = {">=": "≥", "<=": "≤", "==": "="}
_NO_LETTER = r"(?![^\W\d])"

# An option may stand apart («4d6 kh3») where it cannot be the first word of a label.
_OPTION = re.compile(
    r"[!<>=≤≥]|(?!x *[0-9(d-]|xк[0-9])[^\W\d_]| +(?:"
    r"(?:[кd][hl]|кx|ie)(?![^\W\d]|-)|(?:>=?|<=|[≤≥]) *[0-9]"
    r"|(?:i?r[or]?|i?e|tl?|c[sf]|mi|ma|min|max|p[hl])[<>=≤≥]*[0-9])",
    re.IGNORECASE,
)
_APART_FAILURE = re.compile(r" +d?f[<>=≤≥]*[0-9]")
_APART_SELECTION = re.compile(r" +([кd])([0-9]+)\b")
_UNKNOWN = re.compile(r" *!*[^\W\d]*[<>=≤≥]*[0-9]*")
_READ_OTHERWISE_ELSEWHERE = (
    (Caveat.EXPLOSION, re.compile(r"(?<=!)>[0-9]"), "!"),
    (Caveat.REROLL, re.compile(r" +r(?!1\b|1[^0-9])[0-9]"), ""),
)

_Found = re.Match[str]


def read_pool(scanner: Scanner, first: bool) -> Pool | None:
    """Take the dice at the cursor, if any; `first` says that the line has had none yet."""
    found = scanner.peek(_DICE)
    if not found or not _means_dice(found, scanner, first):
        return None
    scanner.take(_DICE)
    number, kind = int(found[1] or 1), found[5]
    if not 1 <= number <= MAX_DICE:
        raise NotationError(Reason.DICE)
    if kind == "f":
        return Pool(number, 3, fate=True)
    sides = 100 if kind == "%" else int(kind)
    if not 1 <= sides <= MAX_SIDES:
        raise NotationError(Reason.SIDES)
    return read_options(Pool(number, sides), scanner)


def _means_dice(found: re.Match[str], scanner: Scanner, first: bool) -> bool:
    """Tell «2 к 6» from the preposition in «2д6+1 к 3 стражам»."""
    number, before, letter, after, _ = found.groups()
    lone_k = letter == "к" and after
    if lone_k and _WORD_FOLLOWS.match(scanner.plain, found.end()):
        return first and bool(number)
    # «д20+5 д8» is two rolls more likely than д20 + 5д8.
    if not first and (lone_k or (before and not after)):
        raise scanner.error(Reason.AMBIGUOUS, _DICE)
    return True


def read_options(pool: Pool, scanner: Scanner) -> Pool:
    while scanner.peek(_OPTION) or (pool.number > 1 and _stands_apart(pool, scanner)):
        pool = _with_option(pool, scanner)
    return pool


def _stands_apart(pool: Pool, scanner: Scanner) -> bool:
    """«4d6 k3» and «4d6 d1» select, while «4д6 к3» and «4d6 d4» may be two rolls."""
    if found := scanner.peek(_APART_SELECTION):
        latin_k = scanner.typed[found.start(1)] in "kK"
        return latin_k or found.groups() == ("d", "1")
    return bool(pool.target and scanner.peek(_APART_FAILURE))


def _with_option(pool: Pool, scanner: Scanner) -> Pool:
    start = scanner.place
    for field, pattern, read in _READERS:
        if not (found := scanner.take(pattern)):
            continue
        typed = scanner.since(start)
        if getattr(pool, field) is not None:
            raise NotationError(Reason.OPTION_TWICE, typed)
        if field == "target" and found["foundry"] and pool.number == 1:
            raise NotationError(Reason.CRITICAL, typed)
        pool = pool._replace(**{field: read(found, pool.sides)})
        if reason := _fault(pool):
            raise NotationError(reason, typed)
        for caveat, form, lead in _READ_OTHERWISE_ELSEWHERE:
            if form.match(scanner.plain, start):
                scanner.notices += (Notice(caveat, lead + typed),)
        return pool
    raise scanner.error(Reason.OPTION, _UNKNOWN)


def condition(sign: str, number: str) -> Condition:
    return Condition(_SIGNS.get(sign, sign), int(number))


def _test(found: _Found, bare: str) -> Condition:
    return condition(found["sign"] or bare, found["number"])


def _apart(found: _Found) -> bool:
    return found[0].startswith(" ")


def _reroll(found: _Found, _: int) -> Reroll:
    return Reroll(_test(found, "≤" if found["endless"] else "="), once=bool(found["once"]))


def _bang(found: _Found, sides: int) -> Explosion:
    face = Condition("=", int(found["number"] or sides))
    return Explosion(face, compound=bool(found["compound"]))


def _explosion(found: _Found, sides: int) -> Explosion:
    faces = Condition("=", sides)
    if found["number"]:
        faces = _test(found, "≥" if found["endless"] or _apart(found) else "=")
    once = bool(found["once"]) or (_apart(found) and not found["endless"] and not found["sign"])
    return Explosion(faces, once)


def _selection(found: _Found, _: int) -> Selection:
    keep = found[1] == "к"
    # Bare «k3» keeps the highest and bare «d1» drops the lowest, as in other rollers.
    return Selection(keep, found[2] != "l" if found[2] else keep, int(found[3] or 1))


def _target(found: _Found, _: int) -> Condition:
    return _test(found, "≤" if found["low"] else "=" if found["foundry"] else "≥")


# A field of the pool, its spelling, and its value for dice of so many sides.
_PATTERNS: tuple[tuple[str, str, Callable[[_Found, int], Any]], ...] = (
    ("selection", r" *([кd]|p(?=[hl]))(?:([hl]|(?<=к)x)|(?=[0-9]))([0-9]*)", _selection),
    ("reroll", rf" *(?P<endless>i)?r(?:(?P<once>o)|r)?{_TEST}", _reroll),
    ("explosion", r"!(?P<compound>!)?+(?![p!])(?P<number>[0-9]+)?", _bang),
    (
        "explosion",
        rf"(?: *(?P<endless>i)?[eе]|x(?![0-9]))(?P<once>o)?"
        rf"(?:{_TEST}|(?=[кd][hl0-9]|cs)|{_NO_LETTER})",
        _explosion,
    ),
    ("least", r" *(?:min?|мин)([0-9]+)", lambda found, _: int(found[1])),
    ("most", r" *(?:max?|макс)([0-9]+)", lambda found, _: int(found[1])),
    (
        "target",
        rf" *(?:[tт](?P<low>l)?|(?P<foundry>c[sf])|(?=[<>=≤≥])){_COMPARISON}?"
        r"(?(sign) *)(?P<number>[0-9]+)",
        _target,
    ),
    ("failure", rf" *d?f{_TEST}", lambda found, _: _test(found, "≤" if _apart(found) else "=")),
)
_READERS = tuple((field, re.compile(text, re.IGNORECASE), read) for field, text, read in _PATTERNS)


def _fault(pool: Pool) -> Reason | None:
    """Why the options cannot do what they seem to ask, or would never finish."""
    if selection := pool.selection:
        choice = pool.number if selection.keep else pool.number - 1
        if not 1 <= selection.number <= choice:
            return Reason.KEEP
    least, most = (1 if pool.least is None else pool.least), pool.most
    if not 1 <= least <= (pool.sides if most is None else most) <= pool.sides:
        return Reason.BOUNDS
    unbounded = pool.explosion and pool.explosion.compound
    if pool.target and not pool.target.faces(pool.sides) and not unbounded:
        return Reason.TARGET
    if pool.failure and not (pool.target and pool.failure.faces(pool.sides)):
        return Reason.FACE if pool.target else Reason.FAILURES
    return _endless(pool)


def _endless(pool: Pool) -> Reason | None:
    never = range(0)
    if pool.reroll:
        rerolled = pool.reroll.condition.faces(pool.sides)
        if not rerolled:
            return Reason.FACE
        if len(rerolled) > (pool.sides - 1 if pool.reroll.once else pool.sides // 2):
            return Reason.REROLL
        never = never if pool.reroll.once else rerolled
    if pool.explosion:
        exploding = pool.explosion.condition.faces(pool.sides)
        if not exploding:
            return Reason.FACE
        live = sum(face not in never for face in exploding)
        if not pool.explosion.once and 2 * live > pool.sides - len(never):
            return Reason.ENDLESS
    return None
