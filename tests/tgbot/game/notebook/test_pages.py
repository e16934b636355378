"""Pages go in, are shown, run by taps, corrected and taken back."""

import pytest

from tests.playing import Chat
from tests.tgbot.game.notebook.writing import GM, MILL, send, titles, told
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox


def test_taking_text_in_is_counted_secret_and_undone(party):
    heroes, answer = party.record.game.characters, send(party, MILL)
    assert "4 страницы" in answer
    assert "⚠️" not in answer
    assert (party["Прохор"].secret, party.record.game.characters) == (True, heroes)
    assert party.dice.rolled == 0
    assert "тетрад" not in party.play("Аня: /log")
    assert told(party, "Мастер (лично): /undo")[0] == ""
    assert (titles(party), party.record.game.creatures) == ([], ())


def test_what_will_not_work_is_named(party):
    party.play("Мастер: /define Оберег (броня +1)")
    bad = ["/battle 2 жабодава", "/плясать", "/forget", "/xp 9", "/define Оберег (броня +5)"]
    good = ["/battle волк", "/hp волк -1", "/morale", "/clock Ночь +1", "/reveal Б", "/coins +1"]
    answer = send(
        party, "\n".join(["# А [[x]]", *bad, *good, "[[Нора]] [[Погода]]", "# Б", "/clock Ночь 3"])
    )
    assert [line for line in bad + good if f"«{line}»" in answer] == bad
    assert "таких страниц нет: «Нора»." in answer
    assert "+5" not in party.play("Аня: /define Оберег")


def test_lines_are_checked_for_a_party_that_is_yet_to_come():
    (chat := Chat()).play("Мастер: /start")
    assert "⚠️" not in send(chat, "# Яма\n/trap все ловкость 1д3\n/xp 1\n/battle орк")


@pytest.mark.parametrize(
    "data",
    [
        "# А\n" + "я" * 8001,
        "".join(f"# {n}\n" for n in range(497)),
        "я" * 600_000,
        b"\0\1\2" * 9,
        " ",
    ],
    ids=["a long page", "too many", "a big file", "no text", "blank"],
)
def test_past_a_limit_nothing_changes(mill, data):
    assert "Принято" not in send(mill, data)
    assert len(titles(mill)) == 4


def test_a_typed_page_runs_none_of_its_commands_and_keeps_telegrams_quotations(party):
    text = "/page Овраг\nКруто вниз.\nТам волк.\n/hp всем -5"
    party.terminal.dispatcher.handle(Incoming(GM.id, GM, text, private=True, quoted_lines={1}))
    party.terminal.dispatcher.handle(party.incoming("Мастер", text.replace("Овраг", "Яр")))
    assert "ничего не записал" in outbox.drain(party.door.db)[-1].text
    assert (titles(party), party["Мира"].health) == (["Овраг"], 20)
    assert told(party, "Мастер (лично): /reveal овраг")[0] == "📖 Овраг\nКруто вниз.\n"


@pytest.mark.parametrize("seat", ["Мастер", "Мастер (лично)"])
def test_a_scene_shows_quotations_and_sends_the_gm_the_page(mill, seat):
    group, gm = told(mill, f"{seat}: /scene плотина")
    assert group == "🎬 Сцена: Плотина\nВода стоит вровень с гребнем.\n"
    assert all(each in gm for each in ("Сторож заперт", "[▶️ /hp всем -1]", "[📖 Шлюз]"))
    assert "Вода стоит" in mill.play("Аня (лично): /page плотине")
    assert "Сторож" not in mill.play("Мастер: /page Плотина")
    mill.play("Мастер: /undo")
    assert "Вода" not in mill.play("Аня: /page Плотина")


def test_no_page_is_shown_by_a_player_or_on_a_guess(mill):
    for line in ("Аня: /scene Плотина", "Мастер: /scene Плот", "Мастер (лично): /scene Шлю"):
        assert "│" not in mill.play(line)
    assert "Пахнет" in told(mill, "Мастер (лично): [Шлюз]")[0]


def test_a_question_that_names_a_page_stays_out_of_the_group(mill):
    send(mill, "# Плотник\n> Стучит.")
    group, gm = told(mill, "Мастер: /reveal Плот")
    assert ("Плотник" in group, "Плотник" in gm) == (False, True)


def test_revealing_a_persons_page_keeps_their_numbers_secret(mill):
    assert "Рыжий" in told(mill, "Мастер (лично): /reveal Прохор")[0]
    assert mill["Прохор"].secret
    mill.play("Мастер (лично): /reveal Прохор\nМастер (лично): [Существо]")
    assert not mill["Прохор"].secret


def test_a_search_finds_other_forms_of_a_word_in_what_the_asker_may_see(mill):
    assert "[Шлюз] [Прохор]" in mill.play("Мастер (лично): /page сапогами")
    mill.play("Мастер: /reveal Шлюз, Прохор")
    answer = mill.play("Аня: /page сапог")
    assert ("Прохор" in answer, "Шлюз" in answer) == (True, False)


def test_a_line_runs_for_the_group_and_is_marked_until_it_is_undone(mill):
    mill.play("Мастер (лично): /page Плотина\n:dice 5")
    assert "= 5" in told(mill, "Мастер (лично): [/r]")[0]
    assert "Мира" in told(mill, "Мастер (лично): [/hp]")[0]
    assert "уже сработала" in mill.play("Мастер (лично): [/hp]")
    assert "[✔️ /hp всем -1]" in mill.play("Мастер (лично): /page Плотина")
    assert "всем" not in mill.play("Аня: /log")
    mill.play("Мастер: /undo")
    assert mill["Мира"].health == 20
    assert "[▶️ /hp всем -1]" in mill.play("Мастер (лично): /page Плотина")


def test_a_line_that_asks_back_is_marked_once_it_has_run(mill):
    mill.play("Мастер (лично): /page Плотина")
    assert told(mill, "Мастер (лично): [/battle]")[0] == ""
    assert "Волк 2" in told(mill, "Мастер (лично): [×2]")[0]
    assert "[✔️ /battle волки]" in mill.play("Мастер (лично): /page Плотина")


def test_a_corrected_file_keeps_what_was_shown_used_drawn_and_made(mill):
    mill.play("Мастер (лично): /scene Плотина\nМастер (лично): [/hp]\n:dice 3")
    mill.play("Мастер (лично): /draw Молва\nМастер: /reveal Прохор\nМастер: /set Прохор сила 2")
    mill.play("Мастер (лично): /reveal Прохор\nМастер (лично): [Существо]")
    corrected = MILL.replace("/hp", "/xp 1\n/hp").replace("# Прохор", "# Омут\n# Прохор")
    answer = send(mill, corrected.replace("гребнем", "краем").replace("/r 1д6", "/r 2д6"))
    assert "новых: 1, исправленных: 1" in answer
    assert "игроки прочтут: «Плотина»" in answer
    assert titles(mill) == ["Плотина", "Шлюз", "Омут", "Прохор", "Молва"]
    assert "больше нет" in mill.play("Мастер (лично): [/r]")
    assert "[▶️ /xp 1]\n  [✔️ /hp всем -1]" in mill.play("Мастер (лично): /page Плотина")
    assert "осталось 1 из 2" in mill.play("Мастер (лично): /page Молва")
    assert not mill["Прохор"].secret
    mill.play("Мастер (лично): /undo")
    assert "гребнем" in mill.play("Аня: /page Плотина")


def test_a_removed_page_comes_back_to_its_place_as_it_was(mill):
    mill.play("Мастер: /reveal Шлюз\nМастер (лично): /page убрать шлюз")
    assert "тиной" not in mill.play("Аня: /page Шлюз")
    mill.play("Мастер (лично): /undo")
    assert (titles(mill)[1], "тиной" in mill.play("Аня: /page Шлюз")) == ("Шлюз", True)
    mill.play("Мастер (лично): /page удалить всё\nМастер (лично): [Да]")
    assert titles(mill) == []


def test_the_export_is_private_and_reads_back_the_same(mill):
    assert "в личке" in mill.play("Мастер: /export тетрадь")
    assert "только мастер" in mill.play("Аня (лично): /export тетрадь")
    mill.terminal.play("Мастер (лично): /export тетрадь")
    assert outbox.drain(mill.door.db)[-1].attachment.text == MILL


@pytest.mark.parametrize("words", ["тайно Прохор лжёт", "Прохор лжёт (секретно)"])
def test_a_secret_note_goes_to_the_notebook(party, words):
    for seat in ("Мастер", "Аня (лично)"):
        party.play(f"{seat}: /note {words}")
    assert titles(party) == []
    assert told(party, f"Мастер (лично): /note {words}")[0] == ""
    assert "\n- Прохор лжёт" in party.play("Мастер (лично): /page Заметки")
    assert party.record.notes == ()


def test_a_solo_game_has_a_notebook_too():
    (chat := Chat()).play("Мастер (лично): /start")
    assert "4 страницы" in send(chat, MILL)
    answer = chat.play("Мастер (лично): /page Шлюз")
    assert ("сапоги" in answer, "в личку" in answer) == (True, False)
