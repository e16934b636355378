"""People go on treating a linked spreadsheet as their own."""

from itertools import count

import pytest

from sheets_sync.tabs.read_only import BANNER
from tests.tgbot.sheets.stage import ANYA, GM, upgrade
from tgbot.store import sheets

VISIBLE = ["Персонажи", "Бестиарий", "Бой", "Журнал", "Справка"]


def requests_in(live, passes):
    live.server.calls.clear()
    live.poll(passes)
    return [call[1] for call in live.server.calls]


def entered(live, name, header):
    return live.book.tab().cell(*live.book.tab().find(name, header))["userEnteredValue"]


@pytest.mark.parametrize("title", VISIBLE)
def test_a_renamed_tab_is_followed_and_still_read_in_one_request(live, stage, title):
    live.book.tab(title).title = "Д'Артаньян"
    titles = sorted(live.book.titles)
    stage.say(ANYA, "/coins +5")
    assert live.poll(3) == ""
    live.restart()
    assert (sorted(live.book.titles), requests_in(live, 2)) == (titles, ["read", "read"])


def test_a_link_stored_before_tabs_had_places_follows_a_rename(live, stage):
    db, campaign_id = stage.door.db, stage.campaign_id
    state = sheets.link_state(db, campaign_id, live.book.id)
    state.places = {}
    sheets.save_link_state(db, live.book.id, state, stage.now)
    upgrade(stage, "sheet_state.py")
    live.book.tab().title = "Партия"
    live.book.type("Торин", "Монеты", 15, "Партия")
    live.restart()
    live.poll(2)
    assert (stage.hero().coins, "Персонажи" in live.book.titles) == (15, False)


def test_a_new_tab_under_the_old_title_is_peoples_own(live, stage):
    live.book.tab().title = "Партия"
    live.book.add_tab("Персонажи", [["Имя", "Здоровье", "Монеты"], ["Трактирщик", 3, 100]])
    live.book.type("Торин", "Монеты", 15, "Партия")
    stage.say(ANYA, "/coins -3")
    live.poll(3)
    assert live.book.read("Торин", "Монеты", "Партия") == 12
    assert (len(live.book.tab().values()), len(stage.game.characters)) == (2, 2)


def test_a_deleted_tab_whose_title_another_has_taken_comes_back(live):
    live.book.delete_tab("Журнал")
    live.book.tab("Бой").title = "Журнал"
    assert live.poll(3) == ""
    assert (live.book.tab("Журнал 2").value(0, 0), requests_in(live, 1)) == (BANNER, ["read"])


def test_a_header_renamed_during_a_write_is_followed(live, stage):
    row, column = live.book.tab().find("Торин", "Здоровье")
    live.server.before_write = lambda: live.book.tab().type(0, column, "ХП")
    stage.say(GM, "/hp Торин -1")
    assert live.poll(3).count("«ХП»") == 1
    live.book.tab().type(row, column, "12")
    live.poll()
    assert (stage.hero().health, "Здоровье" in live.book.tab().values()[0]) == (12, False)


@pytest.mark.parametrize("error", ["LOADING", "DIVIDE_BY_ZERO"])
def test_a_formula_says_nothing_and_stays_while_it_has_no_result(live, stage, error):
    for result, coins in ((error, 10), (15, 15), (error, 15), (12, 12)):
        live.book.results["=Казна!A1"] = lambda result=result: result
        live.book.type("Торин", "Монеты", "=Казна!A1")
        stage.say(GM, "/hp Мира -1")
        assert "⚠️" not in live.poll(5)
        assert stage.hero().coins == coins
        assert entered(live, "Торин", "Монеты") == {"formulaValue": "=Казна!A1"}


def test_a_new_row_keeps_a_formula_that_is_still_loading(live, stage):
    live.book.results["=Казна!A1"] = lambda: "LOADING"
    live.book.add_row({"Имя": "Глеб", "Монеты": "=Казна!A1"})
    assert "⚠️" not in live.poll(4)
    live.book.results["=Казна!A1"] = lambda: 35
    live.poll()
    assert stage.hero("Глеб").coins == 35


@pytest.mark.parametrize(("formula", "edits"), [("=RANDBETWEEN(3;18)", 1), ("=Кости!A1", 5)])
def test_a_formula_that_changes_with_every_write_comes_to_rest(live, stage, formula, edits):
    results = count(100)
    live.book.results[formula] = results.__next__
    live.book.type("Торин", "Монеты", formula)
    heard = live.poll(10)
    assert (heard.count("→"), heard.count("заменил её значением")) == (edits, 1)
    assert entered(live, "Торин", "Монеты") == {"numberValue": stage.hero().coins}
    assert formula in live.book.note("Торин", "Монеты")
    assert requests_in(live, 2) == ["read", "read"]


def test_a_formula_that_follows_peoples_edits_is_never_replaced(live, stage):
    live.book.type("Торин", "Монеты", "=Казна!A1")
    for coins in range(20, 30):
        live.book.results["=Казна!A1"] = lambda coins=coins: coins
        live.poll(2)
    assert (stage.hero().coins, entered(live, "Торин", "Монеты")) == (
        29,
        {"formulaValue": "=Казна!A1"},
    )


@pytest.mark.parametrize("title", ["Бой", "Бестиарий"])
def test_a_protected_tab_stops_no_other_and_catches_up_later(live, stage, title):
    live.book.tab(title).locked = True
    for line in ("/set Гоблин здоровье 77", "/battle гоблин", "/set Торин рюкзак подкова"):
        stage.say(GM, line)
    live.server.calls.clear()
    assert live.poll(4).count(f"«{title}» защищена") == 1
    assert live.server.count("write") == 1
    assert live.book.read("Торин", "Рюкзак") == "подкова"
    assert "подкова" in str(live.book.tab("Журнал").values())
    live.book.tab(title).locked = False
    live.poll()
    assert "77" in str(live.book.tab(title).values())


def test_a_bestiary_that_was_always_protected_is_read_in_one_request(unlinked):
    unlinked.book.add_tab("Бестиарий", [["Имя", "Здоровье", "Сила"], ["Гоблин", 3, 0]])
    unlinked.book.tab("Бестиарий").locked = True
    assert (unlinked.link() + unlinked.poll(2)).count("⚠️") == 1
    assert requests_in(unlinked, 2) == ["read", "read"]


def test_a_table_with_typed_columns_gets_a_new_hero_in_one_write(live, stage):
    live.book.tab().table = True
    stage.say(ANYA, "/new Глеб 2 1 0")
    assert requests_in(live, 2) == ["read", "write", "read"]
    assert live.book.read("Глеб", "Ужин") is True


def test_a_view_that_was_too_wide_for_a_phone_is_laid_out_anew(unlinked):
    header = ["Когда", "Кто", "Команда", "Что вышло", "наше"]
    unlinked.book.add_tab("Журнал", [[BANNER], header, ["вчера", "Аня", "/r", "7", "повезло"]])
    unlinked.link()
    tab = unlinked.book.tab("Журнал")
    assert [row[2:] for row in tab.values()[1:3]] == [[None, None, "наше"], [None, None, "повезло"]]
    assert sum(column["pixelSize"] for column in tab.columns.values()) <= 314


@pytest.mark.parametrize("duplicating", ["copies", "ignores"])
def test_a_named_range_stays_whole_through_writes_and_a_switch(live, stage, duplicating):
    book = live.book
    book.duplicating = duplicating
    book.name_cell("казна", *book.tab().find("Торин", "Монеты"))
    for line in ("/coins +1", "/coins +1", "/sheet карточки", "/coins +1"):
        stage.say(GM if "sheet" in line else ANYA, line)
        assert "⚠️" not in live.poll(3)
    assert book.tab().value(3, 0) == "Монеты"
    assert (book.named_value("казна"), book.broken_names) == (13, [])


def test_sync_goes_on_if_google_will_not_delete_a_copys_names(live, stage):
    live.book.refuses = {"deleteNamedRange"}
    live.book.name_cell("казна", *live.book.tab().find("Торин", "Монеты"))
    for _ in range(2):
        stage.say(ANYA, "/coins +1")
        live.poll(4)
    assert live.book.named_value("казна") == 12
