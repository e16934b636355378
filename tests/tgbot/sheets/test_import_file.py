"""A group's own file: the preview, the answer to it, and a corrected file."""

from datetime import timedelta
from unicodedata import normalize

import pytest

from tests.tgbot.sheets.importing import PLAIN, THEIRS, button, coins, press, send, workbook
from tests.tgbot.sheets.stage import ANYA, GM, Stage
from tgbot.game import clock

FILE = workbook(Лист1=THEIRS)
CORRECTED = workbook(Лист1=THEIRS.replace("35 зм", "50").replace("| 12 ", "| 20 "))


def test_the_preview_shows_heroes_guesses_and_what_is_left_out(begun):
    assert send(begun, FILE).splitlines() == [
        "🔎 Нашёл 2 героев: вкладка «Лист1», по строкам.",
        "",
        "Торин (Аня)",
        "❤️ 4/6 · 🛡 8 · 💰 35 · ур. 1, опыт 0",
        "Сила +2 · Ловкость +0 · Воля +0",
        "Руки: меч, щит",
        "Надето: кольчуга",
        "Рюкзак: мел",
        "",
        "Мира (Боря)",
        "❤️ 3/4 · 🛡 6 · 💰 12 · ур. 1, опыт 0",
        "Сила +0 · Ловкость +0 · Воля +0",
        "Руки: лук",
        "",
        "Понял так: «Персонаж» — имя, «Имя» — игрок, «ХП» — здоровье, «Золото» — монеты, "
        "«Инвентарь» — вещи.",
        "Оружие и щит из списка вещей дал в руки, доспех надел.",
        "Не беру: столбец «Класс»; строку «Итого»; текст в A1 «Поход на Чёрную башню».",
        "",
        "Всё верно? Мастер, жмите «Импорт». Если нет, поправьте кнопками ✏️.",
    ]
    assert coins(begun) == {}


def test_imported_heroes_are_claimed_by_buttons_and_fight(begun):
    send(begun, FILE)
    assert "только мастер" in press(begun, "Импорт", ANYA)
    press(begun, "Импорт")
    press(begun, "Торин", ANYA)
    begun.say(GM, "/battle 2 гоблина")
    assert begun.hero().owner == ANYA.id
    assert begun.game.battle.find(begun.hero("Мира").id)


def test_it_applies_once_and_undo_takes_it_back_whole(begun):
    send(begun, FILE)
    press(begun, "Импорт")
    assert "уже сработала" in press(begun, "Импорт")
    assert "уже ответили" in press(begun, "Не нужно")
    assert coins(begun) == {"Торин": 35, "Мира": 12}
    begun.say(GM, "/undo")
    assert "Сначала пришлите" in begun.say(GM, "/import да")
    assert coins(begun) == {}


def test_a_newer_preview_makes_the_older_one_stale(begun):
    send(begun, FILE)
    older = button(begun, "Импорт")
    send(begun, CORRECTED)
    assert "был новый" in press(begun, "", data=older)
    begun.say(GM, "/импорт да")
    assert coins(begun) == {"Торин": 50, "Мира": 20}


def test_the_preview_survives_a_restart(tmp_path):
    stage = Stage(tmp_path / "prival.db")
    stage.say(GM, "/start")
    send(stage, FILE)
    stage.door.db.close()
    press(stage := Stage(tmp_path / "prival.db"), "Импорт")
    assert (stage.hero().hands, stage.hero().health) == (("меч", "щит"), 4)
    stage.door.db.close()


@pytest.mark.parametrize(
    ("lines", "replaced"),
    [
        ([], True),
        (["/coins +1", "/undo"], True),
        (["/hp Торин -1"], False),
        (["/coins +1", "/coins -1"], False),
        (["/battle Торин против гоблина", "/stop"], False),
    ],
)
def test_a_corrected_file_replaces_only_those_who_have_not_played(begun, lines, replaced):
    send(begun, FILE)
    press(begun, "Импорт")
    begun.say(GM, "/claim Торин")
    for line in lines:
        begun.say(GM, line)
    assert ("Торин (Аня) 🔄" if replaced else "Торин (Аня) ⛔") in send(begun, CORRECTED)
    press(begun, "Импорт")
    assert coins(begun) == {"Торин": 50 if replaced else 35, "Мира": 20}
    assert begun.hero().owner == GM.id
    begun.say(GM, "/undo")
    assert coins(begun) == {"Торин": 35, "Мира": 12}


def test_neither_a_night_nor_an_earlier_correction_is_play(begun):
    for data in (FILE, CORRECTED, CORRECTED):
        send(begun, data)
        press(begun, "Импорт")
    begun.now += timedelta(days=1)
    clock.run_due(begun.door, begun.campaign_id)
    assert begun.hero().health == 5
    send(begun, FILE)
    press(begun, "Импорт")
    assert coins(begun) == {"Торин": 35, "Мира": 12}


def test_whoever_plays_or_comes_after_the_preview_is_not_replaced(begun):
    begun.say(ANYA, "/new Торин 0 1 2")
    assert "🔄" in send(begun, FILE)
    begun.say(ANYA, "/coins +1")
    begun.say(GM, "/new Мира 0 1 2")
    assert "не тронул: Торин, Мира" in press(begun, "Импорт")
    assert coins(begun) == {"Торин": 1, "Мира": 0}


def test_a_corrected_name_replaces_the_misspelt_one_and_a_new_one_is_added(begun):
    for drawn in (THEIRS.replace("Торин ", "Торн"), THEIRS, THEIRS.replace("Мира", "Кира")):
        send(begun, workbook(Лист1=drawn))
        press(begun, "Импорт")
    assert list(coins(begun)) == ["Торин", "Мира", "Кира"]


def test_our_own_headers_need_no_tap_unless_something_would_be_lost(begun):
    assert "Торин в игре" in send(begun, workbook(Персонажи=PLAIN))
    assert "ничего нового" in send(begun, workbook(Персонажи=PLAIN))
    assert "🔄" in send(begun, workbook(Персонажи=PLAIN.replace("35", "1")))
    begun.say(GM, "/undo")
    assert "столбец «Класс»" in send(begun, workbook(Персонажи="Имя|Класс|Монеты\nГлеб|вор|3"))
    assert coins(begun) == {}


def test_a_csv_from_russian_excel(begun):
    send(begun, "Имя;ХП;Золото\r\nТорин;04.июн;35\r\n".encode("cp1251"))
    press(begun, "Импорт")
    assert (begun.hero().health, begun.hero().max_health, begun.hero().coins) == (4, 6, 35)


@pytest.mark.parametrize("header", ["Имя", "Герой"])
def test_letters_that_a_mac_took_apart_are_put_together(begun, header):
    text = f"{header},Здоровье,Слоты заклинаний\nФёдор Рыжий,5,2\n"
    send(begun, normalize("NFD", text).encode())
    press(begun, "Импорт")
    assert begun.hero("Фёдор Рыжий").spell_slots == 2


def test_a_file_with_no_party_is_told_what_was_looked_at(begun):
    heard = send(begun, workbook(Смета="Пицца | 900", Пусто="", Карта="Север | горы"))
    assert "Партии я не нашёл.\n\nНе беру: вкладки «Смета», «Карта»." in heard


def crowd(size):
    names = (f"{'Д' * 37}{a}{b}" for a in "абвгдежз" for b in "абвгдежзик")
    rows = (f"{next(names)} | Аня | 9999/9999 | много | {'вещь, ' * 30}" for _ in range(size))
    return workbook(Лист1="Герой | Игрок | ХП | Сила | Вещи\n" + "\n".join(rows))


@pytest.mark.parametrize("size", [1, 8, 20, 60])
def test_any_party_fits_one_message(begun, size):
    heard = send(begun, crowd(size))
    assert heard.count("❤️") == size
    assert len(heard.encode("utf-16-le")) <= 2 * 4096
    press(begun, "Импорт")
    assert len(begun.game.characters) == size == sum(map(len, begun.sent[0].keyboard))


@pytest.mark.parametrize("size", [59, 61])
def test_too_many_heroes_are_refused_at_once(stage, size):
    assert "не больше 60" in send(stage, crowd(size))
    assert button(stage, "Импорт") is None
