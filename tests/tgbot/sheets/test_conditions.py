"""The column «Состояния», and what else a condition changes in the sheet."""

import pytest

from tests.tgbot.sheets import importing, workbooks
from tests.tgbot.sheets.stage import ANYA, GM, upgrade
from tests.tgbot.sheets.test_limits import export
from tests.tgbot.sheets.test_upload import send
from tgbot.store import sheets

COLUMN = "Состояния"
FEVER, FEVER_LATER = "Жар (сила -1, 3 ночи)", "Жар (сила -1, 2 ночи)"


def all_text(book):
    return str([(tab.title, tab.rows) for tab in book.tabs])


def test_a_condition_from_the_chat_shows_with_the_armour_in_force(live, stage):
    stage.say(GM, "/effect Торин Кора (броня +2)")
    live.poll()
    assert [live.book.read("Торин", h) for h in (COLUMN, "Броня")] == ["Кора (броня +2)", 8]
    live.book.type("Торин", COLUMN, "")
    assert "Кора" in live.poll(2)
    assert (stage.hero().conditions, live.book.read("Торин", "Броня")) == ((), 6)


def test_a_bare_name_is_spelt_out_once_and_the_gm_can_take_it_back(live, stage):
    live.book.type("Торин", COLUMN, "оглушение; Кровотечение x2")
    live.poll(3)
    spelt, writes = "оглушение (пропуск хода, 1 раунд), Кровотечение x2", live.book.writes
    assert live.book.read("Торин", COLUMN).lower() == spelt.lower()
    assert (live.poll(3), live.book.writes) == ("", writes)
    importing.press(stage, "↩")
    assert stage.hero().conditions == ()


@pytest.mark.parametrize(
    ("typed", "borne"),
    [
        pytest.param(f"{FEVER}, Хмель", {FEVER_LATER, "Сглаз", "Хмель"}, id="left alone, it ticks"),
        pytest.param("", {"Сглаз"}, id="erased, it ends"),
        pytest.param("Жар (9 ночей)", {"Жар (9 ночей)", "Сглаз"}, id="rewritten, the person wins"),
    ],
)
def test_an_edit_merges_by_name_with_what_happened_meanwhile(live, stage, typed, borne):
    stage.say(GM, f"/effect Торин {FEVER}")
    live.poll(2)
    stage.say(GM, "/rest")
    stage.say(GM, "/effect Торин Сглаз")
    live.book.type("Торин", COLUMN, typed)
    live.poll(2)
    assert set(stage.hero().conditions) == borne


def test_stacks_from_both_sides_add_up(live, stage):
    stage.say(GM, "/effect Торин Кровотечение")
    live.poll(2)
    stage.say(GM, "/effect Торин Кровотечение")
    live.book.type("Торин", COLUMN, "Кровотечение x3")
    live.poll(2)
    assert live.book.read("Торин", COLUMN) == "Кровотечение x4"


def test_a_secret_condition_is_in_no_cell_and_survives_edits(live, stage):
    for line in ("/effect Торин Сглаз (тайно, воля -1)", "/effect Торин Хмель", "/battle гоблин"):
        stage.say(GM, line)
    live.poll(2)
    assert "Хмель" in str(live.book.tab("Бой").values())
    live.book.type("Торин", COLUMN, "")
    assert "Сглаз" not in live.poll(3) + all_text(live.book)
    assert stage.hero().conditions == ("Сглаз (тайно, воля -1)",)
    cells = []
    workbooks.changed(export(stage), lambda book: cells.extend(list(tab.values) for tab in book))
    assert ("Торин" in str(cells), "Сглаз" in str(cells)) == (True, False)


def test_a_secret_typed_into_the_cell_is_taken_and_wiped(live, stage):
    live.book.type("Торин", COLUMN, "Сглаз (тайно, воля -1), Хмель")
    live.poll(3)
    assert [sent.chat_id for sent in stage.sent if "Сглаз" in sent.text] == [GM.id]
    assert (len(stage.hero().conditions), live.book.read("Торин", COLUMN)) == (2, "Хмель")


def test_set_is_the_gms_and_keeps_a_secret_out_of_the_journal(live, stage):
    stage.say(ANYA, "/set состояния Кора (броня +9)")
    assert stage.hero().conditions == ()
    stage.say(GM, "/set Торин состояния Сглаз (тайно, воля -1), Хмель")
    assert len(stage.hero().conditions) == 2
    assert [sent.chat_id for sent in stage.sent if "Сглаз" in sent.text] == [GM.id]
    assert "Сглаз" not in live.poll(2) + all_text(live.book)


def test_a_file_brings_conditions_back(stage):
    data = export(stage)
    stage.say(GM, "/effect Торин Хмель")
    send(stage, workbooks.typed(data, "Торин", COLUMN, "Кора (броня +2)"))
    assert stage.hero().conditions == ("Хмель", "Кора (броня +2)")


def test_peoples_own_column_of_that_name_is_taken_over_and_not_wiped(live, stage):
    db = stage.door.db
    state = sheets.link_state(db, stage.campaign_id, live.book.id)
    memory = state.tabs["Персонажи"]
    for known in (memory.columns, *memory.base.values()):  # as format 1 stored them
        del known["conditions"]
    sheets.save_link_state(db, live.book.id, state, stage.now)
    upgrade(stage, "sheet_state.py")
    live.book.type("Торин", COLUMN, "хромает")
    live.restart()
    assert "⚠️" not in live.outlast_back_off()
    assert (stage.hero().conditions, live.book.read("Торин", COLUMN)) == (("хромает",), "хромает")


def test_a_column_that_was_doubled_brings_no_old_condition_back(live, stage):
    stage.say(GM, "/effect Торин Хмель")
    live.poll(2)
    live.book.tab().type(0, 31, COLUMN)
    live.poll(2)
    stage.say(GM, "/effect Торин снять хмель")
    live.poll(2)
    live.book.tab().type(0, 31, "")
    live.poll(2)
    assert (stage.hero().conditions, live.book.read("Торин", COLUMN)) == ((), None)


def test_an_import_takes_conditions_and_names_what_it_cannot(begun):
    rows = "Герой;ХП;Эффекты\nГимли;5;Кора (броня +2)\nМира;4;здорова\nГлеб;4;яд (1 урон\n"
    heard = importing.send(begun, rows.encode())
    assert "Состояния: Кора (броня +2)" in heard
    assert "не понял и не беру: «яд (1 урон» (Глеб)" in heard
    importing.press(begun, "Импорт")
    assert [hero.conditions for hero in begun.game.roster] == [("Кора (броня +2)",), (), ()]
