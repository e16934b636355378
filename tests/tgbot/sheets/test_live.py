"""Passes over a linked spreadsheet, through real gspread and HTTP."""

import pytest

from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.read_only import BANNER, TITLES
from tests.tgbot.sheets.stage import ANYA, CHAT, GM
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming


def rows(live, title):
    return [row for row in live.book.tab(title).values() if any(row)]


def swap_rows(live):
    table = live.book.tab().rows
    table[1], table[2] = table[2], table[1]


def test_linking_sets_up_every_tab_and_hides_the_copies(live):
    visible = [tab.title for tab in live.book.tabs if not tab.hidden]
    assert visible == ["Персонажи", "Лист1", "Общак", "Бестиарий", "Справочник", *TITLES]
    assert [live.book.read("Торин", h) for h in ("Здоровье", "Игрок", "Ужин")] == [20, "Аня", True]
    assert live.book.read("Гоблин", "Здоровье", "Бестиарий") == 3


def test_a_pass_is_one_read_and_at_most_one_write(live, stage):
    live.server.calls.clear()
    live.poll(2)
    assert [call[1] for call in live.server.calls] == ["read", "read"]
    for line in ("/hp Торин -1", "/xp 1", "/set Гоблин здоровье 5", "/battle гоблин"):
        stage.say(GM, line)
    live.poll(2)
    assert [call[1] for call in live.server.calls[2:]] == ["read", "write", "read"]


def test_styling_is_applied_once(live, stage):
    styling = live.book.tab().styling
    assert {"addConditionalFormatRule", "addProtectedRange", "repeatCell"} <= set(styling)
    stage.say(ANYA, "/new Глеб 2 1 0")
    live.restart()
    live.poll(2)
    assert live.book.tab().styling == styling
    assert "dataValidation" in live.book.tab().cell(*live.book.tab().find("Глеб", "Ужин"))


def test_an_edit_is_announced_journalled_and_played_out(live, stage):
    live.book.type("Торин", "Опыт", "2")
    live.book.type("Мира", "Здоровье", "0")
    heard = live.poll()
    assert len(stage.sent) == 1
    assert all(part in heard for part in ("опыт 0 → 2", "уровень 2", "Мира погибает"))
    assert (live.book.read("Торин", "Уровень"), live.book.read("Мира", "Статус")) == (2, "мёртв")
    assert rows(live, "Журнал")[2][0].endswith("таблица")


def test_a_burst_of_edits_takes_two_messages(live):
    messages = []
    for coins in range(11, 16):
        live.book.type("Торин", "Монеты", coins)
        messages.append(live.poll())
    live.restart()
    assert [bool(text) for text in messages] == [True, False, False, False, False]
    assert live.poll().count("→") == 4


def test_an_edit_that_the_write_overwrote_is_recovered(live, stage):
    live.server.before_write = lambda: live.book.type("Торин", "Монеты", "15")
    stage.say(ANYA, "/coins -3")
    live.poll(3)
    assert stage.hero().coins == live.book.read("Торин", "Монеты") == 12


def test_an_edit_that_seemed_to_vanish_and_was_typed_again_counts_once(live, stage):
    live.server.before_write = lambda: live.book.type("Торин", "Монеты", "15")
    stage.say(ANYA, "/coins -3")
    live.poll()
    live.book.type("Торин", "Монеты", "15")
    live.poll(2)
    assert stage.hero().coins == live.book.read("Торин", "Монеты") == 12


def test_a_write_that_missed_is_mended_and_edits_made_meanwhile_count(live, stage):
    live.book.type("Мира", "Здоровье", "=10+10")
    live.server.before_write = lambda: swap_rows(live)
    stage.say(GM, "/hp Торин -5")
    live.poll()
    assert live.book.read("Мира", "Здоровье") == 15
    live.book.type("Мира", "Монеты", "11")
    live.poll(3)
    mira = live.book.tab().cell(*live.book.tab().find("Мира", "Здоровье"))
    assert mira["userEnteredValue"] == {"formulaValue": "=10+10"}
    assert (stage.hero("Мира").health, stage.hero("Мира").coins) == (20, 11)
    assert live.book.read("Торин", "Здоровье") == 15


def test_a_miss_that_is_moved_again_is_rewritten_and_what_was_typed_is_told(live, stage):
    live.server.before_write = lambda: swap_rows(live)
    stage.say(GM, "/hp Торин -5")
    live.poll()
    swap_rows(live)
    live.book.type("Мира", "Заметки", "найти брата")
    assert "«найти брата»" in live.poll(4)
    assert [live.book.read(name, "Здоровье") for name in ("Торин", "Мира")] == [15, 20]


def test_an_unanswered_write_counts_once_across_a_restart(live, stage):
    live.server.lose_answers = 1
    stage.say(ANYA, "/coins +5")
    live.poll()
    stage.say(ANYA, "/coins +1")
    live.restart()
    assert live.poll(2) == ""
    assert stage.hero().coins == live.book.read("Торин", "Монеты") == 16


@pytest.mark.parametrize(("switch", "value"), [("down", True), ("status", 429), ("status", 503)])
def test_an_outage_is_silent_and_everything_arrives_after_it(live, stage, switch, value):
    setattr(live.server, switch, value)
    live.book.type("Торин", "Рюкзак", "мел")
    stage.say(ANYA, "/take факел")
    assert live.outlast_back_off() == ""
    setattr(live.server, switch, None)
    live.outlast_back_off()
    assert live.book.read("Торин", "Рюкзак") == "факел, мел"


@pytest.mark.parametrize(
    ("spoil", "remedy"),
    [
        (lambda live, on: setattr(live.book, "role", None if on else "writer"), "добавьте"),
        (lambda live, on: setattr(live.book, "role", "reader" if on else "writer"), "«Редактор»"),
        (lambda live, on: setattr(live.server, "key_revoked", on), "новый ключ"),
        (lambda live, on: setattr(live.book, "refuses", {"updateCells"} if on else ()), "защит"),
    ],
    ids=["unshared", "view only", "key revoked", "protected"],
)
def test_lost_access_is_told_once_and_so_is_recovery(live, stage, spoil, remedy):
    spoil(live, True)
    stage.say(ANYA, "/coins +5")
    assert remedy in live.outlast_back_off(7)
    assert [span.user for message in stage.sent for span in message.spans if span.user] == [GM.id]
    live.restart()
    assert live.outlast_back_off(6) == ""
    spoil(live, False)
    assert live.outlast_back_off(5).count("снова доступна") == 1
    assert live.book.read("Торин", "Монеты") == 15


def test_without_duplicating_sync_goes_on_and_the_gm_is_told_once(live, stage):
    live.book.refuses = {"duplicateSheet"}
    heard = ""
    for _ in range(2):
        stage.say(ANYA, "/coins +5")
        heard += live.poll(5)
        live.restart()
    assert (heard.count("служебную копию"), live.book.read("Торин", "Монеты")) == (1, 20)


def test_a_plain_write_that_missed_is_not_taken_for_an_edit(live, stage):
    live.book.refuses = {"duplicateSheet"}
    stage.say(ANYA, "/coins +5")
    live.poll(5)
    live.server.before_write = lambda: swap_rows(live)
    stage.say(GM, "/hp Торин -5")
    live.poll(3)
    assert [live.book.read(name, "Здоровье") for name in ("Торин", "Мира")] == [15, 20]


def test_refused_styling_does_not_stop_sync(unlinked):
    unlinked.book.refuses = {"addConditionalFormatRule"}
    assert (unlinked.link() + unlinked.poll(3)).count("обновлять оформление") == 1
    assert unlinked.book.read("Торин", "Монеты") == 10


def test_a_restored_version_does_not_turn_the_game_back(live, stage):
    version = [tab.clone() for tab in live.book.tabs]
    stage.say(ANYA, "/coins +5")
    live.poll(2)
    live.book.tabs = version
    assert live.poll(3).count("откатили") == 1
    assert stage.hero().coins == live.book.read("Торин", "Монеты") == 15


def test_deleting_the_hidden_copy_loses_no_edit(live, stage):
    live.book.delete_tab(CHARACTERS.copy_title)
    live.book.type("Торин", "Монеты", "17")
    live.poll(2)
    assert stage.hero().coins == 17
    assert live.book.tab(CHARACTERS.copy_title).hidden


@pytest.mark.parametrize("title", ["Персонажи", "Бестиарий", "Журнал"])
def test_a_deleted_tab_is_written_again(live, title):
    before = rows(live, title)
    live.book.delete_tab(title)
    assert live.poll(2) == ""
    assert rows(live, title) == before


def test_a_deleted_header_row_is_put_back(live):
    before = rows(live, "Персонажи")
    del live.book.tab().rows[0]
    assert live.poll(2) == ""
    assert rows(live, "Персонажи") == before


def test_a_date_and_an_unreadable_cell(live, stage):
    live.book.type("Торин", "Здоровье", "3/6")
    live.book.type("Мира", "Монеты", "много")
    assert live.poll(3).count("Мира, монеты «много»: нужно целое число") == 1
    assert (live.book.read("Торин", "Здоровье"), live.book.read("Мира", "Монеты")) == (3, 10)
    assert "«много»" in live.book.note("Мира", "Монеты")


def test_chat_text_is_never_a_formula(live, stage):
    stage.say(ANYA, "/set Торин заметки =1+1")
    assert live.poll(2) == ""
    assert live.book.read("Торин", "Заметки") == "=1+1"


def test_a_row_typed_cell_by_cell_makes_a_character_to_claim(live, stage):
    live.book.add_row({"Имя": "Глеб"})
    live.poll()
    live.server.before_write = lambda: live.book.type("Глеб", "Сила", "2")
    assert "/claim Глеб" in live.poll(3)
    press = Incoming(CHAT, ANYA, press=stage.sent[0].keyboard[0][0].data)
    Dispatcher(stage.door).handle(press)
    live.poll()
    assert [live.book.read("Глеб", header) for header in ("Сила", "Игрок")] == [2, "Аня"]


def test_the_tab_grows_when_it_is_full(live, stage):
    live.book.tab().height = 3
    stage.say(ANYA, "/new Глеб 2 1 0")
    live.poll()
    assert live.book.read("Глеб", "Здоровье") == 4


def test_an_undone_character_leaves_the_sheet_and_stays_gone(live, stage):
    stage.say(ANYA, "/new Глеб 2 1 0")
    live.poll()
    stage.say(GM, "/undo")
    assert live.poll(3) == ""
    assert [row[0] for row in rows(live, "Персонажи")] == ["Имя", "Торин", "Мира"]


def test_the_bestiary_feeds_battles_and_the_battle_tab_can_hide_numbers(live, stage):
    live.book.add_row({"Имя": "Слизень", "Здоровье": "77"}, "Бестиарий")
    live.poll(3)
    stage.say(GM, "/battle слизень")
    live.poll()
    assert ["Слизень", "77/77", "Противники, 0 м"] in [
        [text.splitlines()[0] for text in row] for row in rows(live, "Бой")
    ]
    stage.say(GM, "/settings скрывать да")
    live.poll()
    assert "Слизень" in str(rows(live, "Бой"))
    assert "77" not in str(rows(live, "Бой"))


def test_peoples_own_tab_with_our_title_is_left_alone(unlinked):
    unlinked.book.add_tab("Журнал", [["Сессия 1", "дошли до моста"]])
    assert unlinked.link().count("«Журнал» ваша") == 1
    assert rows(unlinked, "Журнал") == [["Сессия 1", "дошли до моста"]]
    assert rows(unlinked, "Бой")[0] == [BANNER]


def test_peoples_own_bestiary_is_left_alone_until_they_rename_it(unlinked):
    lore = [["Монстр", "Где живёт"], ["Кракен", "в море"]]
    unlinked.book.add_tab("Бестиарий", lore)
    assert unlinked.link().count("«Бестиарий» ваша") == 1
    unlinked.server.calls.clear()
    unlinked.poll()
    assert (rows(unlinked, "Бестиарий"), len(unlinked.server.calls)) == (lore, 1)
    unlinked.book.tab("Бестиарий").title = "Предания"
    assert "⚠️" not in unlinked.poll(3)
    assert unlinked.book.read("Гоблин", "Здоровье", "Бестиарий") == 3
