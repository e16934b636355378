"""Item lists as people type them."""

import pytest

from rules.model.items import count_of, format_items, parse_items, without
from rules.model.refusal import Why
from tests.rules.scenes import refused


@pytest.mark.parametrize(
    "text", ["меч, щит", "меч;щит", "меч\nщит", "меч\r\nщит\r\n", " меч ,, щит ;", "меч,\xa0щит"]
)
def test_separators(text):
    assert parse_items(text) == ("меч", "щит")


@pytest.mark.parametrize(
    "text",
    [
        *("факел x3", "факел х3", "факел X 3", "факел×3", "факел * 3", "факелx3", "факел (x3)"),
        *("факел 3 шт.", "факел - 3шт", "факел (3 штуки)", "3 x факел", "3х факел", "3 шт. факел"),
        "факел, факел x2",
    ],
)
def test_counts(text):
    assert parse_items(text) == ("факел",) * 3


@pytest.mark.parametrize(
    "text",
    [
        *("мех 2", "верёвка 10 м", "меч +1", "доска 2x4", "=1+1", "смайлик :)"),
        *("Коготь зари (тяжёлое, 1д8)", "Коготь [тяжёлое; 1д8]", "сумка (мел (белый), гвоздь)"),
    ],
)
def test_one_item_stays_as_typed(text):
    assert parse_items(text) == (text,)


@pytest.mark.parametrize("text", ["Настой (лечит 2) x2", "Настой x2 (лечит 2)"])
def test_a_count_on_either_side_of_tags(text):
    assert parse_items(text) == ("Настой (лечит 2)",) * 2


@pytest.mark.parametrize("text", ["", "  ", "-", "—", "Нет", "пусто"])
def test_nothing(text):
    assert parse_items(text) == ()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("меч (тяжёлое, щит", Why.OPEN_BRACKET),
        ("меч [тяжёлое, щит", Why.OPEN_BRACKET),
        ("1) меч (тяжёлое, щит", Why.OPEN_BRACKET),
        ("факел x0", Why.BAD_COUNT),
        ("факел x99999999999", Why.TOO_MANY_ITEMS),
        ("гвоздь x300, шуруп x300", Why.TOO_MANY_ITEMS),
        pytest.param("я" * 121, Why.ITEM_TOO_LONG, id="long"),
    ],
)
def test_unreadable(text, why):
    with refused(why):
        parse_items(text)


@pytest.mark.parametrize("text", ["меч, факел x3", "Настой x2 (лечит 2)", "2 x факел x3"])
def test_any_part_of_a_list_reads_back_as_it_was(text):
    items = parse_items(text)
    for end in range(len(items) + 1):
        assert parse_items(format_items(items[:end])) == items[:end]


def test_spellings_of_one_item_stack():
    items = parse_items("Паёк, меч, паек, ПАЁК, Коготь(тяжёлое;1д8), коготь (тяжелое, 1д8), коготь")
    assert format_items(items) == "Паёк x3, меч, Коготь(тяжёлое;1д8) x2, коготь"
    assert count_of(items, "паек") == 3


def test_without_takes_one_for_one():
    assert without(("паёк", "меч", "Паек"), ["паек", "щит"]) == ("паёк", "меч")


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("3 факела", ("факел",) * 3),
        ("2 пайка, 1 нож", ("паёк", "паёк", "нож")),
        ("2 зелья лечения (лечит 2)", ("зелье лечения (лечит 2)",) * 2),
        ("2 золотых кольца", ("золотое кольцо",) * 2),
        ("10 футов верёвки, 50 монет, 30 золотых", ("10 футов верёвки", "50 монет", "30 золотых")),
    ],
)
def test_a_number_before_a_thing_counts_it_but_not_before_a_measure(typed, items):
    assert parse_items(typed) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("масло 0,5 л, мел", ("масло 0,5 л", "мел")),
        ("1,5 м верёвки", ("1,5 м верёвки",)),
        ("факел x2,2 пайка", ("факел", "факел", "паёк", "паёк")),
    ],
)
def test_a_decimal_comma_parts_nothing(text, items):
    assert parse_items(text) == items
