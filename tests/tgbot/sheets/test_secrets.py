"""The shared spreadsheet holds the group's view, and the GM's own holds the rest."""

import asyncio
import re

import openpyxl
import pytest

from tests.tgbot.game.audiences.twins import SCENES, twins
from tests.tgbot.sheets.stage import ANYA, CHAT, GM, Linked
from tests.tgbot.sheets.workbooks import cell, typed
from tgbot.campaign.person import Person
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.local import sync_workbook
from tgbot.sheets.pacing import IDLE_FACTOR
from tgbot.sheets.upload import receive_workbook
from tgbot.store import chats, outbox, sheets
from tgbot.transports.deferred import render
from tgbot.transports.terminal import person

TAB, VAMPIRE = "Бестиарий", "/npc Упырь здоровье 7413 заметки староста"
NUMBERS = "7413|староста"


def whisper(stage, text, who=GM):
    Dispatcher(stage.door).handle(Incoming(who.id, who, text, private=True))
    return stage.heard()


def aloud(stage):
    return "\n".join(sent.text for sent in stage.sent if sent.chat_id == CHAT)


def everything(book):
    """Cells and notes, of hidden tabs too, but for the journal of what the group has seen."""
    return str([tab.rows for tab in book.tabs if tab.title != "Журнал"])


def creature(stage, name="Упырь"):
    (found,) = (each for each in stage.game.creatures if each.name == name)
    return found


@pytest.fixture
def own(live, stage):
    book = live.server.new_spreadsheet()
    whisper(stage, VAMPIRE)
    whisper(stage, f"/sheet мастер {book.url}")
    assert "Таблица мастера" in live.poll(4)
    assert not aloud(stage)
    return book


@pytest.mark.parametrize("scene", ["hidden", "skirmish"])
def test_twins_that_differ_in_secrets_fill_their_spreadsheets_alike(scene, server, google):
    assert scene in SCENES
    filled = []
    for chat in twins(scene):
        chat.heard = lambda chat=chat: outbox.drain(chat.door.db)
        with Linked(chat, server, google) as live:
            chat.terminal.play(f"Мастер: /sheet {live.book.url}")
            live.poll(4)
            filled.append([(tab.title, tab.rows) for tab in live.book.tabs])
    assert person("Боря").name in str(filled[0])
    assert filled[0] == filled[1]


def test_what_becomes_secret_leaves_whole_and_returns_when_revealed(live, stage):
    stage.say(GM, VAMPIRE)
    live.poll(2)
    tab = live.book.tab(TAB)
    tab.cell(*tab.find("Упырь", "Сила"))["note"] = "он боится чеснока"
    whisper(stage, "/set Упырь атака 3")
    heard = live.poll(3)
    assert not re.search(f"{NUMBERS}|Упырь|чеснок", everything(live.book) + aloud(stage))
    assert "чеснока" in heard
    assert (creature(stage).health, len(stage.game.creatures)) == (7413, 1)
    stage.say(GM, "/reveal Упырь")
    assert live.poll(2) == ""
    assert live.book.read("Упырь", "Атака", TAB) == 3


def test_a_secret_is_not_read_back_from_a_row_without_its_id_or_a_restored_one(live, stage):
    stage.say(GM, VAMPIRE)
    live.poll(2)
    version = [tab.clone() for tab in live.book.tabs]
    live.book.type("Упырь", "ID", "", TAB)
    whisper(stage, "/set Упырь атака 3")
    live.poll(3)
    live.book.tabs = version
    live.poll(4)
    assert not re.search(f"{NUMBERS}|Упырь", everything(live.book) + aloud(stage))
    assert [each.secret for each in stage.game.creatures] == [True]


def test_hidden_numbers_leave_and_their_blank_cells_change_nothing(live, stage):
    stage.say(GM, VAMPIRE)
    live.poll(2)
    before = stage.game
    stage.say(GM, "/settings скрывать да")
    assert live.poll(3) == ""
    assert not re.search(NUMBERS, str([tab.rows for tab in live.book.tabs]))
    assert (live.book.read("Гоблин", "Здоровье", TAB), stage.game) == (None, before)

    live.book.type("Упырь", "Монеты", 9135, TAB)
    live.book.type("Упырь", "Сила", "8642 примерно", TAB)
    assert "8642" in live.poll(3)
    assert not re.search("9135|8642", str([tab.rows for tab in live.book.tabs]) + aloud(stage))
    stage.say(GM, "/settings скрывать нет")
    live.poll(2)
    assert [live.book.read("Упырь", h, TAB) for h in ("Здоровье", "Монеты")] == [7413, 9135]


def test_a_secret_condition_typed_in_a_cell_stays_in_no_copy(live, stage):
    live.book.type("Торин", "Состояния", "Сглаз (тайно, воля -1)")
    live.poll(3)
    assert "Сглаз" in stage.hero().conditions[0]
    assert "Сглаз" not in everything(live.book) + aloud(stage)


def test_an_edit_of_a_list_keeps_the_hidden_tags_in_it(live, stage):
    whisper(stage, "/give Торину Брошь (броня -1, тайно)")
    whisper(stage, "/set Торин заклинания Шёпот (1д6, тайно)")
    live.poll(2)
    live.book.type("Торин", "Рюкзак", "Брошь, мел")
    live.book.type("Торин", "Заклинания", "Шёпот, Свет")
    live.poll(2)
    assert stage.hero().backpack == ("Брошь (броня -1, тайно)", "мел")
    assert stage.hero().spells == "Шёпот (1д6, тайно), Свет"
    assert "тайно" not in str(live.book.tab().rows[1]) + aloud(stage)


def test_the_gms_own_is_edited_in_secret(live, stage, own):
    assert [tab.title for tab in own.tabs if not tab.hidden] == [TAB, "Лист1", "Справочник"]
    own.type("Упырь", "Заметки", "боится колокола", TAB)
    own.type("Упырь", "Сила", "много", TAB)
    own.type("Гоблин", "Броня", 9, TAB)
    own.add_row({"Имя": "Вий", "Руки": "коготь (1д8, яд, непонятно что)"}, TAB)
    entries = own.tab("Справочник")
    for column, text in enumerate(("Кубок", "броня +1", 777), 0):
        entries.type(len(entries.rows) - bool(column), column, text)
    heard = live.poll(4 + IDLE_FACTOR)
    assert all(word in heard for word in ("колокола", "«много»", "Вий", "Кубок"))
    assert aloud(stage) == ""
    assert [each.secret for each in stage.game.creatures] == [True] * 3
    assert not re.search("колокола|Вий|Кубок", str([tab.rows for tab in live.book.tabs]))
    assert (live.book.read("Гоблин", "Броня", TAB), own.read("Гоблин", "Броня", TAB)) == (6, 9)
    assert live.poll(3) == ""


def test_play_does_not_wake_the_gms_own_but_a_secret_or_a_private_command_does(live, stage, own):
    stage.say(GM, "/sheet нет")
    live.poll(2)
    live.server.calls.clear()
    for _ in range(2 * IDLE_FACTOR):
        stage.say(ANYA, "/coins +1")
        live.poll()
    assert len(live.server.calls) == 2
    whisper(stage, "/set Упырь атака 3")
    live.poll()
    assert own.read("Упырь", "Атака", TAB) == 3
    live.poll()
    live.seconds += 60
    own.type("Упырь", "Атака", 4, TAB)
    for who, attack in ((ANYA, 3), (GM, 4)):
        live.runner.run(live.sync.wake(CHAT, who.id))
        live.runner.run(live.finish())
        assert creature(stage).attack == attack


def test_lost_access_to_it_is_told_in_private_and_harms_nothing_else(live, stage, own):
    own.role = None
    stage.say(ANYA, "/coins +1")
    assert live.outlast_back_off().count("нет доступа") == 1
    assert (aloud(stage), live.book.read("Торин", "Монеты")) == ("", 11)


def test_one_spreadsheet_is_never_both(live, stage, own):
    stage.say(GM, "/sheet нет")
    whisper(stage, "/sheet мастер нет")
    whisper(stage, f"/sheet мастер {live.book.url}")
    stage.say(GM, f"/sheet {own.url}")
    assert live.poll(3).count("Создайте новую") == 2
    assert sheets.links(stage.door.db) == []


def test_it_is_linked_in_private_only_and_by_a_gm(live, stage):
    url = live.server.new_spreadsheet().url
    assert "в личку" in stage.say(GM, f"/sheet мастер {url}")
    assert "только мастер" in whisper(stage, f"/sheet мастер {url}", ANYA)
    assert "Чья это" in whisper(stage, f"/sheet матсер {url}")
    assert live.poll(2) == ""


def test_it_gets_nothing_more_once_its_gm_has_left(live, stage, own):
    other = Person(id=7, name="Вика")
    Dispatcher(stage.door).handle(Incoming(CHAT, GM, "/gm", reply_to=other))
    chats.mark_left(stage.door.db, CHAT, GM.id, gone=True)
    whisper(stage, "/npc Вий здоровье 9", other)
    assert "отвязал" in live.poll(2)
    assert "Вий" not in everything(own)


@pytest.mark.parametrize("line", ["/sheet", "/sync", "/sheet мастер", "/sheet карточки", "/import"])
def test_what_is_asked_in_private_is_answered_there(live, stage, line):
    assert (whisper(stage, line), aloud(stage)) == ("Принято, отвечу здесь.", "")
    assert live.poll(3)
    assert {sent.chat_id for sent in stage.sent} == {GM.id}


def test_the_gms_export_comes_back_in_private_only(stage):
    whisper(stage, VAMPIRE)
    whisper(stage, "/export")
    data = render(stage.sent[0], stage.door.ruleset).file
    assert cell(data, "Упырь", "Заметки", TAB).value == "староста"
    edited = typed(data, "Упырь", "Атака", 3, tab=TAB)
    for chat, attack, said in ((CHAT, 0, "удалите его из чата"), (GM.id, 3, "атака")):
        incoming = Incoming(chat, GM, private=chat > 0)
        asyncio.run(receive_workbook(stage.door, incoming, edited))
        assert said in stage.heard()
        assert (creature(stage).attack, {sent.chat_id for sent in stage.sent}) == (attack, {chat})


def test_in_the_terminal_it_appears_with_the_first_secret(stage, tmp_path):
    shared, path = tmp_path / "table.xlsx", tmp_path / "gm.xlsx"

    def sync():
        sync_workbook(stage.door, stage.campaign_id, shared)
        return stage.heard()

    stage.say(GM, "/npc Лодочник здоровье 6")
    assert (sync(), path.exists()) == ("", False)
    whisper(stage, VAMPIRE)
    assert "gm.xlsx" in sync()
    path.write_bytes(typed(path.read_bytes(), "Лодочник", "Атака", 3, tab=TAB))
    assert "Лодочник" in sync()
    assert (aloud(stage), creature(stage, "Лодочник").secret) == ("", True)
    assert not re.search("Упырь|Лодочник", str(list(openpyxl.load_workbook(shared)[TAB].values)))


def test_the_groups_row_of_a_built_in_creature_never_edits_its_secret_version(live, stage):
    whisper(stage, "/npc Орк здоровье 7413")
    live.poll(2)
    live.book.type("Орк", "Здоровье", 9, TAB)
    assert "только мастер" in live.poll(3)
    assert [each.health for each in stage.game.creatures] == [7413]
    assert not re.search(NUMBERS, everything(live.book) + aloud(stage))
