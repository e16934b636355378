"""Free rolls in words: «4д6kh3: [5, ✗1, 4, 3] = 12»."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import islice

from rules.notation import NotationError, Reason, Result, limits
from rules.notation.expression import (
    Brackets,
    Condition,
    Doubt,
    Explosion,
    Expression,
    Labelled,
    Negative,
    Operation,
    Part,
    Pool,
    RollLine,
)
from rules.notation.rolling import Face, Throw
from rules.russian.text import clip

MAX_ARITHMETIC = 1200
"""Characters of faces and signs in one answer. Totals are never cut."""
_MAX_HEADINGS = 1500
"""Of all rolls together. It takes saved rolls to spell out that much, and the rest are cut."""
_SHORT_HEADING = 30
_MAX_QUOTE = 20
_MOST_QUOTES = 10
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "/"}
_FATE = {-1: "−", 0: "0", 1: "+"}
_NEEDED = {"≥": "{} или больше", ">": "больше {}", "≤": "{} или меньше", "<": "меньше {}"}


def describe_roll(result: Result) -> str:
    """Each roll as it was understood, its faces and `= total`, then what was not counted."""
    parts, throws = result.request.parts, iter(result.throws)
    room = MAX_ARITHMETIC // len(result.throws)
    lines, left = [], _MAX_HEADINGS
    for part in parts:
        heading = _spell(part.expression, _pool, labels=True)
        if part.label and len(parts) > 1:
            heading = f"{part.label} — {heading}"
        heading = clip(heading, max(left, _SHORT_HEADING))
        left -= len(heading)
        own = [_throw(part, throw, room) for throw in islice(throws, part.repeats)]
        if len(own) == 1:
            lines.append(f"{heading}: {own[0]}")
        else:
            lines += [f"{heading}:", *(f"{n}) {line}" for n, line in enumerate(own, 1))]
    return "\n".join([*lines, *_warnings(parts)])


def formula(request: RollLine) -> str:
    return "; ".join(_spell(part.expression, _pool) for part in request.parts)


def _throw(part: Part, throw: Throw, room: int) -> str:
    pools = iter(throw.pools)
    arithmetic = _spell(
        part.expression, lambda pool: f"[{', '.join(_face(face, pool) for face in next(pools))}]"
    )
    if len(arithmetic) > room:
        # At a space, or half of a number would pass for a face.
        arithmetic = arithmetic[:room].rpartition(" ")[0] + " …"
    line = f"{arithmetic} = {throw.total}"
    if needed := part.difficulty:
        verdict = "Успех" if needed.holds(throw.total) else "Провал"
        line += f" — {verdict} (нужно {_NEEDED[needed.sign].format(needed.number)})"
    return line


def _warnings(parts: tuple[Part, ...]) -> Iterator[str]:
    quotes: dict[Doubt, dict[str, None]] = {}
    for part in parts:
        for doubt, fragment in part.notices:
            quotes.setdefault(doubt, {})[_quote(fragment)] = None
    for doubt, named in quotes.items():
        listed = ", ".join(islice(named, _MOST_QUOTES)) + (
            " и другое" if len(named) > _MOST_QUOTES else ""
        )
        match doubt:
            case Doubt.UNCOUNTED:
                yield f"⚠️ Не учтено в броске: {listed}."
            case Doubt.EXPLOSION:
                yield f"⚠️ {listed} считает успехи. Порог взрыва пишется так: 3д6e>4."
            case Doubt.REROLL:
                yield f"⚠️ {listed} перебрасывает только эту грань. С меньшими: 4д6ro<3."


def _spell(node: Expression, pool: Callable[[Pool], str], labels: bool = False) -> str:
    match node:
        case int():
            return str(node)
        case Decimal():
            return f"{node:f}".replace(".", ",")
        case Pool():
            return pool(node)
        case Operation(sign, left, right):
            return f"{_spell(left, pool, labels)} {_SIGNS[sign]} {_spell(right, pool, labels)}"
        case Brackets(inner):
            return f"({_spell(inner, pool, labels)})"
        case Negative(inner):
            return f"−{_spell(inner, pool, labels)}"
        case Labelled(inner, label):
            return _spell(inner, pool, labels) + (f" [{label}]" if labels else "")


def _pool(pool: Pool) -> str:
    text = f"{pool.number if pool.number > 1 else ''}д{'F' if pool.fate else pool.sides}"
    if reroll := pool.reroll:
        text += f"{'ro' if reroll.once else 'r'}{_test(reroll.condition)}"
    if pool.explosion:
        text += _explosion(pool.explosion, pool.sides)
    if pool.least:
        text += f"mi{pool.least}"
    if pool.most:
        text += f"ma{pool.most}"
    if chosen := pool.selection:
        text += f"{'k' if chosen.keep else 'd'}{'h' if chosen.highest else 'l'}{chosen.number}"
    if pool.target:
        text += f"{pool.target.sign}{pool.target.number}"
    if pool.failure:
        text += f"f{_test(pool.failure)}"
    return text


def _test(condition: Condition) -> str:
    return f"{condition.sign.strip('=')}{condition.number}"


def _explosion(explosion: Explosion, sides: int) -> str:
    faces = _test(explosion.condition)
    if explosion.once or explosion.condition.sign != "=":
        return f"e{'o' if explosion.once else ''}{faces}"
    mark = "!!" if explosion.compound else "!"
    return mark if faces == str(sides) else mark + faces


def _face(face: Face, pool: Pool) -> str:
    if pool.fate:
        return _FATE[face.value]
    last = "!+".join(map(str, face.chain)) or face.value
    values = "→".join(map(str, (*face.earlier, last)))
    marks = (
        f"{'!' if face.exploded else ''}{'✓' if face.success else ''}{'↓' if face.failure else ''}"
    )
    return f"{'✗' if face.dropped else ''}{values}{marks}"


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
        case Reason.OPTION:
            return f"Не понимаю {quote} после кубиков. Подпись отделите пробелом.", "4д6kh3 сила"
        case Reason.OPTION_TWICE:
            return f"{quote} — второе правило того же рода. Оставьте одно.", "4д6r<3"
        case Reason.CRITICAL:
            return (
                f"{quote} — крит или счёт успехов? Криты я не отмечаю, а успехи считаю.",
                "д20>=19",
            )
        case Reason.GROUP:
            return f"Не понимаю {quote}: выбирать умею только из одинаковых кубиков.", "2д20kh1"
        case Reason.FUNCTION:
            return f"Не понимаю {quote}: функций и подстановок здесь нет.", "(2д6+1)/2"
        case Reason.COMPUTED:
            return f"Не понимаю {quote}: число кубиков и граней пишется числом.", "3д6"
        case Reason.FRACTION:
            return f"{quote} — дробь, а на дробь можно только умножать и делить.", "2д6*1,5"
        case Reason.SAVED:
            return f"В заготовке {quote} несколько бросков. Напишите нужный целиком.", "д20+2"
        case Reason.BRACKETS:
            return "У скобки нет пары.", "(2д6+1)*2"
        case Reason.AMBIGUOUS:
            return (
                f"{quote} — бросок или подпись? Слагаемые — через «+», их подписи — в [скобках].",
                "д8 [меч] + 2",
            )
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
            return f"Бросков за раз — от 1 до {limits.MAX_REPEATS}, считая повторы.", "6#4д6kh3"
        case Reason.DIVISOR:
            return f"На {quote} не разделить: нужно число больше нуля.", "4д6/2"
        case Reason.KEEP:
            return f"{quote}: столько кубиков не оставить и не отбросить.", "4д6kh3"
        case Reason.REROLL:
            return f"{quote}: перебросить можно до половины граней, а с ro — больше.", "4д6r1"
        case Reason.ENDLESS:
            return f"{quote}: взрываться может не больше половины граней.", "2д6!"
        case Reason.FACE:
            return f"{quote}: у кубика нет такой грани.", "4д6r1"
        case Reason.BOUNDS:
            return f"{quote}: минимум и максимум — грани кубика, от меньшей к большей.", "4д6mi2ma5"
        case Reason.FAILURES:
            return f"{quote}: провалы вычитаются из успехов, сначала задайте их.", "5д10>=8f1"
        case Reason.TARGET:
            return f"{quote} сравнивает каждый кубик. Для суммы есть сложность.", "2д6 сложность 8"
