"""Read a whole line: one roll or several, each with its caption and the saved rolls it names."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from rules.notation.caption import account
from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Brackets, Negative, Operation, Pool, RollLine, TypedRoll
from rules.notation.limits import MAX_DICE, MAX_REPEATS, MAX_TEXT
from rules.notation.parser import Parser, Saved
from rules.notation.scanner import plain_signs
from rules.russian.text import fold

_DICE = r"[0-9]*+[dдкk](?:[0-9%]|[fф]\b)"
_HAS_DICE = re.compile(rf"(?:\b|(?<=[0-9][xх])){_DICE}", re.IGNORECASE)
_MAY_SPLIT = re.compile(r"[,;|\nиИ]")
# Brackets are matched to be stepped over. The comma of «1,5» separates nothing.
_SEPARATOR = re.compile(
    r"\[[^\]]*\]|\{[^}]*\}|\((?:[^()]|\([^()]*\))*+\)"
    rf"|(?P<cut>[;|\n]|(?<![0-9]),|,(?![0-9])|,(?={_DICE})| и (?={_DICE}))",
    re.IGNORECASE,
)
_LABEL_FIRST = re.compile(
    rf"""[^\d+*/(]*?(?:[^\W\d]|["\].])[:,]?\s+(?=\(*(?:[0-9]+ *[#xх] *)?{_DICE})""", re.IGNORECASE
)
# Most rolls are «2д6+1 крадусь». None of this form can pass a limit or hold an option.
_COMMON = re.compile(
    r"([1-9][0-9]?)?[dдк]([1-9][0-9]{0,2})(?:([+-])([0-9]{1,3}))?"
    r"(?: (?!.*[кд][хлф]\b)([а-яё][а-яё ]*))?"
)
_WORD = re.compile(r"[^\W\d_]+")
_ONLY_NAME = re.compile(r"\s*([^\W\d_]+)\b(?!:?\s+[0-9]*[dдк][0-9])", re.IGNORECASE)


def parse(text: str) -> RollLine:
    """Read a line that begins with its dice, or raise `NotationError`."""
    if len(text) > MAX_TEXT:
        raise NotationError(Reason.TEXT_LENGTH)
    return _parse(text)


def parse_loosely(text: str, formulas: Mapping[str, str]) -> RollLine:
    """Also let a label come first, and a folded name from `formulas` stand for its roll."""
    if len(text) > MAX_TEXT:
        raise NotationError(Reason.TEXT_LENGTH)
    if not formulas or not any(fold(word) in formulas for word in _WORD.findall(text)):
        return _parse(text, True)

    def saved(word: str) -> RollLine | None:
        return parse(formulas[fold(word)]) if fold(word) in formulas else None

    return _line(text.strip(), True, saved)


@lru_cache(maxsize=256)
def _parse(text: str, loosely: bool = False) -> RollLine:
    text = text.strip()
    if not (found := _COMMON.fullmatch(text)):
        return _line(text, loosely, None)
    number, sides, sign, bonus, label = found.groups("")
    pool = Pool(int(number or 1), int(sides))
    part = TypedRoll(Operation(sign, pool, int(bonus)) if sign else pool, pool.number, 1, label)
    return RollLine((account(part, (label,)) if label else part,))


def _line(text: str, loosely: bool, saved: Saved | None) -> RollLine:
    read = _several if _MAY_SPLIT.search(text) else _roll
    parts = read(text, loosely, saved)
    repeats = dice = 0
    for part in parts:
        repeats += part.repeats or MAX_REPEATS + 1
        dice += part.dice * part.repeats
    if repeats > MAX_REPEATS:
        raise NotationError(Reason.REPEATS)
    if dice > MAX_DICE:
        raise NotationError(Reason.DICE)
    return RollLine(parts)


def _several(text: str, loosely: bool, saved: Saved | None) -> tuple[TypedRoll, ...]:
    (start, end), *others = _spans(text, saved)
    if len(others) >= MAX_REPEATS:
        raise NotationError(Reason.REPEATS)
    done: tuple[TypedRoll, ...] = ()
    last = _roll(text[start:end].strip(), loosely, saved)
    for begin, end in others:
        try:
            following = _roll(text[begin:end].strip(), True, saved)
        except NotationError as error:
            if not last[-1].label and error.reason is not Reason.NO_DICE:
                raise
            # Dice deep in a sentence: the caption runs on, and they are named as not counted.
            last = _roll(text[start:end].strip(), loosely or bool(done), saved)
        else:
            done, last, start = done + last, following, begin
    return done + last


def _spans(text: str, saved: Saved | None) -> Iterator[tuple[int, int]]:
    """Where each roll stands. A piece with no roll of its own stays with its neighbour."""
    plain = plain_signs(text)
    cuts = [found.span() for found in _SEPARATOR.finditer(plain) if found["cut"]]
    start, before, seen = 0, 0, False
    for begin, (end, _) in zip(
        [0, *(after for _, after in cuts)], [*cuts, (len(text), 0)], strict=True
    ):
        piece = plain[begin:end]
        name = _ONLY_NAME.match(piece)
        if _HAS_DICE.search(piece) or (saved and name and saved(name[1])):
            if seen and not piece.lstrip().startswith(("+", "-", "*", "/")):
                yield start, before
                start = begin
            seen = True
        before = end
    yield start, len(text)


def _roll(text: str, loosely: bool, saved: Saved | None) -> tuple[TypedRoll, ...]:
    """One roll, or the several that a saved one holds."""
    parser, before = Parser(text), ""
    parser.saved = saved
    try:
        part = parser.roll()
    except NotationError as error:
        # «Урон 1д6» spells its dice out, so there «урон» is a label even if it is saved.
        named = parser.borrowed and error.reason is Reason.AMBIGUOUS and not _ONLY_NAME.match(text)
        found = loosely and _LABEL_FIRST.match(plain_signs(text))
        if not (found and (error.reason is Reason.NO_DICE or named)):
            raise
        parser, before = Parser(text, found.end()), text[: found.end()].strip()
        parser.saved = saved
        part = parser.roll()
    captions = (before, *parser.term_labels, part.label)
    if any(captions):
        part = account(part._replace(label=f"{before} {part.label}".strip()), captions)
    return _with_saved(part, parser) if parser.borrowed else (part,)


def _with_saved(part: TypedRoll, parser: Parser) -> tuple[TypedRoll, ...]:
    """Bring along what the saved rolls say besides their dice."""
    names: list[str] = []
    bracketed = "(" in parser.since(0)
    alone = not bracketed and not isinstance(part.expression, Operation | Negative)
    for name, request in parser.borrowed:
        first, *others = request.parts
        if (others and not alone) or (first.repeats > 1 and part.repeats > 1):
            raise NotationError(Reason.SAVED, name)
        names += [name, first.label]
        part = part._replace(
            repeats=part.repeats * first.repeats,
            difficulty=part.difficulty or first.difficulty,
            notices=first.notices + part.notices,
        )
    if alone and isinstance(part.expression, Brackets):
        part = part._replace(expression=part.expression.inner)
    label = " ".join(filter(None, [*dict.fromkeys(names), part.label]))
    return (part._replace(label=label), *others)
