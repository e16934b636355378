"""Free rolls in words: «4д6kh3: [5, ✗1, 4, 3] = 12»."""

from collections.abc import Callable
from typing import assert_never

from rules.notation import NotationError, Reason, Result, limits
from rules.notation.expression import Brackets, Expression, Negative, Operation, Pool
from rules.notation.rolling import Face, Throw

MAX_ARITHMETIC = 1200
"""Characters of faces and signs in one answer. Totals are never cut."""
_MAX_QUOTE = 20
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
_FATE = {-1: "−", 0: "0", 1: "+"}


def describe_roll(result: Result) -> str:
    """The roll as it was understood, its faces and `= total`; a line for each repeat."""
    understood = _spell(result.request.expression, _pool)
    lines = [_throw(result, throw) for throw in result.throws]
    if len(lines) == 1:
        return f"{understood}: {lines[0]}"
    return "\n".join([f"{understood}:", *(f"{n}) {line}" for n, line in enumerate(lines, 1))])


def _throw(result: Result, throw: Throw) -> str:
    pools = iter(throw.pools)
    arithmetic = _spell(
        result.request.expression,
        lambda pool: f"[{', '.join(_face(face, pool) for face in next(pools))}]",
    )
    room = MAX_ARITHMETIC // len(result.throws)
    if len(arithmetic) > room:
        # At a space, or half of a number would pass for a face.
        arithmetic = arithmetic[:room].rpartition(" ")[0] + " …"
    return f"{arithmetic} = {throw.total}"


def _spell(node: Expression, pool: Callable[[Pool], str]) -> str:
    match node:
        case int():
            return str(node)
        case Pool():
            return pool(node)
        case Operation(sign, left, right):
            return f"{_spell(left, pool)} {_SIGNS[sign]} {_spell(right, pool)}"
        case Brackets(inner):
            return f"({_spell(inner, pool)})"
        case Negative(inner):
            return f"−{_spell(inner, pool)}"
        case _:
            assert_never(node)


def _pool(pool: Pool) -> str:
    text = f"{pool.number if pool.number > 1 else ''}д{'F' if pool.fate else pool.sides}"
    if reroll := pool.reroll:
        sign, number = reroll.condition
        text += f"{'ro' if reroll.once else 'r'}{sign.strip('=')}{number}"
    if pool.explode:
        text += "!"
    if chosen := pool.selection:
        text += f"{'k' if chosen.keep else 'd'}{'h' if chosen.highest else 'l'}{chosen.number}"
    if pool.target:
        text += f"{pool.target.sign}{pool.target.number}"
    return text


def _face(face: Face, pool: Pool) -> str:
    if pool.fate:
        return _FATE[face.value]
    values = "→".join(map(str, (*face.rerolled, face.value)))
    return f"{'✗' * face.dropped}{values}{'!' * face.exploded}{'✓' * face.success}"


def describe_error(error: NotationError) -> str:
    """One line: the cause, then an example that works."""
    cause, example = _explain(error.reason, _quote(error.fragment))
    return f"{cause} Например: /r {example}"


def _quote(fragment: str) -> str:
    text = " ".join(fragment.split())
    return f"«{text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + '…'}»"


def _explain(reason: Reason, quote: str) -> tuple[str, str]:
    match reason:
        case Reason.NO_DICE:
            return "Сначала кубики, потом подпись.", "2д6+1 крадусь"
        case Reason.MALFORMED:
            return f"Не понимаю {quote}: в броске только кубики, числа и знаки.", "2д6+1 крадусь"
        case Reason.BRACKETS:
            return "У скобки нет пары, или внутри не только кубики и числа.", "(2д6+1)*2"
        case Reason.AMBIGUOUS:
            return f"{quote} — бросок или подпись? Пишите весь бросок слитно.", "1д8+1д6+2 удар"
        case Reason.TIMES:
            return f"{quote} — повторить или умножить? Повтор — 3#2д6, умножение — «*».", "2д6*3"
        case Reason.TEXT_LENGTH:
            return f"Слишком длинно: знаков с подписью — до {limits.MAX_TEXT}.", "2д6 крадусь"
        case Reason.EXPRESSION_LENGTH:
            return f"Слишком длинный бросок: знаков — до {limits.MAX_EXPRESSION}.", "10д6+5"
        case Reason.NESTING:
            return f"Скобок одна в другой — не больше {limits.MAX_NESTING}.", "(2д6+1)*2"
        case Reason.DICE:
            return f"Кубиков за раз — от 1 до {limits.MAX_DICE}, считая повторы.", "10д6"
        case Reason.SIDES:
            return f"Граней у кубика — от 1 до {limits.MAX_SIDES}.", "д100"
        case Reason.NUMBER:
            return f"Числа в броске — не больше {limits.MAX_NUMBER}.", "3д6*100"
        case Reason.REPEATS:
            return f"Повторов — от 1 до {limits.MAX_REPEATS}.", "6#4д6kh3"
        case Reason.DIVISOR:
            return "Делить можно только на целое число больше нуля.", "4д6/2"
        case Reason.KEEP:
            return "Столько кубиков не оставить и не отбросить.", "4д6kh3"
        case Reason.REROLL:
            return "Переброс — от одной грани до половины граней; с ro можно больше.", "4д6r1"
        case Reason.ENDLESS:
            return "Такой кубик взрывался бы без конца.", "2д6!"
        case Reason.TARGET:
            return "С числом сравнивается каждый кубик, а не сумма.", "5д10>=8"
        case _:
            assert_never(reason)
