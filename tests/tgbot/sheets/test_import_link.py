"""Linking a spreadsheet that the group already keeps."""

import pytest

from tests.sheets_sync.importing.drawing import rows_of
from tests.tgbot.sheets.importing import PLAIN, THEIRS, button, coins, press, tap
from tests.tgbot.sheets.stage import ANYA, GM, Linked
from tgbot.store import campaigns

BOTH = {"Торин": 35, "Мира": 12}
ASIDE = "Персонажи (исходная)"


@pytest.fixture
def theirs(begun, server, google):
    with Linked(begun, server, google) as live:
        yield live


def add(live, title, drawn):
    live.book.add_tab(title, rows_of(drawn))
    return live.book.tab(title).values()


def agree(live, label="Импорт"):
    return press(live.stage, label) + live.poll(4)


@pytest.mark.parametrize(("title", "later"), [("Партия", "Партия"), ("Персонажи", ASIDE)])
def test_the_party_is_copied_and_the_source_stays_whole(theirs, begun, title, later):
    before = add(theirs, title, THEIRS)
    assert "Нашёл 2 героев" in theirs.link()
    assert theirs.book.titles == ["Лист1", title]
    theirs.restart()
    heard = agree(theirs)
    assert ("привязана" in heard, ASIDE in heard, "⚠️" in heard) == (True, later == ASIDE, False)
    assert (theirs.book.read("Торин", "Макс. здоровье"), coins(begun)) == (6, BOTH)
    assert (theirs.book.tab(later).values(), theirs.book.tab(later).hidden) == (before, False)


def test_undo_takes_the_heroes_out_of_the_sheet_too_and_import_finds_them_again(theirs, begun):
    add(theirs, "Персонажи", THEIRS)
    theirs.link()
    agree(theirs)
    begun.say(GM, "/undo")
    theirs.poll(3)
    assert coins(begun) == {}
    begun.say(GM, "/import")
    assert ASIDE in theirs.poll()
    agree(theirs)
    assert (coins(begun), theirs.book.read("Мира", "Монеты")) == (BOTH, 12)


def test_the_gm_may_link_without_importing(theirs, begun):
    before = add(theirs, "Персонажи", THEIRS)
    theirs.link()
    assert "привязана" in agree(theirs, "Только привязать")
    assert (coins(begun), theirs.book.tab(ASIDE).values()) == ({}, before)


def test_our_own_headers_link_in_place(theirs, begun):
    add(theirs, "Персонажи", PLAIN.replace("Монеты", "Монеты | Класс").replace("35", "35 | воин"))
    assert "привязана" in theirs.link()
    assert (coins(begun), theirs.book.read("Торин", "Класс")) == (BOTH, "воин")


@pytest.mark.parametrize(
    "drawn",
    [
        PLAIN.replace("35", "35 зм"),
        PLAIN.replace("Монеты", "Золото"),
        PLAIN.replace("Монеты", "Монеты | Игрок").replace("35", "35 | Аня"),
        PLAIN.replace("Монеты", "Монеты | ID").replace("35", "35 | 1"),
        "Имя | Торин | Мира\nМонеты | 35 | 12",
    ],
)
def test_whatever_a_sync_would_guess_or_overwrite_waits_for_a_tap(theirs, begun, drawn):
    before = add(theirs, "Персонажи", drawn)
    assert "Нашёл 2 героев" in theirs.link()
    agree(theirs)
    assert (coins(begun), theirs.book.tab(ASIDE).values()) == (BOTH, before)


def test_a_hero_in_play_loses_nothing_and_neither_does_the_sheet(unlinked, stage):
    before = add(unlinked, "Персонажи", PLAIN.replace("Мира ", "Глеб"))
    assert "Торин ⛔" in unlinked.link()
    agree(unlinked)
    assert coins(stage) == {"Торин": 10, "Мира": 10, "Глеб": 12}
    assert unlinked.book.tab(ASIDE).values() == before


def test_a_bestiary_of_their_own_is_not_written_over(theirs):
    before = add(theirs, "Бестиарий", "Имя | Здоровье | Атака\nГрым | 2д6 | дубиной")
    assert "теперь называется «Бестиарий (исходная)»" in theirs.link()
    assert theirs.book.tab("Бестиарий (исходная)").values() == before


def test_with_only_notes_it_links_and_says_what_would_help(theirs, begun):
    add(theirs, "Заметки", "Сессия 1\nПришли в деревню")
    heard = theirs.link()
    assert "привязана" in heard
    assert "Партии я не нашёл.\n\nНе беру: вкладку «Заметки»." in heard
    add(theirs, "Д'Арк и другие", THEIRS)
    begun.say(GM, "/import")
    assert "Нашёл 2 героев" in theirs.poll()


def test_a_link_costs_the_same_however_many_tabs(theirs):
    for number in range(40):
        add(theirs, f"Глава {number}", "Пришли в деревню")
    add(theirs, "Партия", THEIRS)
    theirs.link()
    assert (theirs.server.count("read"), theirs.server.count("write")) == (2, 1)


def test_too_many_tabs_are_not_read_but_may_be_linked(theirs):
    for number in range(80):
        add(theirs, f"Глава {number}", THEIRS)
    assert "больше 80 вкладок" in theirs.link()
    assert button(theirs.stage, "Импорт") is None
    assert "привязана" in agree(theirs, "Только привязать")


def test_the_link_is_finished_after_an_outage(theirs, begun):
    add(theirs, "Персонажи", THEIRS)
    theirs.link()
    theirs.server.down = True
    assert "не отвечает" in agree(theirs)
    theirs.server.down = False
    theirs.outlast_back_off(4)
    assert theirs.book.read("Торин", "Монеты") == 35


def test_unlinking_calls_the_preview_off(theirs, begun):
    add(theirs, "Персонажи", THEIRS)
    theirs.link()
    begun.say(GM, "/sheet нет")
    assert "Ничего не меняю" in agree(theirs)
    assert (coins(begun), theirs.book.titles) == ({}, ["Лист1", "Персонажи"])


@pytest.mark.parametrize("title", ["Персонажи", "Наши"])
@pytest.mark.parametrize("shape", ["строки", "карточки"])
@pytest.mark.parametrize("copies", [True, False])
def test_a_sheet_that_the_bot_wrote_needs_no_preview(live, stage, copies, shape, title):
    stage.say(GM, f"/sheet {shape}")
    add(live, "Партия", THEIRS)
    stage.say(ANYA, "/coins +5")
    live.poll(4)
    live.book.tab().title = title
    for copy in [] if copies else [t for t in live.book.titles if "служебная" in t]:
        live.book.delete_tab(copy)
    campaigns.delete(stage.door.db, stage.campaign_id)
    stage.say(GM, "/start")
    assert "привязана" in live.link()
    assert coins(stage) == {"Торин": 15, "Мира": 10}
    assert {"Персонажи", "Наши"} & set(live.book.titles) == {title}


def test_a_list_that_runs_on_below_its_hero_is_not_left_behind(theirs, begun):
    add(theirs, "Персонажи", "Имя | Здоровье | Рюкзак\nТорин | 4 | мел\n | | лом")
    theirs.link()
    agree(theirs)
    assert begun.hero().backpack == ("мел", "лом")


@pytest.mark.parametrize("title", ["Отряд", "Персонажи"])
def test_the_first_edit_of_the_old_tab_gets_a_line_within_one_read(theirs, title):
    add(theirs, title, THEIRS)
    theirs.link()
    agree(theirs)
    old = theirs.book.tab(ASIDE if title == "Персонажи" else title)
    old.title = "Наши"
    assert theirs.poll(3) == ""
    theirs.server.calls.clear()
    old.type(2, 3, "1/6")
    assert theirs.poll() == (
        "⚠️ Правки на вкладке «Наши» в игру не попадают: "
        "после импорта действует вкладка «Персонажи»."
    )
    assert (theirs.server.count("read"), theirs.server.count("write")) == (1, 0)
    old.type(2, 3, "2/6")
    assert theirs.poll(3) == ""


def test_the_old_tab_may_be_deleted(theirs):
    add(theirs, "Отряд", THEIRS)
    theirs.link()
    agree(theirs)
    theirs.book.delete_tab("Отряд")
    assert theirs.poll(2) == ""
    theirs.server.calls.clear()
    theirs.poll()
    assert theirs.server.count("read") == 1


def test_corrections_ask_nothing_of_google(theirs, begun):
    add(theirs, "Отряд", THEIRS)
    theirs.link()
    theirs.server.calls.clear()
    assert "Нашёл 1 героя" in tap(begun, "Строки", "Мира", "Не герой") + theirs.poll(2)
    assert theirs.server.calls == []
    agree(theirs)
    assert coins(begun) == {"Торин": 35}


def test_beside_our_own_tab_their_creatures_are_offered(theirs, begun):
    add(theirs, "Персонажи", PLAIN)
    add(theirs, "Монстры", "Имя | ХП | Броня\nУпырь | 12 | 8")
    heard = theirs.link()
    assert ("привязана" in heard, "Упырь ❤️ 12 · 🛡 8" in heard, "⚠️" in heard) == (True, True, False)
    agree(theirs)
    assert "8" in begun.say(ANYA, "/me Упырь")
