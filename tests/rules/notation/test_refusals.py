"""What is refused rather than guessed at, and where the limits lie."""

import pytest

from rules.notation import NotationError, Reason, parse

REFUSED = {
    Reason.NO_DICE: [
        *("", " ", "атака", "дубина", "кфар", "к 3 стражам", "3 стражи", "20", "2+2", "+3", "2д"),
        *("(тихо) 2д6", "крадусь 2д6", "2 дракона", "3 раза бью", "٢d٦"),
    ],
    Reason.MALFORMED: [
        *("2д6+", "2д6 -", "2д6 + сила", "д20-ловкость", "2д6 * сила"),
        *("2д6+1д", "2д6+1!", "(2д6 удар)+1", "2д6+(1)(2)", "2д6 + к 3 стражам"),
    ],
    Reason.BRACKETS: ["(2д6+1", "2д6+1)", "2д6 - (1д4"],
    Reason.AMBIGUOUS: [
        *("д20 д20", "2д6 1д4", "д20 5", "д20+5 д8", "2д6 (+1)"),
        *("2д6+1 к 4", "2д6+1 к3 стражам", "2д6 плюс 1", "1д8 меч + 1д6 огонь", "2д6 - к 6"),
    ],
    Reason.TIMES: ["2д6 x3", "2д6 х 3 стража"],
    Reason.TEXT_LENGTH: ["д6 " + "я" * 998],
    Reason.EXPRESSION_LENGTH: ["д10" + "+1" * 49, "9" * 900 + "д6"],
    Reason.NESTING: ["((((((д6))))))", "(" * 900],
    Reason.DICE: [
        "0д6",
        "201д6",
        "5000000к1000",
        "100д6+101д6",
        "20#11д6",
        "150д6, 51д6",
        "200д6 adv",
    ],
    Reason.SIDES: ["д0", "д10001"],
    Reason.NUMBER: ["д6+1000001"],
    Reason.REPEATS: ["0#д6", "21#д6", "11#д6, 10#д6", "д6;" * 21],
    Reason.DIVISOR: ["д6/0", "6/д6", "д6/(1-1)"],
    Reason.KEEP: ["2д6kh3", "2д6kh0", "2д6dl2", "2д6д6"],
    Reason.REROLL: ["д6r<5", "д6ro<=6", "д1r1"],
    Reason.ENDLESS: ["д1!", "д2r1!", "д2!r1", "д6e>2"],
    Reason.TARGET: ["2д6>=10", "2д6 > 7", "д6<1", "2д6 = 7"],
}


@pytest.mark.parametrize(
    ("text", "reason"), [(text, reason) for reason, texts in REFUSED.items() for text in texts]
)
def test_refusal(text, reason):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert refusal.value.reason is reason


@pytest.mark.parametrize(
    ("text", "reason", "part"),
    [
        ("4d6ra6 + 2 удар", Reason.OPTION, "ra6"),
        ("3d6!p", Reason.OPTION, "!p"),
        ("4d6k>3", Reason.OPTION, "k>3"),
        ("4d6sd", Reason.OPTION, "sd"),
        ("4dFkh2", Reason.OPTION, "kh2"),
        ("2д6крадусь тихо", Reason.OPTION, "крадусь"),
        ("4d6r1r2", Reason.OPTION_TWICE, "r2"),
        ("1d20cs>19+5", Reason.CRITICAL, "cs>19"),
        ("{1d20,1d12}kh1", Reason.GROUP, "{1d20,1d12}"),
        ("(1d20, 1d12)kh1", Reason.GROUP, "(1d20, 1d12)"),
        ("floor(1d6/2)", Reason.FUNCTION, "floor"),
        ("1d20 + @abilities.str.mod", Reason.FUNCTION, "@abilities.str.mod"),
        ("(1d4)d6", Reason.COMPUTED, "(1d4)d6"),
        ("2d(1+3)", Reason.COMPUTED, "2d(1+3)"),
        ("2д6+1,5 удар", Reason.FRACTION, "1,5"),
        ("1d20%2 чёт", Reason.MALFORMED, "%2"),
        ("2d6**2", Reason.MALFORMED, "**2"),
        ("2д6 + сила и удача", Reason.MALFORMED, "+ сила"),
        ("д6r7", Reason.FACE, "r7"),
        ("д6e7", Reason.FACE, "e7"),
        ("д6mi5ma2", Reason.BOUNDS, "ma2"),
        ("д6mi0", Reason.BOUNDS, "mi0"),
        ("5d10f1", Reason.FAILURES, "f1"),
        ("д20, 2д6kh3", Reason.KEEP, "kh3"),
    ],
)
def test_a_refusal_names_the_part_and_its_cause(text, reason, part):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert (refusal.value.reason, refusal.value.fragment) == (reason, part)


@pytest.mark.parametrize(
    "text",
    [
        *("д6 " + "я" * 997, "д6" + "+1" * 49, "(((((д6)))))", "200д6", "20#10д6", "д10000"),
        *("д6+1000000", "2д6kh2", "д6r<4", "д6ro<6", "д2!"),
    ],
)
def test_the_limits_themselves_are_allowed(text):
    assert parse(text).parts
