"""Clocks."""

import pytest

from tests.tgbot.game.notebook.writing import told


def test_an_open_clock_is_moved_by_the_gm_and_read_by_anyone(party):
    party.play("Мастер: /clock Чёрный ритуал 6")
    assert "●●○○○○ 2/6" in party.play("Мастер: /clock ритуал +2")
    party.play("Мастер (лично): /clock черный ритуал −1")
    assert "только мастер" in party.play("Аня: /clock ритуал +1")
    assert "Чёрный ритуал: ●○○○○○" in party.play("Аня: /recap")
    party.play("Мастер: /clock убрать ритуал\nМастер: /undo\nМастер: /undo")
    assert "2/6" in party.play("Аня: /clock")


@pytest.mark.parametrize(
    "words", ["Ритуал 13", "Ритуал 0", "Ритуал 7/6", "6", "Ритуал +1", "Два слова"]
)
def test_a_clock_that_cannot_be_is_refused(party, words):
    assert party.play(f"Мастер: /clock {words}")
    assert party.record.clocks == ()


def test_the_gm_is_told_once_with_the_page_of_that_name(mill):
    assert told(mill, "Мастер (лично): /clock Шлюз 2")[0] == ""
    group, gm = told(mill, "Мастер: /clock Шлюз +5")
    assert ("Шлюз" in group, "🔔" in gm, "За воротом" in gm) == (False, True, True)
    assert "🔔" not in told(mill, "Мастер (лично): /clock Шлюз +1")[1]
    assert "Шлюз" not in mill.play("Аня: /log") + mill.play("Мастер: /recap")


def test_nights_of_either_kind_move_a_clock(party):
    party.play("Мастер (лично): /clock Караван три ночи\nМастер: /rest")
    assert "Караван" not in party.play(":wait 24h")
    answer = party.play(":wait 48h")
    assert answer.count("🔔") == 1
    assert "Караван" not in answer[answer.index("🌙") :].partition("(лично мастеру)")[0]
    assert "Караван" not in party.play(":wait 24h")


def test_taking_nights_back_winds_a_clock_back(party):
    party.play("Мастер (лично): /clock Прилив 4 ночи открыто\nМастер: /clock Прилив +1")
    assert "3/4" in party.play("Мастер: /rest 2 ночи")
    party.play("Мастер: /undo")
    assert "1/4" in party.play("Аня: /clock")


def test_a_secret_clock_stays_so_until_it_is_revealed(party):
    party.play("Мастер: /clock Погоня 4 тайно\nМастер: /clock Погоня 2/8")
    assert "Погоня" not in party.play("Аня: /clock") + party.play("Аня: /log")
    assert "Погоня: ●●○○○○○○" in told(party, "Мастер (лично): /reveal погоня")[0]
