"""/export, and the workbook coming back."""

import asyncio
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.copies import Original
from tests.tgbot.sheets.stage import ANYA, CHAT, GM
from tests.tgbot.sheets.workbooks import changed, typed
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.upload import receive_workbook, wants_upload
from tgbot.transports.deferred import render


@pytest.fixture(scope="session")
def one_export(gathered):
    stage = gathered.copy()
    stage.say(ANYA, "/export")
    data = render(stage.sent[0], stage.door.ruleset).file
    return Original(stage, stage.door), data


@pytest.fixture
def stage(one_export):
    return one_export[0].copy()


@pytest.fixture
def exported(one_export):
    return one_export[1]


def send(stage, data, sender=GM, update_id=None):
    asyncio.run(receive_workbook(stage.door, Incoming(CHAT, sender, update_id=update_id), data))
    return stage.heard()


def with_row(data, name):
    return changed(data, lambda book: book["Персонажи"].append([name, 7]))


def test_edits_merge_with_the_play_since_the_export(stage, exported):
    stage.say(ANYA, "/coins -3")
    stage.say(GM, "/hp Мира -4")
    assert "монеты 7 → 12" in send(stage, typed(exported, "Торин", "Монеты", 15))
    assert stage.hero("Мира").health == 16


def test_sending_it_again_changes_nothing_even_if_it_was_saved_anew(stage, exported):
    edited = with_row(typed(exported, "Торин", "Рюкзак", "мел"), "Глеб")
    send(stage, edited)
    stage.say(GM, "/set Глеб имя Глебушка")
    stage.say(ANYA, "/drop мел")
    before = stage.game
    assert "уже принял" in send(stage, edited)
    assert "нет новых правок" in send(stage, changed(edited, lambda book: book.create_sheet("Моё")))
    assert stage.game == before


def test_a_file_edited_further_brings_only_what_is_new(stage, exported):
    first = with_row(typed(exported, "Торин", "Монеты", 15), "Глеб")
    for data in (first, typed(typed(first, "Торин", "Монеты", 16), "Глеб", "Здоровье", 5), first):
        send(stage, data)
    assert (stage.hero().coins, stage.hero("Глеб").health) == (16, 5)


def test_a_second_copy_of_one_export_takes_nothing_back(stage, exported):
    send(stage, typed(typed(exported, "Торин", "Монеты", 15), "Торин", "Рюкзак", "мел"))
    send(stage, typed(typed(exported, "Мира", "Монеты", 1), "Торин", "Рюкзак", "нож"))
    send(stage, exported)
    assert (stage.hero().coins, stage.hero("Мира").coins) == (15, 1)
    assert stage.hero().backpack == ("мел", "нож")


def test_a_character_undone_since_the_export_stays_gone(stage):
    stage.say(ANYA, "/new Глеб 2 1 0")
    stage.say(ANYA, "/export")
    data = render(stage.sent[0], stage.door.ruleset).file
    stage.say(GM, "/undo")
    send(stage, data)
    assert [hero.name for hero in stage.game.characters] == ["Торин", "Мира"]


def test_a_file_without_our_stamp_only_adds(stage, exported):
    stranger = changed(exported, lambda book: book.remove(book["Привал (служебная)"]))
    heard = send(stage, with_row(typed(stranger, "Торин", "Монеты", 99), "Глеб"))
    assert "не с чем его сравнить" in heard
    assert (stage.hero().coins, stage.hero("Глеб").health) == (10, 7)


@pytest.mark.parametrize(
    ("day", "number_format", "health"),
    [
        pytest.param(date(2027, 6, 3), "dd/mmm", 3, id="3/6 in a Russian Excel"),
        pytest.param(date(2027, 3, 6), "d-mmm", 3, id="3/6 in an American one"),
        pytest.param(date(2027, 6, 3), 'd"/"m', 3, id="3/6 in Google"),
        pytest.param(date(1930, 5, 1), "mmm-yy", 5, id="5/30"),
        pytest.param(date(2027, 4, 3), "d.m", 20, id="3.4 is a fraction"),
        pytest.param(date(2027, 6, 3), "dd.mm.yyyy", 20, id="a whole date is no number"),
        pytest.param(7, "d-mmm", 7, id="7 typed where a date once was"),
    ],
)
def test_health_that_became_a_date(stage, exported, day, number_format, health):
    send(stage, typed(exported, "Торин", "Здоровье", day, number_format))
    assert stage.hero().health == health


def padded(data):
    with ZipFile(file := BytesIO(data), "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/padding", bytes(11 * 2**20))
    return file.getvalue()


def without_our_tabs(book):
    book.remove(book["Персонажи"])
    book.remove(book["Справочник"])
    book.remove(book["Общак"])
    book["Бестиарий"].delete_rows(1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: None, "больше 2 МБ"),
        (padded, "10 МБ без сжатия"),
        (lambda data: b"%PDF-1.7\n\0\x98", "не книга .xlsx"),
        (lambda data: data[: len(data) // 2], "повреждена"),
        (lambda data: changed(data, without_our_tabs), "нет вкладки"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(stage, exported, spoil, cause):
    assert cause in send(stage, spoil(typed(exported, "Торин", "Монеты", 15)))
    assert stage.hero().coins == 10


def test_hidden_numbers_stay_out_of_the_chat(stage, exported):
    stage.say(GM, "/settings скрывать да")
    edited = typed(exported, "Гоблин", "Здоровье", 77, tab="Бестиарий")
    heard = send(stage, typed(edited, "Гоблин", "Атака", 88, tab="Бестиарий"))
    aloud = "".join(sent.text for sent in stage.sent if sent.chat_id == CHAT)
    assert ("Гоблин" in aloud, "77" in aloud, "88" in aloud) == (True, False, False)
    assert "атака «88»" in heard


def test_only_a_gm_may_send_it_and_an_update_counts_once(stage, exported):
    assert "только мастер" in send(stage, typed(exported, "Торин", "Монеты", 15), ANYA, update_id=7)
    assert send(stage, typed(exported, "Торин", "Монеты", 15), update_id=7) == ""
    assert stage.hero().coins == 10


@pytest.mark.parametrize(
    ("sender", "filename", "as_reply", "wanted"),
    [
        (GM, "Партия (1).XLSX", False, True),
        (GM, "партия.ods", True, True),
        (GM, "партия.csv", False, True),
        (GM, "карта.pdf", False, False),
        (ANYA, "prival-2027-01-11-1200.xlsx", False, True),
        (ANYA, "зарплата.xlsx", False, False),
        (ANYA, "портрет.png", True, False),
    ],
)
def test_other_files_in_the_chat_are_not_ours(stage, sender, filename, as_reply, wanted):
    incoming = Incoming(CHAT, sender, replies_to_bot=as_reply)
    assert wants_upload(stage.door, incoming, filename) == wanted


def test_a_file_sent_in_private_by_a_groups_gm_is_taken_and_its_open_part_told(stage, exported):
    private = Incoming(GM.id, GM, "/start", private=True)
    Dispatcher(stage.door).handle(private)
    stage.heard()
    assert wants_upload(stage.door, private, "партия.xlsx")
    asyncio.run(receive_workbook(stage.door, private, typed(exported, "Торин", "Монеты", 15)))
    assert stage.heard().count("монеты 10 → 15") == 2
    assert {sent.chat_id for sent in stage.sent} == {GM.id, CHAT}


def test_a_name_on_two_lines_is_one_line_in_a_warning(stage, exported):
    data = changed(exported, lambda book: book["Персонажи"].append(["Эль\nЛесной", "много"]))
    assert "⚠️ Эль Лесной, здоровье «много»" in send(stage, data)
