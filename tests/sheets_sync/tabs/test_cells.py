import pytest

from sheets_sync.google.links import spreadsheet_id
from sheets_sync.tabs.cells import Unreadable, as_read, read_cell, read_text, same, show
from sheets_sync.tabs.columns import header_key
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Cell
from tests.sheets_sync.merge.desk import RULESET


def column(header):
    return CHARACTERS.by_header[header_key(header)]


@pytest.mark.parametrize(
    ("header", "text", "value"),
    [
        ("Монеты", " 15 ", 15),
        ("Монеты", "1\xa0200", 1200),
        ("Монеты", "15,00", 15),
        ("Сила", "+2", 2),
        ("Сила", "−1", -1),
        ("Сила", "– 1", -1),
        ("Здоровье", "3/6", 3),
        ("Здоровье", "12 из 30", 12),
        ("Скорость", "", None),
        ("Скорость", "—", None),
        ("Ужин", "ДА", True),
        ("Ужин", "ЛОЖЬ", False),
        (" МАКС здоровье: ", "7", 7),
        ("приемы", " Подсечка ", "Подсечка"),
        ("Имя", "  Торин \n Дубощит", "Торин Дубощит"),
        (
            "Рюкзак",
            "мел;\nнож (лёгкое, 1д4), факел x2,",
            ("мел", "нож (лёгкое, 1д4)", *["факел"] * 2),
        ),
    ],
)
def test_text_reads_as_people_mean_it(header, text, value):
    assert read_text(column(header), text, RULESET) == value


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        ("Монеты", Cell("много"), "целое число"),
        ("Монеты", Cell(), "целое число"),
        ("Монеты", Cell(True), "целое число"),
        ("Монеты", Cell(1.5), "без дроби"),
        ("Монеты", Cell("1.234"), "без дроби"),
        ("Монеты", Cell("3/6"), "целое число"),
        ("Монеты", Cell(46541, date="3/6", date_format="d/m"), "дату"),
        ("Здоровье", Cell(46480, date="3.4", date_format="d.m"), "дату"),
        ("Здоровье", Cell("#DIV/0!", "=1/0", broken=True), "формуле"),
        ("Ужин", Cell("может быть"), "«да» или «нет»"),
        ("Рюкзак", Cell("меч (тяжёлое, щит"), "скобка"),
    ],
)
def test_what_is_unreadable_names_its_cause(header, cell, cause):
    with pytest.raises(Unreadable, match=cause):
        read_cell(column(header), cell, RULESET)


@pytest.mark.parametrize(
    ("header", "cell", "value"),
    [
        ("Здоровье", Cell(46541, date="3/6", date_format="d/m"), 3),
        ("Здоровье", Cell(5, date_format="d/m"), 5),
        ("Монеты", Cell(0.1 * 3 * 10, "=0,1*3*10"), 3),
        ("Заметки", Cell("#ERROR!", "=+2 к силе", broken=True), "+2 к силе"),
        ("Заметки", Cell(0), "0"),
    ],
)
def test_what_a_spreadsheet_made_of_the_typing_is_undone(header, cell, value):
    assert read_cell(column(header), cell, RULESET) == value


def test_item_lists_are_equal_in_any_order_and_spelling():
    assert same(("Верёвка", "мел"), ("мел", "веревка"))
    assert not same(("мел", "мел"), ("мел",))


def test_text_that_no_workbook_can_hold_is_stable_once_written():
    assert show("a\x07b") == as_read(column("Заметки"), "a\x07b", RULESET) == "ab"


KEY = "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms"


@pytest.mark.parametrize(
    ("link", "found"),
    [
        (f"https://docs.google.com/spreadsheets/d/{KEY}/edit?usp=sharing", KEY),
        (f"вот: <docs.google.com/spreadsheets/u/1/d/{KEY}>", KEY),
        (f"https://drive.google.com/file/d/{KEY}/view", KEY),
        (f" {KEY} ", KEY),
        (f"https://docs.google.com/document/d/{KEY}/edit", None),
        (f"https://docs.google.com/spreadsheets/d/e/2PACX-{KEY}/pubhtml", None),
        ("моя таблица", None),
    ],
)
def test_links(link, found):
    assert spreadsheet_id(link) == found
