"""«Персонажи» on its side: in Google, in the terminal's file, and in /export."""

import asyncio
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.tgbot.sheets import workbooks
from tests.tgbot.sheets.stage import ANYA, CHAT, GM, Stage
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.sheets.local import sync_workbook
from tgbot.sheets.upload import receive_workbook
from tgbot.store import buttons
from tgbot.transports.deferred import render

YELLOW = {"backgroundColor": {"red": 1, "green": 1}}


@pytest.fixture
def cards(live, stage):
    stage.say(GM, "/sheet карточки")
    assert "будут карточками" in live.poll(3)
    return live


def filled(tab):
    rows = enumerate(tab.values())
    return {(r, c): value for r, row in rows for c, value in enumerate(row) if value is not None}


def holds_cards(live):
    return live.book.tab().value(1, 0) == "Здоровье"


def test_only_the_gm_turns_the_tab_and_undo_turns_it_back(live, stage):
    assert "мастер" in stage.say(ANYA, "/sheet карточки")
    shapes = []
    for line in ("/sync", "/таблица  Карточки", "/undo"):
        stage.say(GM, line)
        live.poll(3)
        shapes.append(holds_cards(live))
    assert shapes == [False, True, False]


def test_a_switch_there_and_back_keeps_every_cell_with_its_formula_note_and_colour(live, stage):
    tab = live.book.tab()
    tab.type(0, 33, "Вдвое")
    tab.type(1, 33, "=D2*2")
    tab.put(2, 33, {"note": "спросить", "userEnteredFormat": YELLOW})
    tab.type(5, 3, "3/6")
    before, rules, key = filled(tab), tab.rules, tab.id
    stage.say(GM, "/sheet карточки")
    assert "⚠️" not in live.poll(4)
    tab = live.book.tab()
    assert filled(tab) == {(column, row): value for (row, column), value in before.items()}
    assert tab.cell(33, 1)["userEnteredValue"] == {"formulaValue": "=B4*2"}
    assert tab.cell(33, 2) == {"note": "спросить", "userEnteredFormat": YELLOW}
    assert all("B$2" in str(rule) and rule["ranges"][0]["endRowIndex"] == 2 for rule in tab.rules)
    stage.say(GM, "/sheet строки")
    assert "⚠️" not in live.poll(4)
    assert (filled(live.book.tab()), live.book.tab().rules, live.book.tab().id) == (
        before,
        rules,
        key,
    )


def test_labels_and_one_hero_fit_a_phone_and_rows_fold_the_rare_columns(cards, stage):
    tab = cards.book.tab()
    assert (tab.frozen, tab.columns[0]["pixelSize"] + tab.columns[1]["pixelSize"]) == ((1, 1), 304)
    assert not any(column.get("hiddenByUser") for column in tab.columns.values())
    stage.say(GM, "/sheet строки")
    cards.poll(3)
    tab = cards.book.tab()
    hidden = [tab.value(0, c) for c, column in tab.columns.items() if column.get("hiddenByUser")]
    assert (hidden[:2], len(hidden)) == (["Скорость", "Меткость"], 6)


@pytest.mark.parametrize("refused", [set(), {"duplicateSheet"}], ids=["fenced", "plain"])
def test_edits_just_before_and_after_a_switch_count(live, stage, refused):
    live.book.refuses = refused
    live.book.type("Торин", "Монеты", 15)
    stage.say(ANYA, "/coins -3")
    stage.say(GM, "/sheet карточки")
    live.poll(5 if refused else 2)
    assert holds_cards(live)
    live.book.type("Мира", "Монеты", 11)
    live.poll(3)
    assert [live.book.read(name, "Монеты") for name in ("Торин", "Мира")] == [12, 11]


def test_what_the_switch_overwrote_comes_back(live, stage):
    def meanwhile():
        live.book.type("Торин", "Монеты", 15)
        live.book.tab().type(2, 33, "должна нам")

    live.server.before_write = meanwhile
    stage.say(GM, "/sheet карточки")
    live.poll(2)
    live.book.type("Мира", "Монеты", 11)
    assert "⚠️" not in live.poll(4)
    assert [live.book.read(name, "Монеты") for name in ("Торин", "Мира")] == [15, 11]
    assert live.book.tab().value(33, 2) == "должна нам"


def test_a_pass_over_cards_is_one_read_and_one_write_and_loses_no_edit(cards, stage):
    cards.restart()
    cards.server.calls.clear()
    cards.server.before_write = lambda: cards.book.type("Торин", "Монеты", "15")
    stage.say(ANYA, "/coins -3")
    cards.poll(3)
    assert [call[1] for call in cards.server.calls] == ["read", "write", "read", "write", "read"]
    assert stage.hero().coins == cards.book.read("Торин", "Монеты") == 12


def test_a_new_card_makes_a_hero(cards, stage):
    cards.book.tab().type(1, 3, "5/8")
    cards.book.tab().type(0, 3, "Ольга")
    cards.poll(3)
    assert [cards.book.read("Ольга", header) for header in ("Здоровье", "Макс. здоровье")] == [5, 8]


@pytest.mark.parametrize("lose", ["labels", "tab"])
def test_lost_cards_come_back_as_cards(cards, lose):
    before = filled(cards.book.tab())
    for row in cards.book.tab().rows:
        del row[:1]
    if lose == "tab":
        cards.book.delete_tab("Персонажи")
    assert (cards.poll(3), filled(cards.book.tab())) == ("", before)


@pytest.mark.parametrize(("obstacle", "passes"), [("table", 2), ("refusal", 8)])
def test_a_tab_that_cannot_be_turned_still_syncs_and_turns_later(live, stage, obstacle, passes):
    live.book.tab().table = obstacle == "table"
    live.book.refuses = {"unmergeCells"}
    stage.say(GM, "/sheet карточки")
    stage.say(ANYA, "/coins +5")
    assert live.poll(passes).count("не могу повернуть") == 1
    assert (live.book.read("Торин", "Монеты"), holds_cards(live)) == (15, False)
    live.book.tab().table, live.book.refuses = False, set()
    live.poll(2, seconds=3600)
    assert holds_cards(live)


def sheet_of(data):
    return openpyxl.load_workbook(BytesIO(data))["Персонажи"]


def type_into(data, **cells):
    def change(book):
        for address, value in cells.items():
            book["Персонажи"][address] = value

    return workbooks.changed(data, change)


def test_the_terminals_file_turns_both_ways_with_what_was_typed(stage, tmp_path):
    path = tmp_path / "table.xlsx"

    def play(line, **cells):
        if cells:
            path.write_bytes(type_into(path.read_bytes(), **cells))
        stage.say(GM, line)
        sync_workbook(stage.door, stage.campaign_id, path)
        return sheet_of(path.read_bytes())

    play("/set Торин заметки =1+1")
    sheet = play("/sheet карточки", D2=15, AH1="Вдвое", AH2="=D2*2")
    assert [sheet[cell].value for cell in ("A4", "B4", "A34", "B34")] == [
        "Монеты",
        15,
        "Вдвое",
        "=B4*2",
    ]
    assert (sheet.freeze_panes, sheet["B23"].value, sheet["B23"].data_type) == ("B2", "=1+1", "s")
    sheet = play("/sheet строки", C4=11, D1="Ольга")
    assert [sheet[cell].value for cell in ("D2", "D3", "A4", "AH2")] == [15, 11, "Ольга", "=D2*2"]
    assert (sheet.parent.index(sheet), stage.hero("Ольга").health) == (0, 4)


def test_an_export_of_cards_comes_back_with_its_edits(stage):
    stage.say(GM, "/sheet карточки")
    stage.say(ANYA, "/export")
    data = render(stage.sent[0], stage.door.ruleset).file
    assert [cell.value for cell in sheet_of(data)[1]] == ["Имя", "Торин", "Мира"]
    stage.say(GM, "/sheet строки")
    stage.say(ANYA, "/coins -3")
    asyncio.run(receive_workbook(stage.door, Incoming(CHAT, GM), type_into(data, B4=15)))
    assert "монеты 7 → 12" in stage.heard()


def test_a_new_card_in_a_file_that_another_program_saved_overlaps_no_columns(stage, tmp_path):
    def save_widths_as_one_range(book):
        book["Персонажи"].column_dimensions.group("B", "F", outline_level=0)

    path = tmp_path / "table.xlsx"
    stage.say(GM, "/sheet карточки")
    sync_workbook(stage.door, stage.campaign_id, path)
    path.write_bytes(workbooks.changed(path.read_bytes(), save_widths_as_one_range))
    stage.say(ANYA, "/new Глеб 2 1 0")
    sync_workbook(stage.door, stage.campaign_id, path)
    spans = sheet_of(path.read_bytes()).column_dimensions.values()
    assert [n for span in spans for n in range(span.min, span.max + 1)] == list(range(1, 8))


def test_a_files_widths_are_counted_in_a_font_that_every_phone_has(stage, tmp_path):
    sync_workbook(stage.door, stage.campaign_id, path := tmp_path / "table.xlsx")
    font = sheet_of(path.read_bytes())["CZ900"].font
    assert (font.name, font.size) == ("Arial", 10)


def test_a_first_workbook_keeps_its_order_of_columns_through_a_switch(tmp_path):
    stage, path = Stage(), tmp_path / "table.xlsx"
    path.write_bytes((Path(__file__).parents[2] / "fixtures" / "workbook-v1.xlsx").read_bytes())
    headers = [cell.value for cell in sheet_of(path.read_bytes())[1]] + [
        "Состояния",
        "Сводка героя",
        "Числа на поле",
    ]
    for line, labels in (("/start", 1), ("/sheet карточки", "A"), ("/sheet строки", 1)):
        stage.say(GM, line)
        sync_workbook(stage.door, stage.campaign_id, path)
        assert [cell.value for cell in sheet_of(path.read_bytes())[labels]] == headers
    assert (headers[3], stage.hero().health) == ("Броня", 24)


def refer_from_another_tab(book):
    book.add_tab("Казна", [["", "='Персонажи'!D3+1"]])


def look_up(book):
    book.tab().type(1, 33, "=VLOOKUP(A2;A2:D3;4)")


def merge_cells(book):
    book.tab().merges = ((5, 0, 6, 3),)


@pytest.mark.parametrize(
    ("prepare", "named"),
    [(refer_from_another_tab, "«Казна» B1"), (look_up, "AH2"), (merge_cells, "объединения")],
)
def test_a_switch_that_would_cost_people_something_asks_first(live, stage, prepare, named):
    prepare(live.book)
    stage.say(GM, "/sheet карточки")
    assert named in live.poll(3)
    assert not holds_cards(live)
    data = buttons.newest_labelled(stage.door.db, CHAT, "Всё равно")
    Dispatcher(stage.door).handle(Incoming(CHAT, GM, press=data))
    live.poll(2)
    assert holds_cards(live)


def test_formatting_inside_a_cell_is_turned_with_its_text(live, stage):
    runs = [{"format": {"bold": True}}, {"startIndex": 2, "format": {}}]
    live.book.tab().cell(2, 0)["textFormatRuns"] = runs
    stage.say(GM, "/sheet карточки")
    live.poll(3)
    assert live.book.tab().cell(0, 2)["textFormatRuns"] == runs


def test_the_terminals_file_asks_too_and_keeps_formatting_inside_a_cell(stage, tmp_path):
    def refer(book):
        book.create_sheet("Казна")["A1"] = "=Персонажи!D3"
        book["Персонажи"]["A3"] = CellRichText(TextBlock(InlineFont(i=True), "Ми"), "ра")

    sync_workbook(stage.door, stage.campaign_id, path := tmp_path / "table.xlsx")
    path.write_bytes(workbooks.changed(path.read_bytes(), refer))
    stage.say(GM, "/sheet карточки")
    sync_workbook(stage.door, stage.campaign_id, path)
    assert "«Казна» A1" in stage.heard()
    data = buttons.newest_labelled(stage.door.db, CHAT, "Всё равно")
    Dispatcher(stage.door).handle(Incoming(CHAT, GM, press=data))
    sync_workbook(stage.door, stage.campaign_id, path)
    assert openpyxl.load_workbook(path, rich_text=True)["Персонажи"]["C1"].value[0].font.i
