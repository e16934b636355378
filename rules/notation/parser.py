"""Read a line into a roll and its label.

    line    = [repeats] sum [repeats] [label]
    sum     = [+ | -] product {(+ | -) product}
    product = operand {* operand | / number}
    operand = dice | number | ( sum )

Where the roll may or may not go on, the line is refused: a guess would roll the wrong dice.
"""

import re
from functools import lru_cache

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Brackets, Expression, Negative, Operation, Request
from rules.notation.limits import MAX_DICE, MAX_NESTING, MAX_NUMBER, MAX_REPEATS, MAX_TEXT
from rules.notation.pools import read_pool
from rules.notation.scanner import Scanner

_REPEATS_BEFORE = re.compile(r"([0-9]+) *(?:#|x(?=[ 0-9]*[dк])|раза? )", re.IGNORECASE)
_REPEATS_AFTER = re.compile(r" +([0-9]+) *раза?\s*$", re.IGNORECASE)
_NUMBER = re.compile(r" *([0-9]+)")
_OPEN = re.compile(r" *\(")
_CLOSE = re.compile(r" *\)")
_LEADING_SIGN = re.compile(r" *([+-])")
# A sign counts only before an operand, so «2д6 - бегу» and «2д6 *крадусь*» end at the dice.
_OPERAND = r"(?=[ (+-]*(?:[0-9]|d *[0-9%]|к[0-9%]|к +[0-9]++(?!\s*[^\W\d])|[dк]f\b))"
_ADD = re.compile(rf"(?! +- *\([0-9 ]+[^\W\d]{{3}}) *([+-]){_OPERAND}")
_MULTIPLY = re.compile(rf"(?: *([*/])|x(?! )| +x(?= +[0-9]+(?:\s*$| *[-+*/)]))){_OPERAND}")

_DICE = r"(?:[0-9]* *d *[0-9%]|[0-9]*к[0-9%]|[0-9]*[dк]f\b)"
_NOT_A_LABEL = tuple(
    (re.compile(pattern), reason)
    for pattern, reason in (
        (r" *x *[0-9]", Reason.TIMES),
        (r" *[<>=≤≥]+ *[0-9]", Reason.TARGET),
        (r"\)", Reason.BRACKETS),
        # Stuck to the roll («2д6кх», «2д6+1,5»), or a sign that lacks its operand («2д6 + сила»).
        (r"[^\s,.:;#?]|[,.][0-9]| *\+| *[*/] | *[-*/]\s*$", Reason.MALFORMED),
        # «д20 д20», «2д6 (+1 за меч)», «2д6 плюс 1» (whose «л» is plain "l"), «д20 5».
        (rf"\W*(?:{_DICE}|(?:\+|пlюс|минус) *[0-9])|\W*[0-9][\W0-9]*$", Reason.AMBIGUOUS),
        # «1д8 меч + 1д6 огонь».
        (rf"[^0-9+]*\+ *{_DICE}", Reason.AMBIGUOUS),
    )
)


def parse(text: str) -> Request:
    """Read dice and the label after them, or raise `NotationError`."""
    if len(text) > MAX_TEXT:
        raise NotationError(Reason.TEXT_LENGTH)
    return _parse(text)


@lru_cache(maxsize=256)
def _parse(text: str) -> Request:
    return _Parser(text.strip()).line()


class _Parser(Scanner):
    dice = 0

    def line(self) -> Request:
        repeats = self.take(_REPEATS_BEFORE)
        expression = self._sum(0)
        if not self.dice:
            # «6 4д6» has dice, but does not say what the 6 is for.
            second = read_pool(self, first=True)
            raise NotationError(Reason.AMBIGUOUS if second else Reason.NO_DICE, self.typed)
        repeats = repeats or self.take(_REPEATS_AFTER)
        times = int(repeats[1]) if repeats else 1
        if not 1 <= times <= MAX_REPEATS:
            raise NotationError(Reason.REPEATS)
        if self.dice * times > MAX_DICE:
            raise NotationError(Reason.DICE)
        if label := self.rest():
            for pattern, reason in _NOT_A_LABEL:
                if self.peek(pattern):
                    raise self.error(reason)
        return Request(expression, times, label)

    def _sum(self, depth: int) -> Expression:
        sign = self.take(_LEADING_SIGN)
        total = self._product(depth)
        if sign and sign[1] == "-":
            total = Negative(total)
        while sign := self.take(_ADD):
            total = Operation(sign[1], total, self._product(depth))
        return total

    def _product(self, depth: int) -> Expression:
        product = self._operand(depth)
        while sign := self.take(_MULTIPLY):
            factor = self._operand(depth)
            if sign[1] == "/" and not (isinstance(factor, int) and factor):
                raise NotationError(Reason.DIVISOR)
            product = Operation(sign[1] or "*", product, factor)
        return product

    def _operand(self, depth: int) -> Expression:
        if pool := read_pool(self, first=not self.dice):
            self.dice += pool.number
            return pool
        if number := self.take(_NUMBER):
            if int(number[1]) > MAX_NUMBER:
                raise NotationError(Reason.NUMBER)
            return int(number[1])
        if not self.take(_OPEN):
            raise self._broken(Reason.MALFORMED)
        if depth == MAX_NESTING:
            raise NotationError(Reason.NESTING)
        inner = self._sum(depth + 1)
        if not self.take(_CLOSE):
            raise self._broken(Reason.BRACKETS)
        return Brackets(inner)

    def _broken(self, reason: Reason) -> NotationError:
        return self.error(reason if self.dice else Reason.NO_DICE)
