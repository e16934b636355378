"""Lists of things as people type them."""

import pytest

from rules.model import gear, house
from rules.model.campaign import Campaign
from rules.model.character import Place
from rules.model.items import format_items
from rules.model.refusal import Why
from rules.things import lists
from rules.things.doubts import Doubted
from tests.rules.scenes import RULES, refused


def read(text):
    return lists.read(text, RULES).checked()


@pytest.mark.parametrize(
    "text",
    [
        *("меч, щит", "меч;щит", "меч\nщит", "меч\r\nщит\r\n", " меч ,, щит ;", "меч,\xa0щит"),
        *("меч и щит", "меч + щит", "меч / щит", "1. меч\n2) щит", "- меч\n• щит", "меч, —, щит"),
    ],
)
def test_separators(text):
    assert (read(text).items, read(text).doubts) == (("меч", "щит"), ())


@pytest.mark.parametrize(
    "text",
    [
        *("факел x3", "факел х3", "факел X 3", "факел×3", "факел * 3", "факелx3", "факел (x3)"),
        *("факел 3 шт.", "факел - 3шт", "факел (3 штуки)", "3 x факел", "3х факел", "3 шт. факел"),
        *("3 факела", "три факела", "факел 3", "факел - 3", "факел — 3", "факелы: 3", "факел (3)"),
        *("3факела", "факела три", "факел [3]", "факел 3х", "факелов x3", "факел, факел x2"),
        *("факел (три)", "факел три штуки", "3 факела.", "факел (кол-во: 3)"),
    ],
)
def test_counts(text):
    assert (read(text).items, read(text).doubts) == (("факел",) * 3, ())


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Болты (20 штук, мелочь)", "Болт (мелочь) x20"),
        ("стрелы 20 (мелочь)", "стрела (мелочь) x20"),
        ("стрелы (20, мелочь)", "стрела (мелочь) x20"),
        ("стрелы x20", "стрелы x20"),
        ("стрелы для лука: 20", "стрела для лука x20"),
        ("зелье лечения (3)", "зелье лечения x3"),
        ("два пайка, пайки: 3, 1 нож", "паёк x5, нож"),
        ("кинжал 2, ножи (3)", "кинжал x2, нож x3"),
        ("2 зелья лечения (лечит 2)", "зелье лечения (лечит 2) x2"),
        ("Настой x2 (лечит 2), Настой (лечит 2) x2", "Настой (лечит 2) x4"),
        ("2 золотых кольца", "золотое кольцо x2"),
        ("верёвку, святую воду", "верёвка, святая вода"),
        ("лук и 20 стрел", "лук, стрела x20"),
        ("2 факела и крюк", "факел x2, крюк"),
        ("ржавый меч и круглый щит", "ржавый меч, круглый щит"),
        ("2 x факел x3", "факел x6"),
        ("факел x2,2 пайка", "факел x2, паёк x2"),
        (
            "Паёк, паек, Коготь(тяжёлое;1д8), коготь (тяжелое, 1д8)",
            "Паёк x2, Коготь(тяжёлое;1д8) x2",
        ),
    ],
)
def test_what_is_written_back(text, written):
    assert (format_items(read(text).items), read(text).doubts) == (written, ())
    assert format_items(read(written).items) == written


@pytest.mark.parametrize(
    "text",
    [
        *("верёвка 15 м", "кожаный пояс", "Ключ от комнаты 12", "10 футов верёвки", "пояс"),
        *("масло 0,5 л", "1,5 м верёвки", "10-футовый шест", "Верёвка (10 м)", "Ключ №7"),
        *("большой рюкзак", "протез руки", "пара сапог", "Дракона коготь", "смайлик :)"),
        *("Коготь зари (тяжёлое, 1д8)", "Коготь [тяжёлое; 1д8]", "сумка (мел (белый), гвоздь)"),
        *("Жезл (лечит 2, на себя, 3 заряда, осталось 1)", "Амулет (от бабушки)", "меч в ножнах"),
    ],
)
def test_one_thing_of_that_name(text):
    assert read(text) == lists.Listed((lists.ListEntry(text, text, 1),))


@pytest.mark.parametrize(
    ("text", "words", "why"),
    [
        ("лук (20)", "20", Doubted.NUMBER),
        ("лук 20", "20", Doubted.NUMBER),
        ("кольчуга 7", "7", Doubted.NUMBER),
        ("Коготь (тяжёлое, 3)", "3", Doubted.NUMBER),
        ("амулет за 5", "5", Doubted.NUMBER),
        ("вино 1812", "1812", Doubted.NUMBER),
        ("доска 2x4", "2x4", Doubted.NUMBER),
        ("1д6 стрел", "1д6", Doubted.NUMBER),
        ("меч +1", "+1", Doubted.BONUS),
        ("несколько факелов", "несколько", Doubted.AMOUNT),
        ("хлеб и соль", "хлеб и соль", Doubted.JOINED),
        ("20 серебряных", "20 серебряных", Doubted.MONEY),
        ("Клинок (броня +много)", "броня +много", Doubted.TAG),
    ],
)
def test_one_thing_with_a_doubt(text, words, why):
    assert (read(text).items, read(text).doubts) == ((text,), ((text, words, why),))


def test_of_two_counts_the_second_is_a_doubt():
    listed = read("3 факела (6)")
    assert (listed.items, listed.doubts[0].words[0]) == (("факел (6?)",) * 3, "6")


@pytest.mark.parametrize("item", ["лук (20)", "Коготь (тяжёлое, 3)", "зелье (2 + 1)"])
def test_a_bare_number_is_never_damage(item):
    assert not gear.traits(item, RULES).harms


@pytest.mark.parametrize(
    "text",
    [
        "50 монет",
        "50 зм",
        "50зм",
        "50 золотых",
        "монеты: 50",
        "золото 50",
        "пятьдесят золотых монет",
    ],
)
def test_coins(text):
    assert (read(text).items, read(text).coins) == ((), 50)


@pytest.mark.parametrize(
    ("text", "placed"),
    [
        ("латы (в рюкзаке)", {Place.BACKPACK: ("латы",)}),
        ("кольчуга (надета, броня +1)", {Place.WORN: ("кольчуга (броня +1)",)}),
        ("меч и щит в руки", {Place.HANDS: ("меч", "щит")}),
        ("меч руки, мел пояс", {Place.HANDS: ("меч",), Place.BELT: ("мел",)}),
        ("кольчугу и надеть", {Place.WORN: ("кольчуга",)}),
        ("нож на поясе x2", {Place.BELT: ("нож", "нож")}),
        ("Руки: меч, щит\nПояс:\nнож", {Place.HANDS: ("меч", "щит"), Place.BELT: ("нож",)}),
    ],
)
def test_places(text, placed):
    assert {place: items for place, items, _ in read(text).by_place(None)} == placed


def test_a_name_from_the_book_is_read_whole():
    game = Campaign(tag="t", definitions=("t-1|Ключ 2||5", "t-2|Щит и меч||"))
    listed = lists.read("Ключ 2, Щит и меч x2", house.in_force(game, RULES))
    assert (listed.items, listed.doubts) == (("Ключ 2", "Щит и меч", "Щит и меч"), ())


@pytest.mark.parametrize("text", ["", "  ", "-", "—", "Нет", "пусто"])
def test_nothing(text):
    assert read(text) == lists.Listed()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("меч (тяжёлое, щит", Why.OPEN_BRACKET),
        ("1) меч [тяжёлое, щит", Why.OPEN_BRACKET),
        ("факел x0", Why.BAD_COUNT),
        ("факел x99999999999", Why.TOO_MANY_ITEMS),
        ("гвоздь x500", Why.TOO_MANY_ITEMS),
        pytest.param("я" * 121, Why.ITEM_TOO_LONG, id="long"),
    ],
)
def test_an_unread_entry_is_named_and_the_others_are_read(text, why):
    listed = lists.read(f"мел, {text}", RULES)
    assert listed.items == ("мел",)
    assert text.endswith(listed.unread[0].typed)
    with refused(why):
        listed.checked()


def test_the_parts_of_merged_cells_are_sorted_out():
    parts = read("2 факела, латы (надеты), 50 монет, мел в рюкзаке").parts(Place.BACKPACK)
    assert parts == ("факел", "факел", "латы надето", "50 монет", "мел")
    assert lists.sort_out({Place.BACKPACK: parts}, RULES) == (
        {Place.BACKPACK: ("факел", "факел", "мел"), Place.WORN: ("латы",)},
        50,
    )
