"""The tab «Справочник», and the campaign's own numbers in «Справка»."""

import pytest

from rules.model import definitions, house, limits
from tests.tgbot.sheets import workbooks
from tests.tgbot.sheets.stage import GM
from tests.tgbot.sheets.test_formats import FILES
from tests.tgbot.sheets.test_limits import export
from tests.tgbot.sheets.test_upload import send
from tgbot.sheets.local import sync_workbook

TAB = "Справочник"
PRICES = [["Название", "Цена"], ["Меч", "12"], ["Эль", "1"]]
LORE = [["Название", "Свойства", "Цена"], ["Корона", "светится", "бесценна"]]


def entry(stage, name):
    found = definitions.named(name, house.in_force(stage.game, stage.door.ruleset))
    return found and (found.tags, found.price)


def add_row(live, *texts):
    tab = live.book.tab(TAB)
    row = max(r for r, line in enumerate(tab.values()) if any(line)) + 1
    for column, text in enumerate(texts):
        tab.type(row, column, text)


def names(live):
    return [row[0] for row in live.book.tab(TAB).values()[1:] if row and row[0]]


def test_the_tab_follows_define_and_its_removal(live, stage):
    usual = names(live)
    assert {"Яд", "Меч"} < set(usual)
    stage.say(GM, "/define Оберег (броня +1, цена 30)")
    live.poll(2)
    assert [live.book.read("Оберег", h, TAB) for h in ("Свойства", "Цена")] == ["броня +1", 30]
    stage.say(GM, "/define удалить Оберег")
    assert (live.poll(3), names(live), entry(stage, "Оберег")) == ("", usual, None)


@pytest.mark.parametrize(
    "row",
    [
        ("Оберег", "броня +1, мелочь", "30"),
        ("Оберег", "(броня +1, мелочь)", "30 зм"),
        ("Оберег", "броня +1; цена 30; мелочь"),
        ("Оберег (броня +1, мелочь, цена 30)",),
    ],
)
def test_a_new_row_defines_a_thing_that_somebody_wears(live, stage, row):
    stage.say(GM, "/set Торин надето Оберег")
    add_row(live, *row)
    heard = live.poll(4)
    assert (heard.count("новая запись"), "⚠️" in heard) == (1, False)
    assert entry(stage, "Оберег") == ("броня +1, мелочь", 30)
    assert (live.book.read("Торин", "Броня"), live.book.read("Оберег", "Цена", TAB)) == (7, 30)


def test_cells_of_one_entry_merge_with_the_chat(live, stage):
    stage.say(GM, "/define Меч (лёгкое, атака +1, цена 10)")
    live.book.type("Меч", "Цена", "14", TAB)
    live.book.type("Лук", "Цена", "", TAB)
    live.poll(2)
    assert (entry(stage, "Меч"), entry(stage, "Лук")) == (("лёгкое, атака +1", 14), ("", None))


@pytest.mark.parametrize(
    ("name", "header", "text", "cause"),
    [
        ("Меч", "Цена", "дорого", "целое число"),
        ("Меч", "Цена", "-1", "от 0 до"),
        ("Меч", "Название", "лук", "уже есть"),
        ("Меч", "Название", "", "/define удалить"),
        ("Кровотечение", "Название", "Рана", "переименовать его нельзя"),
        ("Яд", "Свойства", "1 урон (за раунд", "скобка"),
    ],
)
def test_a_bad_cell_gets_its_value_back(live, stage, name, header, text, cause):
    was = live.book.read(name, header, TAB)
    live.book.type(name, header, text, TAB)
    assert cause in live.poll(2)
    assert (stage.game.definitions, live.book.read(name, header, TAB)) == ((), was)


@pytest.mark.parametrize("name", ["яд", " ЯД "])
def test_a_second_row_of_one_name_defines_nothing(live, stage, name):
    add_row(live, name)
    assert "уже есть" in live.poll(4)
    assert stage.game.definitions == ()


def test_a_tag_that_is_not_understood_is_named(live):
    live.book.type("Меч", "Свойства", "броня +много", TAB)
    assert "⚠️" in live.poll(2)


@pytest.mark.parametrize("rows", [PRICES, LORE])
def test_a_groups_own_tab_of_that_title_is_left_alone(unlinked, stage, rows):
    unlinked.book.add_tab(TAB, rows)
    before = unlinked.book.tab(TAB).values()
    assert (unlinked.link() + unlinked.poll(3)).count(f"«{TAB}» ваша") == 1
    assert (unlinked.book.tab(TAB).values(), stage.game.definitions) == (before, ())
    unlinked.book.tab(TAB).title = "Цены"
    unlinked.poll(3)
    assert "Яд" in names(unlinked)


def test_a_groups_own_tab_with_our_headers_is_read(unlinked, stage):
    unlinked.book.add_tab(TAB, [LORE[0], ["Оберег", "броня +1", "30"], ["Меч", "", "12"]])
    assert "⚠️" not in unlinked.link() + unlinked.poll(2)
    assert (entry(stage, "Оберег"), entry(stage, "Меч")) == (("броня +1", 30), ("", 12))


@pytest.mark.parametrize("title", [TAB, "Лавка"])
def test_a_first_workbook_keeps_a_price_list_of_its_own(begun, tmp_path, title):
    def add(book):
        tab = book.create_sheet(title)
        for row in (["Название", "Цена", "ID"], ["Эль", 1, 7]):
            tab.append(row)

    path, found = tmp_path / "table.xlsx", {}
    path.write_bytes(workbooks.changed(FILES[0].read_bytes(), add))
    sync_workbook(begun.door, begun.campaign_id, path)
    workbooks.changed(path.read_bytes(), lambda b: found.update({t.title: t.max_row for t in b}))
    assert (found[title], TAB in found, begun.game.definitions) == (2, True, ())


def test_a_files_definition_counts_for_its_heroes_at_once(stage, tmp_path):
    path = tmp_path / "table.xlsx"
    sync_workbook(stage.door, stage.campaign_id, path)
    data = workbooks.changed(path.read_bytes(), lambda b: b[TAB].append(["Кора", "броня +2"]))
    path.write_bytes(workbooks.typed(data, "Торин", "Состояния", "Кора"))
    sync_workbook(stage.door, stage.campaign_id, path)
    assert workbooks.cell(path.read_bytes(), "Торин", "Броня").value == 8


def test_an_upload_defines_as_much_as_a_game_takes(stage):
    def add(book):
        for number in range(limits.DEFINITIONS + 5):
            book[TAB].append([f"Оберег {number}", "броня +1", number])

    assert "не может быть больше 300" in send(stage, workbooks.changed(export(stage), add))
    assert (len(stage.game.definitions), entry(stage, "Оберег 299")) == (300, ("броня +1", 299))


def test_the_guide_and_the_armour_follow_the_house_rules(live, stage):
    assert "Домашние" not in str(live.book.tab("Справка").values())
    stage.say(GM, "/house порог 9")
    stage.say(GM, "/house броня 7")
    live.poll(2)
    guide = str(live.book.tab("Справка").values())
    assert ("Домашние правила" in guide, "9 и больше — успех" in guide) == (True, True)
    assert live.book.read("Торин", "Броня") == 7
    assert workbooks.cell(export(stage), "Торин", "Броня").value == 7
