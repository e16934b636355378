import re
from pathlib import Path

import pytest

from rules.notation import NotationError, Reason, limits, parse, parse_loosely, roll
from tests.rules.notation.test_forms import Faces
from tgbot.views.notation import describe_error, describe_roll

GUIDE = Path(__file__).parents[3] / "docs" / "ru" / "reference" / "dice.md"


@pytest.mark.parametrize(
    ("text", "faces", "answer"),
    [
        ("2к6+1 крадусь", [3, 4], "2д6 + 1: [3, 4] + 1 = 8"),
        ("(d4-5)*2", [3], "(д4 − 5) × 2: ([3] − 5) × 2 = -4"),
        ("4d6k3", [5, 1, 4, 3], "4д6kh3: [5, ✗1, 4, 3] = 12"),
        ("2d6!r1", [1, 6, 2, 3], "2д6r1!: [1→6!, 2, 3] = 11"),
        ("3d10>=8", [8, 2, 9], "3д10≥8: [8✓, 2, 9✓] = 2"),
        ("4dF", [1, 2, 3, 3], "4дF: [−, 0, +, +] = 1"),
        ("2#d6+1", [2, 5], "д6 + 1:\n1) [2] + 1 = 3\n2) [5] + 1 = 6"),
        ("д20 [база] + 4 [сила]", [9], "д20 [база] + 4 [сила]: [9] + 4 = 13"),
        ("д20+5 атака, 1д6 урон", [9, 3], "атака — д20 + 5: [9] + 5 = 14\nурон — д6: [3] = 3"),
        ("д20 dis", [9, 3], "2д20kl1: [✗9, 3] = 3"),
        ("д6*1.5", [3], "д6 × 1,5: [3] × 1,5 = 4"),
        ("2d6!!mi2", [6, 2, 1], "2д6!!mi2: [6!+2, 1→2] = 10"),
        ("3d10 t8 f1", [8, 1, 9], "3д10≥8f≤1: [8✓, 1↓, 9✓] = 1"),
        ("д20 СЛ 15", [15], "д20: [15] = 15 — Успех (нужно 15 или больше)"),
        ("д20+1>15", [14], "д20 + 1: [14] + 1 = 15 — Провал (нужно больше 15)"),
        ("д20 атака +5 x2", [9], "д20: [9] = 9\n⚠️ Не учтено в броске: «+5», «x2»."),
    ],
)
def test_a_roll_shows_its_arithmetic(text, faces, answer):
    assert describe_roll(roll(parse(text), Faces(faces))) == answer


def test_a_huge_roll_is_cut_but_keeps_every_total():
    answer = describe_roll(roll(parse("20#10д10000!"), Faces([10000, 10000, 9999] * 200)))
    assert answer.count("… = 299990") == 20
    assert len(answer) < 2000


def test_long_saved_rolls_in_one_line_still_fit_a_message():
    request = parse_loosely(",".join("у" * 20), {"у": f"д6{'+1' * 49} {'я' * 800}"})
    answer = describe_roll(roll(request, Faces([1] * 20)))
    assert answer.count("= 50") == 20
    assert len(answer) < 4000


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_is_one_line_with_an_example_that_works(reason):
    answer = describe_error(NotationError(reason, "очень\nдлинно " * 50))
    assert "\n" not in answer
    assert len(answer) < 140
    assert parse(answer.partition("/r ")[2]).parts


def test_the_guide_has_working_examples_and_true_limits():
    guide = GUIDE.read_text(encoding="utf-8")
    examples = re.findall(r"`/r ([^`]+)`", guide)
    assert len(examples) > 20
    assert all(parse(example).parts for example in examples)
    stated = re.findall(r"\| ([\d ]+) \|$", guide.partition("## Пределы")[2], re.MULTILINE)
    assert [int(number.replace(" ", "")) for number in stated] == [
        *(limits.MAX_DICE, limits.MAX_SIDES, limits.MAX_REPEATS, limits.MAX_NUMBER),
        *(limits.MAX_NESTING, limits.MAX_EXPRESSION, limits.MAX_TEXT, limits.MAX_CHAIN),
    ]
