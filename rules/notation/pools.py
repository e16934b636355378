"""Read one term of dice with its options: «4д6kh3», «5d10!>=8», «4dF»."""

import re

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Pool
from rules.notation.limits import MAX_DICE, MAX_SIDES
from rules.notation.options import read_options
from rules.notation.scanner import Scanner

_DICE = re.compile(r" *(?:([0-9]+)( *))?([dк])( *)([0-9]+|%|f(?![^\W\d])|f(?=[кd][hl]|r[0-9]))")
_WORD_FOLLOWS = re.compile(r"\s*[^\W\d]")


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
