"""Turns of phrase that mean more than their numbers."""

import pytest

from tests.playing import DUEL
from tgbot.transports.terminal import person


@pytest.mark.parametrize(
    "line",
    [
        "Мастер: /hp Торин получил 3",
        "Мастер: /hp Торин +2 к максимуму",
        "Мастер: /hp Торин +2 временных",
        "Мастер: /xp 1 не Мире",
        "Мастер: /hp всем -1 Миру не трогать",
        "Мастер: /npc Барон удалить",
        "Аня: /set заметки + и высоты",
        "Аня: /vs сила Мира ловкость у орка преимущество",
    ],
)
def test_what_would_be_done_wrongly_is_refused(party, line):
    party.refused(line)


@pytest.mark.parametrize("typed", ["получил 3 урона", "ранен на 3", "-3, щит не спас"])
def test_a_wound(party, typed):
    party.play(f"Мастер: /hp Торин {typed}")
    assert party["Торин"].health == 17


@pytest.mark.parametrize(
    ("said", "who"),
    [
        ("у меня преимущество", "Торин, Сила"),
        ("преимущество у Торина", "Торин, Сила"),
        ("у Миры преимущество", "Мира, Ловкость"),
    ],
)
def test_whose_advantage(party, said, who):
    answer = party.play(f"Аня: /vs сила Мира ловкость {said}")
    assert answer.count("с преимуществом") == 1
    assert f"{who} с преимуществом" in answer
    assert "⚠️" not in answer


@pytest.mark.parametrize("said", ["против 9", "с бонусом 1", "с преимом"])
def test_more_words_that_a_check_obeys(party, said):
    assert "Успех" in party.play(f":dice 4 3 6\nАня: /check сила {said}")


@pytest.mark.parametrize(
    "typed", ["4д6 без худшего", "2д20 лучший", "3д6 взрывные", "д20+5, ещё раз"]
)
def test_words_that_a_plain_roll_does_not_obey_are_named(party, typed):
    assert "⚠️" in party.play(f"Аня: /r {typed}")


def test_the_best_friend_is_a_caption(party):
    assert "⚠️" not in party.play("Аня: /r 2д6 лучший друг")


def test_two_known_things_are_two(party):
    party.play("Аня: /take меч и щит в руки\nАня: /take хлеб и соль")
    assert (party["Торин"].hands, party["Торин"].backpack) == (("меч", "щит"), ("хлеб и соль",))


def test_a_longer_name_is_no_other_person(party):
    assert "⚠️" not in party.play("Аня: /set имя Торин Дубощит")


def test_a_gms_reply_to_a_player(party):
    def reply(text):
        party.terminal.dispatcher.handle(party.incoming("Мастер", text, reply_to=person("Аня")))
        return "".join(party.terminal.feed(""))

    assert "20 → 19" in reply("/hp -1")
    assert "⚠️" in reply("/xp 1")


def test_an_order_of_two_deeds_with_a_comma(party):
    party.play("Мастер: /set Торин скорость 3\nМастер: /field Торин против Миры")
    assert "оборона" in party.play("Боря: /order атака Торина, оборона")


def test_a_tap_in_the_group_does_not_read_out_a_private_order(party):
    party.play(f"{DUEL}Боря (лично): /order бежать")
    assert "приказ уже отдан." in party.play("Боря: [Приказ на свой ход]")


def test_a_whisper_says_how_to_answer(party):
    assert "[🤫 Ответить]" in party.play("Аня (лично): /whisper мастеру краду кошель")
    assert "Торин, Мира:" in party.refused("Мастер (лично): /whisper всем кроме Миры она шпион")
