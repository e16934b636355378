"""Free rolls in words: «4д6kh3: [5, ✗1, 4, 3] = 12»."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import compress, islice

from rules.notation import NotationError, Reason, Result, limits
from rules.notation.expression import (
    Brackets,
    Caveat,
    Condition,
    Explosion,
    Expression,
    Labelled,
    Negative,
    Operation,
    Pool,
    RollLine,
    TypedRoll,
)
from rules.notation.rolling import Face, Throw
from rules.russian.text import clip
from tgbot.views.words import for_each_member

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
# A cause, with «{}» for what was typed, and an example that works.
# fmt: off
_ERRORS = for_each_member({
    Reason.NO_DICE: ("Сначала кубики, потом подпись.", "2д6+1 крадусь"),
    Reason.MALFORMED: ("Не понимаю {}: в броске только кубики, числа и знаки.", "2д6+1 крадусь"),
    Reason.OPTION: ("Не понимаю {} после кубиков. Подпись отделите пробелом.", "4д6kh3 сила"),
    Reason.OPTION_TWICE: ("{} — второе правило того же рода. Оставьте одно.", "4д6r<3"),
    Reason.CRITICAL: ("{} — крит или счёт успехов? Криты я не отмечаю, а успехи считаю.",
        "д20>=19"),
    Reason.GROUP: ("Не понимаю {}: выбирать умею только из одинаковых кубиков.", "2д20kh1"),
    Reason.FUNCTION: ("Не понимаю {}: функций и подстановок здесь нет.", "(2д6+1)/2"),
    Reason.COMPUTED: ("Не понимаю {}: число кубиков и граней пишется числом.", "3д6"),
    Reason.FRACTION: ("{} — дробь, а на дробь можно только умножать и делить.", "2д6*1,5"),
    Reason.SAVED: ("В заготовке {} несколько бросков. Напишите нужный целиком.", "д20+2"),
    Reason.BRACKETS: ("У скобки нет пары.", "(2д6+1)*2"),
    Reason.AMBIGUOUS: ("{} — бросок или подпись? Слагаемые — через «+», их подписи — в [скобках].",
        "д8 [меч] + 2"),
    Reason.TIMES: ("{} — повторить или умножить? Повтор — 3#2д6, умножение — «*».", "2д6*3"),
    Reason.TEXT_LENGTH: (f"Слишком длинно: знаков с подписью — до {limits.MAX_TEXT}.",
        "2д6 крадусь"),
    Reason.EXPRESSION_LENGTH: (f"Слишком длинный бросок: знаков — до {limits.MAX_EXPRESSION}.",
        "10д6+5"),
    Reason.NESTING: (f"Скобок одна в другой — не больше {limits.MAX_NESTING}.", "(2д6+1)*2"),
    Reason.DICE: (f"Кубиков за раз — от 1 до {limits.MAX_DICE}, считая повторы.", "10д6"),
    Reason.SIDES: (f"Граней у кубика — от 1 до {limits.MAX_SIDES}.", "д100"),
    Reason.NUMBER: (f"Числа в броске — не больше {limits.MAX_NUMBER}.", "3д6*100"),
    Reason.REPEATS: (f"Бросков за раз — от 1 до {limits.MAX_REPEATS}, считая повторы.", "6#4д6kh3"),
    Reason.DIVISOR: ("На {} не разделить: нужно число больше нуля.", "4д6/2"),
    Reason.KEEP: ("{}: столько кубиков не оставить и не отбросить.", "4д6kh3"),
    Reason.REROLL: ("{}: перебросить можно до половины граней, а с ro — больше.", "4д6r1"),
    Reason.ENDLESS: ("{}: взрываться может не больше половины граней.", "2д6!"),
    Reason.FACE: ("{}: у кубика нет такой грани.", "4д6r1"),
    Reason.BOUNDS: ("{}: минимум и максимум — грани кубика, от меньшей к большей.", "4д6mi2ma5"),
    Reason.FAILURES: ("{}: провалы вычитаются из успехов, сначала задайте их.", "5д10>=8f1"),
    Reason.TARGET: ("{} сравнивает каждый кубик. Для суммы есть сложность.", "2д6 сложность 8"),
})
_CAVEATS = for_each_member({
    Caveat.UNCOUNTED: "⚠️ Не учтено в броске: {}.",
    Caveat.EXPLOSION: "⚠️ {} считает успехи. Порог взрыва пишется так: 3д6e>4.",
    Caveat.REROLL: "⚠️ {} перебрасывает только эту грань. С меньшими: 4д6ro<3.",
})
# fmt: on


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


def _throw(part: TypedRoll, throw: Throw, room: int) -> str:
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


def _warnings(parts: tuple[TypedRoll, ...]) -> Iterator[str]:
    quotes: dict[Caveat, dict[str, None]] = {}
    for part in parts:
        for caveat, fragment in part.notices:
            quotes.setdefault(caveat, {})[_quote(fragment)] = None
    for caveat, named in quotes.items():
        more = " и другое" if len(named) > _MOST_QUOTES else ""
        yield _CAVEATS[caveat].format(", ".join(islice(named, _MOST_QUOTES)) + more)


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
    return mark if explosion.condition.number == sides else mark + faces


def _face(face: Face, pool: Pool) -> str:
    if pool.fate:
        return _FATE[face.value]
    last = "!+".join(map(str, face.chain)) or face.value
    values = "→".join(map(str, (*face.earlier, last)))
    marks = "".join(compress("!✓↓", (face.exploded, face.success, face.failure)))
    return f"{'✗' if face.dropped else ''}{values}{marks}"


def describe_error(error: NotationError) -> str:
    cause, example = _ERRORS[error.reason]
    return f"{cause.format(_quote(error.fragment))} Например: /r {example}"


def _quote(fragment: str) -> str:
    text = " ".join(fragment.split())
    return f"«{text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + '…'}»"
