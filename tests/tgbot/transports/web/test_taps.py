from tests.tgbot.transports.web import scenes
from tests.tgbot.transports.web.reading import Reader, game


def test_a_tap_that_arrives_twice_counts_once():
    chat = game(scenes.CAMP)
    anya = Reader(chat, "Аня")
    assert anya.send("Здоровье −1").done
    assert "уже засчитано" in anya.send("Здоровье −1").reply.text
    assert chat["Торин"].health == 3
    anya.refresh().tap("Здоровье −1")
    assert chat["Торин"].health == 2


def test_a_tap_on_a_stale_page_does_nothing_and_says_why():
    chat = game(scenes.FIELD)
    anya = Reader(chat, "Аня").tap("Орк")
    chat.play("Аня: /defend")
    before = chat.record, chat.dice.rolled
    tapped = anya.send("Атака: меч")
    assert (tapped.done, "изменилось" in tapped.reply.text) == (False, True)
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
    assert "только мастер" in anya.send("Полный отдых").reply.text
    assert chat["Торин"].health == 4
