"""What is refused rather than guessed at, and where the limits lie."""

import pytest

from rules.notation import NotationError, Reason, parse

REFUSED = {
    Reason.NO_DICE: [
        *("", " ", "атака", "дубина", "кфар", "к 3 стражам", "3 стражи", "20", "2+2", "+3", "2д"),
        *("(тихо) 2д6", "крадусь 2д6", "2 дракона", "3 раза бью", "٢d٦"),
    ],
    Reason.MALFORMED: [
        *("2д6+", "2д6 -", "2д6 + сила", "д20-ловкость", "2д6 * сила", "2д6крадусь", "2д6+1,5"),
        *("2д6+1.5", "2д6+1д", "2д6!!", "2д6+1!", "4d6kh3kl1", "4d6kq3", "2д6²", "2д6++1"),
        *("2д6+(1)(2)", "1d8[огонь]+1d6", "4dF!", "2д6 + к 3 стражам"),
    ],
    Reason.BRACKETS: ["(2д6+1", "2д6+1)", "(2д6 удар)+1", "2д6 - (1д4"],
    Reason.AMBIGUOUS: [
        *("д20 д20", "2д6 1д4", "2д6, 1к4", "2д6\n1д4", "д20 5", "д20+5 д8", "6 4д6", "2д6 (+1)"),
        *("2д6+1 к 4", "2д6+1 к3 стражам", "2д6 плюс 1", "1д8 меч + 1д6 огонь", "2д6 - к 6"),
    ],
    Reason.TIMES: ["2д6 x3", "2д6 х 3 стража"],
    Reason.TEXT_LENGTH: ["д6 " + "я" * 998],
    Reason.EXPRESSION_LENGTH: ["д10" + "+1" * 49, "9" * 900 + "д6"],
    Reason.NESTING: ["((((((д6))))))", "(" * 900],
    Reason.DICE: ["0д6", "201д6", "5000000к1000", "100д6+101д6", "20#11д6"],
    Reason.SIDES: ["д0", "д10001"],
    Reason.NUMBER: ["д6+1000001"],
    Reason.REPEATS: ["0#д6", "21#д6"],
    Reason.DIVISOR: ["д6/0", "6/д6", "д6/(1-1)"],
    Reason.KEEP: ["2д6kh3", "2д6kh0", "2д6dl2", "2д6д6"],
    Reason.REROLL: ["д6r7", "д6r<5", "д6ro<=6", "д1r1"],
    Reason.ENDLESS: ["д1!", "д2r1!", "д2!r1"],
    Reason.TARGET: ["2д6>=10", "2д6 > 7", "2д6+1>=10", "д6<1", "2д6 = 7"],
}


@pytest.mark.parametrize(
    ("text", "reason"), [(text, reason) for reason, texts in REFUSED.items() for text in texts]
)
def test_refusal(text, reason):
    with pytest.raises(NotationError) as refusal:
        parse(text)
    assert refusal.value.reason is reason


@pytest.mark.parametrize(
    "text",
    [
        *("д6 " + "я" * 997, "д6" + "+1" * 49, "(((((д6)))))", "200д6", "20#10д6", "д10000"),
        *("д6+1000000", "2д6kh2", "д6r<4", "д6ro<6", "д2!"),
    ],
)
def test_the_limits_themselves_are_allowed(text):
    assert parse(text).expression
