"""Read one term of dice with its options: «4д6kh3», «5d10!>=8», «4dF»."""

import re

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Condition, Pool, Reroll, Selection
from rules.notation.limits import MAX_DICE, MAX_SIDES
from rules.notation.scanner import Scanner

_DICE = re.compile(r" *(?:([0-9]+)( *))?([dк])( *)([0-9]+|%|f(?![^\W\d]))")
_WORD_FOLLOWS = re.compile(r"\s*[^\W\d]")

_COMPARISON = r"([<>]=?|[=≤≥])"
_SIGNS = {None: "=", ">=": "≥", "<=": "≤"}
# An option may stand apart («4d6 kh3») where it cannot be the first word of a label.
_OPTION = re.compile(
    r"[!<>=≤≥кdr]| +(?:(?:[кd][hl]|кx)(?![^\W\d]|-)|r[or]?[<>=≤≥]*[0-9]|(?:>=?|<=|[≤≥]) *[0-9])"
)
_EXPLODE = re.compile(r"!")
_REROLL = re.compile(rf" *r([or]?){_COMPARISON}?([0-9]+)")
_SELECTION = re.compile(r" *([кd])(?:([hl]|(?<=к)x)|(?=[0-9]))([0-9]*)")
_TARGET = re.compile(rf" *{_COMPARISON} *([0-9]+)")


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
    pool = Pool(number, 100 if kind == "%" else int(kind))
    if not 1 <= pool.sides <= MAX_SIDES:
        raise NotationError(Reason.SIDES)
    while scanner.peek(_OPTION):
        pool = _with_option(pool, scanner)
        _check(pool)
    return pool


def _means_dice(found: re.Match[str], scanner: Scanner, first: bool) -> bool:
    """Tell «2 к 6» from the preposition in «2д6+1 к 3 стражам»."""
    number, before, letter, after, _ = found.groups()
    lone_k = letter == "к" and after
    if lone_k and _WORD_FOLLOWS.match(scanner.plain, found.end()):
        return first and bool(number)
    # «д20+5 д8» is two rolls more likely than д20 + 5д8.
    if not first and (lone_k or (before and not after)):
        raise scanner.error(Reason.AMBIGUOUS)
    return True


def _with_option(pool: Pool, scanner: Scanner) -> Pool:
    if not pool.explode and scanner.take(_EXPLODE):
        return pool._replace(explode=True)
    if not pool.reroll and (found := scanner.take(_REROLL)):
        return pool._replace(reroll=Reroll(_condition(found[2], found[3]), once=found[1] == "o"))
    if not pool.selection and (found := scanner.take(_SELECTION)):
        keep = found[1] == "к"
        # Bare «k3» keeps the highest and bare «d1» drops the lowest, as in other rollers.
        highest = found[2] != "l" if found[2] else keep
        return pool._replace(selection=Selection(keep, highest, int(found[3] or 1)))
    if not pool.target and (found := scanner.take(_TARGET)):
        return pool._replace(target=_condition(found[1], found[2]))
    raise scanner.error(Reason.MALFORMED)


def _condition(sign: str | None, number: str) -> Condition:
    return Condition(_SIGNS.get(sign) or str(sign), int(number))


def _check(pool: Pool) -> None:
    """Refuse options that cannot do what they seem to ask, or that would never finish."""
    if selection := pool.selection:
        most = pool.number if selection.keep else pool.number - 1
        if not 1 <= selection.number <= most:
            raise NotationError(Reason.KEEP)
    if pool.target and not pool.target.faces(pool.sides):
        raise NotationError(Reason.TARGET)
    outcomes = pool.sides
    if pool.reroll:
        rerolled = len(pool.reroll.condition.faces(pool.sides))
        if not 1 <= rerolled <= (pool.sides - 1 if pool.reroll.once else pool.sides // 2):
            raise NotationError(Reason.REROLL)
        outcomes -= 0 if pool.reroll.once else rerolled
    if pool.explode and outcomes == 1:
        raise NotationError(Reason.ENDLESS)
