"""Read one roll, up to its caption.

    roll    = [repeats] sum [comparison] [repeats] [caption]
    sum     = term {(+ | -) term}
    term    = [+ | -] operand {* [-] operand | / number}
    operand = (dice | number | saved name | "(" sum ")") {"[" label "]"}

Where the roll may or may not go on, the line is refused: a guess would roll the wrong dice.
"""

import re
from collections.abc import Callable
from decimal import Decimal

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import (
    Brackets,
    Expression,
    Labelled,
    Negative,
    Operation,
    Pool,
    RollLine,
    TypedRoll,
)
from rules.notation.limits import MAX_NESTING, MAX_NUMBER
from rules.notation.pools import condition, read_options, read_pool
from rules.notation.scanner import Scanner

Saved = Callable[[str], RollLine | None]
"""Finds the saved roll that a word names."""

# «6 4d6» is how Dice Maiden repeats.
_REPEATS_BEFORE = re.compile(
    r"([0-9]+)(?: *(?:#|x(?=[ 0-9]*[dк])|раза? )| +(?=[0-9]+[dк][0-9%f]))", re.IGNORECASE
)
_REPEATS_AFTER = re.compile(r" +([0-9]+) *раза?\s*$", re.IGNORECASE)
_COMPARISON = re.compile(r" *([<>]=?|[≤≥]) *([0-9]+)")
_NUMBER = re.compile(r" *([0-9]+)([.,][0-9]+)?")
_NAME = re.compile(r" *([^\W\d_]+)\b")
_TERM_LABEL = re.compile(r" *\[([^\[\]\n]*)\]")
_OPEN = re.compile(r" *\(")
_CLOSE = re.compile(r" *\)")
_SIGN = re.compile(r" *([+-])")
# A sign counts only before an operand, so «2д6 - бегу» and «2д6 *крадусь*» end at the dice.
_OPERAND = r"(?=[ (+-]*(?:[0-9]|d *[0-9%]|к[0-9%]|к +[0-9]++(?!\s*[^\W\d])|[dк]f\b))"
_ADD = re.compile(rf"(?! +- *\([0-9 ]+[^\W\d]{{3}}) *([+-]){_OPERAND}")
_MULTIPLY = re.compile(rf"(?: *(\*|//?)|x(?! )| +x(?= +[0-9.,]+(?:\s*$| *[-+*/)]))){_OPERAND}")
_ADD_NAME = re.compile(r"(?: *(?=\+)|(?=-))([+-])(?=[ (]*([^\W\d_]+)\b)")
_MULTIPLY_NAME = re.compile(r"(?: +(?=\* ))?(\*)(?=[ (]*([^\W\d_]+)\b)")

_FOREIGN = (
    (
        re.compile(r"[ +*/-]{0,4}(?:\{[^}]*\}?|\([^(),]*[0-9],(?: +[0-9]| *[0-9]*[dк])[^()]*\))"),
        Reason.GROUP,
    ),
    (
        re.compile(r"[ +*/-]{0,4}(?:[0-9]*[dк][({][^)}]*[)}]?|\([^()]*\)[dк][0-9]+)"),
        Reason.COMPUTED,
    ),
    (
        re.compile(r"[ +*/-]{0,4}(?:[a-z]{3,}+(?=\()|\[\[|[@?]\{[^}]*\}?|@[a-z][\w.]*)"),
        Reason.FUNCTION,
    ),
)
_DICE = r"(?:[0-9]* *d *[0-9%]|[0-9]*к[0-9%]|[0-9]*[dк]f\b)"
_HAS_DICE = re.compile(rf"{_DICE}|(?<![^\W\d])[dк][({{]")
_NOT_A_LABEL = tuple(
    (re.compile(pattern), reason)
    for pattern, reason in (
        (r" *x *[0-9]+", Reason.TIMES),
        (r" *[<>=≤≥]+ *[0-9]+", Reason.TARGET),
        (r"\)", Reason.BRACKETS),
        (r"[.,][0-9]+", Reason.FRACTION),
        (r"(?<=[)\]f])(?:!+|[a-zк]+[<>=≤≥]*[0-9]*)", Reason.OPTION),
        # Stuck to the roll («2д6+1д»), or a sign that lacks its operand («2д6 + сила»).
        (r'[^\s,.:;#?"][*/]*[^\s+*/-]*| *\+ *\S*| *[*/] +\S*| *[-*/]\s*$', Reason.MALFORMED),
        # «д20 д20», «2д6 (+1 за меч)», «2д6 плюс 1» (whose «л» is plain "l"), «д20 5».
        (rf"\W*(?:{_DICE}|(?:\+|пlюс|минус) *[0-9])\S*|\W*[0-9][\W0-9]*$", Reason.AMBIGUOUS),
        # «1д8 меч + 1д6 огонь».
        (rf"[^0-9+]*\+ *{_DICE}\S*", Reason.AMBIGUOUS),
    )
)


class Parser(Scanner):
    dice = 0
    saved: Saved | None = None
    borrowed: tuple[tuple[str, RollLine], ...] = ()
    """The saved rolls that were named, each with its name as typed."""
    term_labels: tuple[str, ...] = ()

    def roll(self) -> TypedRoll:
        """The roll as its notation has it, with the caption still unread."""
        start = self.place
        repeats = self.take(_REPEATS_BEFORE)
        expression = self._sum(0)
        if not self.dice:
            if read_pool(self, first=True):
                raise NotationError(Reason.AMBIGUOUS, self.since(start))
            raise self._broken(Reason.NO_DICE)
        difficulty, label = None, self.rest()
        if label:
            if found := self.take(_COMPARISON):
                difficulty = condition(found[1], found[2])
            repeats = repeats or self.take(_REPEATS_AFTER)
            label = self._caption()
        times = int(repeats[1]) if repeats else 1
        return TypedRoll(expression, self.dice, times, label, difficulty, self.notices)

    def _caption(self) -> str:
        if label := self.rest():
            for pattern, reason in _NOT_A_LABEL:
                if self.peek(pattern):
                    raise self._foreign() or self.error(reason, pattern)
        return label

    def _sum(self, depth: int) -> Expression:
        total = self._term(depth)
        while sign := self.take(_ADD) or (self.saved and self._before_name(_ADD_NAME)):
            total = Operation(sign[1], total, self._term(depth))
        return total

    def _term(self, depth: int) -> Expression:
        sign = self.take(_SIGN)
        start = self.place
        product = self._operand(depth)
        while by := self.take(_MULTIPLY) or (self.saved and self._before_name(_MULTIPLY_NAME)):
            product = self._scaled(product, (by[1] or "*")[0], depth)
        if isinstance(_unlabelled(product), Decimal):
            raise NotationError(Reason.FRACTION, self.since(start))
        return Negative(product) if sign and sign[1] == "-" else product

    def _scaled(self, product: Expression, by: str, depth: int) -> Expression:
        start, sign = self.place, self.take(_SIGN)
        factor = self._operand(depth)
        if sign and sign[1] == "-":
            factor = Negative(factor)
        number = _unlabelled(factor)
        if by == "/" and not (isinstance(number, int | Decimal) and number):
            raise NotationError(Reason.DIVISOR, self.since(start))
        return Operation(by, product, factor)

    def _operand(self, depth: int) -> Expression:
        operand = self._bare_operand(depth)
        while found := self.peek(_TERM_LABEL):
            self.limit += len(found[0])
            self.place = found.end()
            label = self.typed[found.start(1) : found.end(1)]
            self.term_labels += (f"[{label}]",)
            operand = Labelled(operand, label)
        return operand

    def _bare_operand(self, depth: int) -> Expression:
        if pool := read_pool(self, first=not self.dice):
            self.dice += pool.number
            return pool
        if number := self.take(_NUMBER):
            if int(number[1]) > MAX_NUMBER:
                raise NotationError(Reason.NUMBER)
            return Decimal(number[0].replace(",", ".")) if number[2] else int(number[1])
        if not self.take(_OPEN):
            return self._named()
        if depth == MAX_NESTING:
            raise NotationError(Reason.NESTING)
        inner = self._sum(depth + 1)
        if not self.take(_CLOSE):
            closed = ")" in self.plain[self.place :]
            raise self._broken(Reason.MALFORMED if closed else Reason.BRACKETS)
        return Brackets(inner)

    def _before_name(self, sign: re.Pattern[str]) -> re.Match[str] | None:
        found = self.peek(sign)
        if found and self.saved and self.saved(self.typed[found.start(2) : found.end(2)]):
            return self.take(sign)
        return None

    def _named(self) -> Expression:
        found = self.peek(_NAME)
        name = self.typed[found.start(1) : found.end(1)] if found else ""
        if not (name and self.saved and (request := self.saved(name))):
            raise self._broken(Reason.MALFORMED)
        self.take(_NAME)
        self.borrowed += ((name, request),)
        self.dice += request.parts[0].dice
        inner = request.parts[0].expression
        if isinstance(inner, Pool) and not inner.fate:
            return read_options(inner, self)
        return Brackets(inner) if isinstance(inner, Operation | Negative) else inner

    def _broken(self, reason: Reason) -> NotationError:
        return self._foreign() or self.error(reason if self.dice else Reason.NO_DICE)

    def _foreign(self) -> NotationError | None:
        """Name the whole construct of another roller that the cursor is at or in."""
        if not self.dice and not _HAS_DICE.search(self.plain):
            return None
        for pattern, reason in _FOREIGN:
            for found in pattern.finditer(self.plain):
                if found.start() <= self.place <= found.end():
                    return NotationError(
                        reason, self.typed[found.start() : found.end()].lstrip(" +*/-")
                    )
        return None


def _unlabelled(node: Expression) -> Expression:
    while isinstance(node, Labelled):
        node = node.inner
    return node
