import pytest

from rules.russian.numerals import with_digits


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Двадцать два урона", "22 урона"),
        ("сто одиннадцать монет", "111 монет"),
        ("триста сорок пять", "345"),
        ("против трёх и двоих", "против 3 и 2"),
        ("дюжину стрел", "12 стрел"),
        ("два три", "2 3"),
        ("спас семью, стол и сороку", "спас семью, стол и сороку"),
    ],
)
def test_numbers_in_words(spoken, written):
    assert with_digits(spoken) == written
