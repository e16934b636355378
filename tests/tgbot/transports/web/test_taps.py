import pytest

from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.reading import Reader, game


@pytest.mark.parametrize("label", ["Опыт +1", "Ночь", "Полный отдых"])
def test_a_stale_page_of_the_gms_gives_nothing_twice(label):
    gm = Reader(game(scenes.CAMP), "Мастер")
    assert [gm.send(label).done for _ in range(2)] == [True, False]


def test_a_repeating_button_counts_each_tap_of_one_page():
    chat = game(scenes.CAMP)
    anya = Reader(chat, "Аня")
    assert all(anya.send("Здоровье −1").done for _ in range(3))
    assert chat["Торин"].health == 1


def test_a_ware_is_not_bought_at_a_price_that_was_not_shown():
    chat = game(scenes.CAMP)
    anya = Reader(chat, "Аня", "panel=shop:")
    chat.play("Мастер: /define Факел (цена 30)")
    assert not anya.send("Факел").done


@pytest.mark.parametrize(
    "meanwhile",
    [
        "Аня: /end\nБоря: /drink зелье\nМастер: /next\nМастер: /next",
        "Мастер: /stop\n:dice 20 1\nМастер: /field Мира против волка\nБоря: /end",
    ],
)
@pytest.mark.parametrize("label", ["Выпить", "Бежать"])
def test_an_order_is_for_the_battle_as_its_page_showed_it(meanwhile, label):
    chat = game(f"{scenes.FIELD}\nМастер: /set Мира пояс зелье лечения x2")
    borya = Reader(chat, "Боря").tap("Мира")
    chat.play(meanwhile)
    before = chat.record
    assert "Пока вы выбирали" in borya.send(label).html
    assert chat.record == before


def test_a_tap_on_a_stale_page_does_nothing_and_says_why():
    chat = game(scenes.FIELD)
    anya = Reader(chat, "Аня").tap("Орк")
    chat.play("Аня: /defend")
    before = chat.record, chat.dice.rolled
    tapped = anya.send("Атака: меч")
    assert (tapped.done, "изменилось" in tapped.html) == (False, True)
    assert (chat.record, chat.dice.rolled, chat.terminal.feed("")) == (*before, [])


def test_a_change_elsewhere_leaves_a_tap_good():
    chat = game(scenes.FIELD)
    anya = Reader(chat, "Аня").tap("Орк")
    chat.play("Боря: /coins +1")
    assert anya.send("Атака: меч").done


def test_undo_takes_back_only_the_command_that_was_shown():
    chat = game(scenes.CAMP)
    gm = Reader(chat, "Мастер")
    chat.play("Боря: /coins 9")
    assert not gm.send("Отменить").done
    assert chat["Мира"].coins == 9


def test_a_button_is_its_readers_and_is_permitted_again_when_tapped():
    chat = game(f"{scenes.CAMP}\nМастер: /gm Аня")
    anya, borya = Reader(chat, "Аня", "screen=gm"), Reader(chat, "Боря")
    borya.markup = anya.markup
    assert not borya.send("Полный отдых").done
    chat.play("Мастер: /gm Аня нет")
    assert not anya.send("Полный отдых").done
    assert chat["Торин"].health == 4
