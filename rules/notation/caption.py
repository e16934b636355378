"""Account for the words around a roll: each that could change it is obeyed or named."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from rules.notation.expression import (
    Caveat,
    Condition,
    Expression,
    Notice,
    Operation,
    Pool,
    Selection,
    TypedRoll,
)
from rules.notation.scanner import plain_signs

_ADVANTAGE = r"пр[еи]{1,2}мущ(?!\w*енн)\w*|преим(?:ом)?|адв|adv|advantage"
_DISADVANTAGE = r"помех(?:[ауе]|ой)|дизадв|dis|disadv|disadvantage"
_EDGE = rf"(?:{_ADVANTAGE}|{_DISADVANTAGE})"
_WITH = r"(?:(?:со?|with)\s+)?"
_DIFFICULTY = r"сложност\w*?|сл|dc|кс|кд|кб|кз|ac|tn|порог\w*?"
_WHOLE = r"(?![\w%]|[.,][0-9])"
_AMOUNT = r"(?:[0-9]+|один|дв[ае]|три|четыре|пять|шесть|семь|восемь|девять|десять)"
_TAIL = r"""[^\s,;()\[\]"]*(?:,[0-9]+)?"""

_UNCOUNTED = (
    # Dice, with the sign before them. A lone «к» is more often a preposition.
    rf"(?:[-+*/]\s*)?(?:[0-9]+|\b)(?:[dдкk](?:[0-9%]|[fф]\b)|[dд] +[0-9]){_TAIL}",
    r"\b[0-9]+ *[dдк] *[0-9]++(?!\s*[^\W\d])",
    # Signed numbers and multipliers, but not the range «2-3».
    rf"(?:[+*/]|(?<![0-9])-(?! \())[\s(]*[0-9]{_TAIL}",
    rf"\b[xх] *[0-9]{_TAIL}|\b[0-9]+(?:[xх]\b|#|\+(?![ 0-9])|\+ (?![0-9]))|[½¼¾]",
    rf"\b(?:плюс|минус|бонус\w*|штраф\w*|мод|модификатор\w*|plus|minus|bonus)[\s:]*{_AMOUNT}\b",
    rf"\b(?:(?:умнож|[а-я]*дел[иеё])\w*\s+на|прибав\w+|добав\w+|выч[еи]\w+|отн[яи]\w+)\s+{_AMOUNT}\b",
    rf"\b{_AMOUNT}\s*(?:раза?|times)\b",
    r"\b(?:пополам|вдвое|втрое|дважды|трижды|удво\w+|утро(?:ить|ен\w*)|half|double|twice)\b",
    # Thresholds that were not obeyed. «<3» is a heart.
    rf"(?!<3\b)[<>≤≥]=?\s*[0-9]+|\b(?:против|vs)\.?\s*[0-9]+|\b[0-9]+\s*(?:{_DIFFICULTY})\b(?!\W*[0-9])",
    rf"\b(?:сложност\w*|(?:{_DIFFICULTY})(?=[\s:=.]*-?[0-9]))(?:[\s:=.]*-?[0-9]{_TAIL})?",
    # Options of any roller, and the same in words.
    rf"\b(?:[a-z]{{1,3}}|кх|кл|дл|мин|макс|[те])[<>=≤≥]*[0-9]{_TAIL}",
    r"(?<![\w'’<-])(?:[kd][hl]|s[ad]?|i?e|ul|nr)(?![\w>-])|(?<!\S)(?:!+[0-9]+|!!(?!\S)|!\s*$)",
    r"\b(?:перебр[оа]с\w*|со\s+взрывом|reroll\w*|explod\w+)",
    rf"\b(?:лучши\w|худши\w|остав\w+|отбро\w+|мин|минимум|макс|максимум|keep|drop|min|max)\s+{_AMOUNT}\b",
    rf"\b(?:{_AMOUNT}\s+(?:лучш|худш)\w+|(?:двойн|тройн)\w+\s+{_EDGE})\b",
    r"\b(?:без\s+(?:лучш|худш|меньш|больш)\w+|(?:лучш|худш)\w\w|взрыв(?:н\w\w|аю\w+))(?!\s*\w)",
    r"\bещ[её]\s+раз\b",
    # «д20 5 атака» may have lost its plus.
    r"^[0-9]+(?=\s)",
    # Numbers in words: «два д6», «+один».
    rf"^{_AMOUNT}(?:\s+(?:кубик|кост)\w*)?$|(?:\+\s?|(?<!\w)-){_AMOUNT}\b",
)
_KEYWORD = re.compile(
    # Nothing begins in the middle of a word or number, and not trying there saves most time.
    r"(?:(?<![^\W\d])(?=\S)|(?=[^\w\s]|[0-9½¼¾]))(?!(?<=[0-9])[0-9])(?:"
    rf"\b(?P<denied>(?:без|нет|не\s+со?|no|without)\s+{_EDGE}|{_EDGE}\s+нет(?!\s*\w))\b"
    rf"|\b{_WITH}(?:(?P<advantage>{_ADVANTAGE})|(?P<disadvantage>{_DISADVANTAGE}))\b"
    rf"|\b(?:{_DIFFICULTY})\.?[\s:=]*(?P<difficulty>[0-9]{{1,7}}){_WHOLE}"
    # «Против 3 стражей» may be either, so it is named and not obeyed.
    rf"|\b(?:против|vs)\.?\s*(?P<against>[0-9]{{1,7}}){_WHOLE}"
    rf"(?! *(?!{_WITH}{_EDGE}\b)[^\W\d]| *(?:{_DIFFICULTY})\b)"
    rf"|{'|'.join(_UNCOUNTED)})",
    re.IGNORECASE,
)
_PUNCTUATION = re.compile(r"^(?:[^\w+*/^<>=~%#&\\-]|\*(?=\w+\*))+|[^\w+%]+$")
# All that a caption may hold without a word being said of it.
_PROSE = re.compile(
    r"[^\W\d]+(?:[-'’/.,:;!?…]+[^\W\d]+)*(?:-[0-9]+)?"  # words
    r"|[0-9]+(?:[-.,:][0-9]+)*(?:-?[а-яё]+|st|nd|rd|th|ft|m)?"  # «гоблину 2», «2-й», «10м»
    r"|#\w+|<3|",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?:[+*/] +(?=\w))?\S+")
_OPTION = re.compile(r"\s*-?\s*[b-hj-z](?![\w'’.-])", re.IGNORECASE)  # «2д20 H», «2д20 - L»


def _read(caption: str) -> Iterator[tuple[str | None, str, re.Match[str] | None]]:
    """In order, all that is not mere prose: its kind if it has one, and its text as typed."""
    plain, start = plain_signs(caption), 0
    if option := _OPTION.match(plain):
        yield None, caption[: option.end()].strip(), None
        start = option.end()
    for found in (*_KEYWORD.finditer(plain, start), None):
        for word in _WORD.finditer(plain, start, found.start() if found else len(plain)):
            if not _PROSE.fullmatch(_PUNCTUATION.sub("", word[0])):
                yield None, caption[word.start() : word.end()].rstrip(",.;"), None
        if found:
            yield found.lastgroup, caption[found.start() : found.end()].strip(), found
            start = found.end()


def keywords(caption: str) -> list[str]:
    """The words that could change a roll, as typed."""
    return [typed for kind, typed, _ in _read(caption) if kind != "denied"]


def account(part: TypedRoll, captions: Iterable[str]) -> TypedRoll:
    """Obey advantage and a difficulty, and leave a notice of whatever else could matter."""
    edges: dict[bool, str] = {}
    uncounted = []
    for caption in filter(None, captions):
        for kind, typed, found in _read(caption):
            match kind:
                case "denied":
                    pass
                case "advantage" | "disadvantage" as edge:
                    edges[edge == "advantage"] = typed
                case "difficulty" | "against" as group if found and not part.difficulty:
                    part = part._replace(difficulty=Condition("≥", int(found[group])))
                case _:
                    uncounted.append(typed)
    if not edges and not uncounted:
        return part
    if len(edges) == 1 and (better := _with_edge(part.expression, highest=True in edges)):
        part = part._replace(expression=better, dice=part.dice + 1)
    else:
        uncounted += edges.values()
    notices = (Notice(Caveat.UNCOUNTED, typed) for typed in uncounted)
    return part._replace(notices=(*part.notices, *notices))


def _with_edge(expression: Expression, highest: bool) -> Expression | None:
    """One more die, and the worst or best dropped: our rule for 2d6, and everyone's for a d20."""
    pools = list(_pools(expression))
    pool = next((each for each in pools if each.sides == 20), pools[0])
    if pool.selection or pool.target or pool.fate:
        return None
    # An explosion adds dice, so keeping a set number of them would throw the extra ones away.
    chosen = Selection(False, not highest, 1) if pool.explosion else None
    wider = pool._replace(
        number=pool.number + 1, selection=chosen or Selection(True, highest, pool.number)
    )
    return _replaced(expression, pool, wider)


def _pools(node: Expression) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Operation):
        yield from _pools(node.left)
        yield from _pools(node.right)
    elif not isinstance(node, int | Decimal):
        yield from _pools(node.inner)


def _replaced(node: Expression, old: Pool, new: Pool) -> Expression:
    """Only the first of equal pools: a saved roll may be named twice."""
    if isinstance(node, int | Decimal | Pool):
        return new
    if not isinstance(node, Operation):
        return node._replace(inner=_replaced(node.inner, old, new))
    if old in _pools(node.left):
        return node._replace(left=_replaced(node.left, old, new))
    return node._replace(right=_replaced(node.right, old, new))
