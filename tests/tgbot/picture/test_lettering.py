import pytest

from tests.tgbot.picture.fields import FOES, NAMES
from tgbot.picture.draw import NAME_SIZE, TEXT_WIDTH
from tgbot.picture.lettering import load_font, printable, two_lines

FONT = load_font(NAME_SIZE, bold=True)


@pytest.mark.parametrize("number", [" 2", " 12", "12", " №7"])
def test_names_of_any_length_fit_and_keep_their_number(number):
    for name in map(printable, NAMES + FOES):
        for length in range(1, len(name) + 1):
            lines = two_lines(name[:length].strip() + number, FONT, TEXT_WIDTH)
            assert lines[-1].endswith(number.strip())
            assert max(map(FONT.getlength, lines)) <= TEXT_WIDTH


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Гоблин 2", ("Гоблин 2",)),
        ("Гигантский паук 12", ("Гигантский паук", "12")),
        ("Скелет-арбалетчик 3", ("Скелет-", "арбалетчик 3")),
        ("Шушпанчикодробительница", ("Шушпанчикодро-", "бительница")),
    ],
)
def test_a_name_is_wrapped_before_it_is_shortened(name, lines):
    assert two_lines(name, FONT, TEXT_WIDTH) == lines


def test_what_the_font_lacks_is_left_out():
    assert printable("🐉 Ёж\nи\u0306 Éon 龍 №2") == "Ёж й Éon №2"
    assert printable("🐉") == "?"
