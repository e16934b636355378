"""Every word of a line is obeyed, refused or named."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.notation import NotationError, Reason, parse, parse_loosely, roll
from rules.notation.expression import Caveat, Condition, Notice
from tests.rules.notation.fuzz import SeededDice
from tests.rules.notation.test_forms import Faces
from tgbot.views.notation import describe_roll

SAVED = {"урон": "2д6+4", "меч": "д8+1 рубящий", "куб": "3д6", "серия": "д20 атака, 2#д6 яд"}
ROLLS = ["2д6", "д20 + 5", "4d6kh3", "( д8 + 1 ) * 2", "д20 [база] + 4", "меч", "д20 , 2д4"]
STORY = ["крадусь", "к двери", "тихо,", "по орку", "(в темноте)", "«эй, +1!»", "run", "🐉"]
WEIGHTY = [
    *("+2", "-1", "− 3", "+ 4", "(+2)", "[+2]", "плюс 2", "минус два", "бонус 3", "штраф 1"),
    *("1д6", "d4", "2к8", "+1д4", "д%", "4дФ", "x2", "×2", "*3", "/2", "х1,5", "пополам"),
    *("3 раза", "дважды", "сложность 15", "СЛ 15", "против 15", "DC15", "vs 12", ">=4", "15+"),
    *("сложность высокая", "с преимуществом", "преим", "ПОМЕХА", "adv", "dis", "kh1", "kl", "t4"),
    *("r1", "ro<3", "e6", "mi2", "f1", "cs>3", "!!", "переброс единиц", "лучшие 2", "s"),
]


def meaning(text):
    """All that a line asks for and all that is said of it, without its labels."""
    try:
        request = parse_loosely(text, SAVED)
    except NotationError as error:
        return error.reason
    result = roll(request, SeededDice(0))
    return result.throws, [(part.difficulty, part.notices) for part in request.parts], [
        describe_roll(roll(request._replace(parts=(part._replace(label=""),)), SeededDice(0)))
        .replace(" [+2]", "")
        for part in request.parts
    ]  # fmt: skip


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(ROLLS), st.lists(st.sampled_from(STORY), max_size=3), st.data())
def test_a_weighty_word_anywhere_changes_the_outcome_or_is_answered(dice, story, data):
    words = [*dice.split(), *story]
    before = meaning(" ".join(words))
    assert not isinstance(before, Reason)
    place = data.draw(st.integers(0, len(words)))
    for word in WEIGHTY:
        text = " ".join([*words[:place], word, *words[place:]])
        assert meaning(text) != before, text


@pytest.mark.parametrize("word", WEIGHTY)
def test_a_weighty_word_in_quotation_marks_is_story(word):
    assert meaning(f"2д6 «{word}» бегу") == meaning("2д6")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("д20 атака +5", ["+5"]),
        ("д20 сила–2", ["–2"]),
        ("д20 (урон 1д8+1д6)", ["1д8+1д6"]),
        ("д20 атака, урон 1д8+сила", ["1д8+сила"]),
        ("2д6 3 раза бью", ["3 раза"]),
        ("д20 5 атака", ["5"]),
        ("д20 2 к 3 стражам", ["2"]),
        ("4d6 s kh2", ["s", "kh2"]),
        ("д20 против 3 стражей", ["против 3"]),
        ("д20 СЛ 10 или СЛ 15", ["СЛ 15"]),
        ("2д20 -H", ["-H"]),
        ("2д20 L прыжок", ["L"]),
        ("д20 атака +сила", ["+сила"]),
        ("д20 атака + уровень", ["+ уровень"]),
        ("д20 лезу ^2 ~best", ["^2", "~best"]),
        ("д20 бью best2of3", ["best2of3"]),
        ("д20 adv dis", ["adv", "dis"]),
        ("д20 двойное преимущество", ["двойное преимущество"]),
        ("4d6kh3 с преимуществом", ["с преимуществом"]),
        ("д20 «кавычка не закрыта +1", ["+1"]),
    ],
)
def test_what_is_not_counted_is_named_as_typed(text, named):
    (part,) = parse(text).parts
    assert part.expression == parse(text.split()[0]).parts[0].expression
    assert part.notices == tuple(Notice(Caveat.UNCOUNTED, each) for each in named)


@pytest.mark.parametrize(
    ("text", "caveat"), [("3d6!>5", Caveat.EXPLOSION), ("4d6 r2", Caveat.REROLL)]
)
def test_a_form_that_another_roller_reads_otherwise_is_pointed_out(text, caveat):
    assert [notice.caveat for notice in parse(text).parts[0].notices] == [caveat]


@pytest.mark.parametrize(
    "words",
    ["сложность 15", "со сложностью: 15", "СЛ15", "против 15", "против КД 15", "vs AC 15 меч"],
)
def test_a_difficulty_is_obeyed(words):
    (part,) = parse(f"д20+1 {words}").parts
    assert (part.difficulty, part.notices, part.label) == (Condition("≥", 15), (), words)


@pytest.mark.parametrize(
    ("text", "faces", "totals", "labels"),
    [
        ("д20+5 атака, 1д6 урон", [10, 3], [15, 3], ["атака", "урон"]),
        ("атака д20+5; урон 1д6", [10, 3], [15, 3], ["атака", "урон"]),
        ("д20+5,1д6", [10, 3], [15, 3], ["", ""]),
        ("д20 и д6*1,5 | д4\nд8", [10, 3, 2, 1], [10, 4, 2, 1], ["", "", "", ""]),
        ("д20 бью, кричу, д6 adv", [10, 3, 5], [10, 5], ["бью, кричу", "adv"]),
        ("с помехой д20 лезу", [10, 3], [3], ["с помехой лезу"]),
        ("урон*2", [3, 4], [22], ["урон"]),
        ("2*Урон по орку", [3, 4], [22], ["Урон по орку"]),
        ("меч+2", [3], [6], ["меч рубящий"]),
        ("д20-урон", [20, 3, 4], [9], ["урон"]),
        ("д20 - урон", [20], [20], ["- урон"]),
        ("урон+урон adv", [1, 2, 3, 4, 5], [22], ["урон adv"]),
        ("2#меч", [3, 4], [4, 5], ["меч рубящий"]),
        ("куб kh1", [1, 5, 2], [5], ["куб"]),
        ("меч, урон", [3, 1, 2], [4, 7], ["меч рубящий", "урон"]),
        ("серия adv", [3, 9, 1, 2], [9, 1, 2], ["серия атака adv", "яд"]),
    ],
)
def test_several_and_saved_rolls(text, faces, totals, labels):
    request, dice = parse_loosely(text, SAVED), Faces(faces)
    assert [throw.total for throw in roll(request, dice).throws] == totals
    assert ([part.label for part in request.parts], dice.left) == (labels, [])


@pytest.mark.parametrize("text", ["серия+1", "(серия+1)", "д6+серия"])
def test_several_saved_rolls_take_no_arithmetic(text):
    with pytest.raises(NotationError) as refusal:
        parse_loosely(text, SAVED)
    assert (refusal.value.reason, refusal.value.fragment) == (Reason.SAVED, "серия")


@pytest.mark.parametrize(
    "words",
    ["по гоблину 2", "2-й удар, из-за угла!", "*шёпотом* ну же :)", "прыжок на 10м", "I try 🐉 <3"],
)
def test_prose_passes_without_a_word(words):
    assert parse(f"д20 {words}").parts[0].notices == ()
