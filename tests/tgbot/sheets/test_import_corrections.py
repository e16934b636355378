"""The GM corrects a preview by taps, and it brings creatures and prices too."""

from io import BytesIO
from random import Random

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill

from tests.tgbot.sheets.importing import THEIRS, button, coins, press, send, tap, workbook
from tests.tgbot.sheets.stage import ANYA, GM

TWO = "Имя | Бодрость | Золото\nТорин | 6 | 35\nМира | 4 | 12\nКлык | 3 | 0"
MONSTERS = "Название | ХП | Атака\nБолотник | 8 | 1\nУпырь | 12 | 2"
SHOP = "Товар | Цена\nКошка с крюком | 5 зм\nСвятая вода | 25"
WORLD = workbook(Партия=THEIRS, Монстры=MONSTERS, Магазин=SHOP)


def test_corrections_redraw_the_preview_in_place(begun):
    assert "Не беру: столбец «Бодрость»" in send(begun, workbook(Лист1=TWO))
    assert "«Бодрость» — здоровье" in tap(begun, "Столбцы", "Бодрость", "Здоровье")
    heard = tap(begun, "Строки", "Клык", "Не герой")
    assert "Нашёл 2 героев" in heard
    assert "строку «Клык»" in heard
    assert [message.tap.manner for message in begun.sent] == ["replace"]
    assert coins(begun) == {}
    press(begun, "Импорт")
    assert (coins(begun), begun.hero().health) == ({"Торин": 35, "Мира": 12}, 6)


def test_corrections_are_the_gms_and_can_be_taken_back(begun):
    first = send(begun, workbook(Лист1=TWO))
    assert "только мастер" in press(begun, "Строки", ANYA)
    tap(begun, "Строки", "Клык", "Не герой")
    assert press(begun, "Сбросить") == first
    older = button(begun, "Столбцы")
    press(begun, "Импорт")
    assert "Ничего не меняю" in press(begun, "", data=older)


def test_where_no_party_is_found_the_gm_points_at_a_tab_and_its_names(begun):
    send(begun, workbook(Смета="Пицца | 900", Наши="Водит | Кличка\nАня | Торин\nБоря | Мира"))
    assert button(begun, "Импорт") is None
    assert "Нашёл 2 героев" in tap(begun, "Вкладки", "Наши", "где имена", "Столбец B")
    press(begun, "Импорт")
    assert list(coins(begun)) == ["Торин", "Мира"]


def test_scores_are_bonuses_after_one_tap(begun):
    assert "«СИЛ 16» читаю как +3, а не +16" in send(begun, workbook(Лист1="Имя|СИЛ\nТорин|16"))
    tap(begun, "как +16", "Импорт")
    assert begun.hero().strength == 16


def test_remarks_that_do_not_fit_are_a_tap_away(begun):
    send(begun, workbook(Партия=THEIRS, **{f"Глава {n}": "шли" for n in range(40)}))
    assert "«Глава 39»" in press(begun, "Все замечания")


def test_creatures_and_prices_arrive_and_undo_takes_them_back(begun):
    before = begun.game
    assert "Упырь ❤️ 12 · атака 2" in send(begun, WORLD)
    assert begun.game == before
    press(begun, "Импорт")
    assert "12" in begun.say(ANYA, "/me Упырь")
    assert "25" in begun.say(ANYA, "/define Святая вода")
    begun.say(GM, "/undo")
    assert (begun.game.creatures, begun.game.definitions, coins(begun)) == ((), (), {})


def test_the_purse_arrives_once(begun):
    data = workbook(Лист1=THEIRS + "Общак | | | | | 120 | факел x2")
    assert "В «Общак» (вкладка «Лист1»): 120 монет, факел ×2." in send(begun, data)
    press(begun, "Импорт")
    assert "⚠️ В общаке уже что-то есть" in send(begun, data)
    press(begun, "Импорт")
    assert (begun.game.purse_coins, begun.game.purse) == (120, ("факел", "факел"))


def test_a_file_is_known_by_its_name(begun):
    send(begun, "Имя\tЗдоровье\tАтака\nУпырь\t12\t2\n".encode(), "Бестиарий.tsv")
    press(begun, "Импорт")
    assert ([each.name for each in begun.game.creatures], coins(begun)) == (["Упырь"], {})


@pytest.mark.parametrize("name", ["партия.ods", "партия.XLS"])
def test_other_formats_get_the_way_out(begun, name):
    assert "формат .xlsx" in send(begun, b"PK\x03\x04", name)


def test_in_private_they_arrive_as_secrets_and_the_group_hears_nothing(begun):
    journal = begun.say(ANYA, "/log")
    assert "Упырь 🔒" in send(begun, WORLD, chat=GM.id)
    chats = {message.chat_id for message in begun.sent}
    assert "Сначала пришлите" in begun.say(GM, "/import да")
    for label in ("Строки", "Мира", "Не герой", "Импорт"):
        press(begun, label, chat=GM.id)
        chats |= {message.chat_id for message in begun.sent}
    assert (chats, list(coins(begun))) == ({GM.id}, ["Торин"])
    assert [each.secret for each in begun.game.creatures] == [True, True]
    assert (begun.game.definitions, len(begun.game.secret_definitions)) == ((), 2)
    assert begun.say(ANYA, "/log") == journal


def test_a_preview_in_the_group_does_not_depend_on_secrets(begun):
    first = send(begun, WORLD)
    send(begun, workbook(Монстры=MONSTERS.replace("12", "99"), Магазин=SHOP), chat=GM.id)
    press(begun, "Импорт", chat=GM.id)
    assert send(begun, WORLD) == first
    assert "⚠️" not in press(begun, "Импорт")
    ghouls = {c.secret: c.health for c in begun.game.creatures if c.name == "Упырь"}
    assert ghouls == {True: 99, False: 12}


def test_what_a_workbook_strikes_out_or_hides(begun):
    drawn = "Имя | ХП | Вещи | Опыт\nТорин | 6 | - | 9\nМира | 4\nБран | 3"
    book = openpyxl.load_workbook(BytesIO(workbook(Лист1=drawn)))
    tab = book.active
    tab["A3"].font = Font(strike=True)
    tab["C2"] = CellRichText("мел, ", TextBlock(InlineFont(strike=True), "лом"))
    tab.row_dimensions[4].hidden = tab.column_dimensions["D"].hidden = True
    book.save(file := BytesIO())
    heard = send(begun, file.getvalue())
    assert [line for line in heard.splitlines() if "⚠️" in line] == [
        "⚠️ «Мира» — в таблице это зачёркнуто, поэтому не беру.",
        "⚠️ «Бран» — в таблице это скрыто, поэтому не беру.",
        "⚠️ Торин, Вещи «мел, лом»: зачёркнутое не беру, остаётся «мел».",
        "⚠️ «Опыт» — в таблице это скрыто, поэтому не беру.",
    ]
    press(begun, "Импорт")
    assert (list(coins(begun)), begun.hero().backpack, begun.hero().xp) == (["Торин"], ("мел",), 0)


def test_a_ledger_is_five_taps_away(begun):
    send(begun, workbook(Партия="Имя|ХП\nТорин|6\nМира|4", Счёт="|Торин|Мира\n1|10|5\n2|-3|5"))
    tap(begun, "Вкладки", "Счёт", "тех же героев", "Монеты", "Сложить монеты", "Импорт")
    assert coins(begun) == {"Торин": 7, "Мира": 10}


def test_a_doubtful_cell_is_picked_or_typed(begun):
    send(begun, workbook(Лист1="Имя|ХП|Золото\nТорин|8 → 5|12+30"))
    tap(begun, "Ячейки", "12+30", "42", "Ячейки", "8 → 5", "Напишу")
    heard = begun.say(GM, "5 из 8")
    assert "❤️ 5/8" in heard
    assert "⚠️" not in heard
    press(begun, "Импорт")
    assert (begun.hero().health, begun.hero().max_health, begun.hero().coins) == (5, 8, 42)


def test_notes_and_what_lies_past_the_limits_are_named(begun):
    book = openpyxl.load_workbook(BytesIO(workbook(Лист1="Имя|ХП|Золото\nТорин|6|=5+5", Б="а")))
    book.active["C2"].comment = Comment("ещё 40 у трактирщика", "Аня")
    book.active["H9"].comment = Comment("посох проклят", "Аня")
    book.active["DA2"] = "Мира"
    book.save(file := BytesIO())
    heard = send(begun, file.getvalue())
    assert "примечания к C2 «ещё 40 у трактирщика», H9 «посох проклят»." in heard
    assert "Не дочитал до конца, там слишком много: «Лист1»." in heard


def test_what_the_game_supplies_or_changes_is_told(begun):
    heard = send(begun, workbook(Лист1="Имя|Уровень|Опыт\nТорин|1|7"))
    assert "Здоровья не нашёл, дам начальное: «Торин»." in heard
    assert "⚠️ Торин: уровень по правилам выходит 3, а не 1." in heard


def test_a_csv_of_one_quoted_column(begun):
    lines = '"Эльга — следопыт, хп 5/6, 18 зм, лук"\n"Дрог — варвар, хп 9, 2 зм"\n'
    assert "«следопыт», «лук», «варвар»" in send(begun, lines.encode(), "партия.csv")
    press(begun, "Импорт")
    assert coins(begun) == {"Эльга": 18, "Дрог": 2}


def test_what_a_workbook_says_by_formats_and_colours(begun):
    book = openpyxl.load_workbook(BytesIO(workbook(Лист1="Имя|ХП|Золото\nТорин|1|35\nМира|4|12")))
    tab = book.active
    tab["B2"].number_format, tab["C2"].number_format = "0%", '0" см"'
    tab["C3"].number_format = '#,##0" зм"'
    tab["A2"].font, tab["A3"].fill = Font(bold=True), PatternFill("solid", fgColor="FF0000")
    book.save(file := BytesIO())
    assert [line for line in send(begun, file.getvalue()).splitlines() if "⚠️" in line] == [
        "⚠️ Выделено цветом: «Мира». Беру наравне с остальными, а не пропускаю.",
        "⚠️ Торин, Золото «35 см»: беру только 35.",
        "⚠️ ХП — не понял и не беру: «100 %» (Торин).",
    ]


def test_an_area_that_nothing_has_read_is_corrected_like_a_tab(begun):
    drawn = (
        "Имя|ХП|||Скинулись\nТорин|6|||мел|2\nМира|4|||крюк|1\n\n\n||||Мира|Торин\n||||5|7\n||||1|1"
    )
    send(begun, workbook(Лист1=drawn))
    tap(begun, "Вкладки", "E1:F3", "Это общак")
    tap(begun, "Вкладки", "E6:F8", "тех же героев", "Монеты", "Сложить", "Импорт")
    assert (begun.game.purse, coins(begun)) == (("мел", "мел", "крюк"), {"Торин": 8, "Мира": 6})


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_tapped_a_preview_or_a_menu_comes_back(begun, seed):
    random, before = Random(seed), begun.game
    send(
        begun,
        workbook(
            Партия=f"{THEIRS}\n\n\n|||||||||а|1\n|||||||||б|2", Монстры=MONSTERS, Магазин=SHOP
        ),
    )
    for _ in range(25):
        keys = [key for row in begun.sent[-1].keyboard for key in row]
        going_on = [k for k in keys if not any(x in k.label for x in ("Импорт", "нужно", "Напишу"))]
        assert press(begun, "", data=random.choice(going_on).data)
    assert begun.game == before
