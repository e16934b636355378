"""The parser against Python's own arithmetic, and against text that means nothing."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.notation import NotationError, limits, parse, roll
from rules.notation.line import _line
from tests.rules.notation.fuzz import PIECES, check
from tests.rules.notation.test_forms import Faces

seeded = settings(derandomize=True, deadline=None, max_examples=250)


@st.composite
def pools(draw):
    """Dice as typed, their sum in Python, and the faces that it takes."""
    sides = draw(st.integers(1, 20))
    faces = draw(st.lists(st.integers(1, sides), min_size=1, max_size=4))
    n = draw(st.integers(1, len(faces)))
    option, python = draw(
        st.sampled_from(
            [
                ("", f"sum({faces})"),
                (f"kh{n}", f"sum(sorted({faces})[-{n}:])"),
                (f"KL{n}", f"sum(sorted({faces})[:{n}])"),
                (f">={faces[0]}", f"sum(face >= {faces[0]} for face in {faces})"),
            ]
        )
    )
    return f"{len(faces)}{draw(st.sampled_from('dDдДкК'))}{sides}{option}", python, faces


@st.composite
def sums(draw, depth=0):
    typed, python, faces = draw(pools())
    for _ in range(draw(st.integers(0, 3 - depth))):
        sign, meaning = draw(st.sampled_from(["++", "--", "–-", "—-", "**", "×*"]))
        number = st.integers(0, 99).map(lambda n: (str(n), str(n), []))
        inner = sums(depth + 1).map(lambda s: (f"({s[0]})", f"({s[1]})", s[2]))
        term = draw(number | pools() | inner)
        space = draw(st.sampled_from(["", " "]))
        typed += f"{space}{sign}{space}{term[0]}"
        python += meaning + term[1]
        faces = faces + term[2]
    return typed, python, faces


@seeded
@given(sums(), st.sampled_from(["", "к 3 стражам", "3 стражи", "- бегу", "Хватаю  Дверь"]))
def test_a_roll_adds_up_as_python_does(expression, label):
    typed, python, faces = expression
    assume(len(typed) <= limits.MAX_EXPRESSION)
    request, dice = parse(f"{typed} {label}"), Faces(faces)
    assert roll(request, dice).throws[0].total == eval(python)
    assert (request.label, dice.left) == (label, [])


@seeded
@given(st.sampled_from(["", "2д6", "(d20"]), st.lists(st.sampled_from(PIECES)), st.text(max_size=3))
def test_any_text_is_rolled_or_refused(start, pieces, tail):
    check(start + "".join(pieces) + tail)


@seeded
@given(
    st.from_regex(r"([1-9][0-9]?)?[dдк][1-9][0-9]{0,2}([+-][0-9]{1,3})?", fullmatch=True),
    st.lists(st.sampled_from(["и", "к", "х", "дл", "раза", "плюс", "два", "помеха", "бегу"])),
)
def test_the_short_cut_for_common_rolls_agrees_with_the_parser(dice, words):
    text = " ".join([dice, *words])
    assert outcome(parse, text) == outcome(_line, text, False, None)


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except NotationError as error:
        return error.reason
