"""Rolls and odds as people ask for them."""

import pytest

from tests.playing import DUEL
from tgbot.chat import inline
from tgbot.chat.dispatch import Dispatcher
from tgbot.messages.envelopes import Incoming
from tgbot.store import outbox
from tgbot.transports.terminal import CHAT, person


def test_a_label_comes_back_as_typed(party):
    answer = party.play(":dice 3 4\nМастер: /r 2д6+1 Крадусь  к 3 стражам за Миру")
    assert "Крадусь  к 3 стражам за Миру" in answer
    assert "= 8" in answer


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("сила", 7),
        ("на силу", 7),
        ("СИЛА, преимущество", 11),
        ("с преимуществом силу", 11),
        ("Торин ловкость", 6),
        ("ловкость скрытность", 10),
        ("скрытность ловкость", 10),
        ("ловкость скрытность преимущество", 10),
        ("ловкость лезу на стену", 6),
        ("ловкость акробатика", 6),
        ("ловкость без преимущества", 6),
        ("ловлю стрелу ловкость", 6),
        ("ловкость прячусь за Мирой", 6),
    ],
)
def test_danger_rolls(party, typed, total):
    party.play("Аня: /levelup специализация Скрытность\n:dice 1 4 5 6")
    assert f"= {total}\n" in party.play(f"Аня: /check {typed}")


@pytest.mark.parametrize("typed", ["", "харизма", "сила помеха", "сила за Миру", "Мира сила"])
def test_a_danger_roll_that_cannot_be_read_rolls_nothing(party, typed):
    party.refused(f"Аня: /check {typed}")


def test_the_ability_can_be_picked_after_a_label(party):
    party.refused("Аня: /check выбиваю дверь")
    assert "выбиваю дверь\n🎲 Торин, Сила" in party.play("Аня: [Сила]")


def test_the_gm_names_a_list_and_is_told_of_a_stranger(party):
    assert "[🎲 Бросить: Мира, Воля]" in party.play("Мастер: /check Торин и Мира воля")
    assert "Гэндальф" in party.refused("Мастер: /check Гэндальф сила")
    assert "Гэндальфа" in party.refused("Мастер: /check сила за Гэндальфа")


def test_a_label_may_come_first(party):
    assert "крадусь\n2д6 + 1: [3, 4] + 1 = 8" in party.play(":dice 3 4\nАня: /r крадусь 2д6+1")


def test_heavy_armor_cancels_advantage_and_says_so(party):
    answer = party.play("Аня: /set надето латы\n:dice 1 4 5\nАня: /check ловкость преимущество")
    assert "= 6" in answer
    assert "отменяет преимущество" in answer


def test_the_gm_asks_everyone_and_each_rolls_once(party):
    party.play("Мастер: /check все воля преимущество")
    assert "= 10" in party.play(":dice 1 4 5\nБоря: [Бросить: Мира]")
    party.refused("Боря: [Бросить: Мира]")
    assert "= 9" in party.play(":dice 1 4 5\nАня: [Бросить: Торин]")


@pytest.mark.parametrize(
    ("line", "winner"),
    [
        ("Мастер: /vs Торин сила Мира ловкость", "Мира"),
        ("Мастер: /vs Мира ловкость против Торина сила", "Торин"),
        ("Аня: /vs сила Мира воля", "Торин"),
        ("Аня: /vs сила Торина против воли Миры", "Торин"),
        ("Аня: /vs Миры сила", "Торин"),
        ("Аня: /vs сила огр сила", "Огр"),
    ],
)
def test_opposed_rolls(party, line, winner):
    assert f"Побеждает {winner}" in party.play(f":dice 3 3 3 3\n{line}")


def test_each_side_of_an_opposed_roll_has_its_own_advantage(party):
    answer = party.play(":dice 3 3 1 4 4\nМастер: /vs Торин сила Мира воля преимущество")
    assert "[3, 3] + 2 = 8" in answer
    assert "[✗1, 4, 4] + 1 = 9" in answer


def test_a_secret_reaches_the_gm_alone_and_stays_out_of_the_journal(party):
    party.dice.load([17])
    Dispatcher(party.door).handle(Incoming(CHAT, person("Аня"), "/secret д20 слежка"))
    private, public = outbox.drain(party.door.db)
    assert (private.chat_id, private.keep) == (person("Мастер").id, True)
    assert "17" in private.text
    assert "17" not in public.text + party.play("Аня: /log")


def test_saved_rolls_are_personal_and_take_a_bonus_and_a_label(party):
    party.play("Аня: /save Урон 2д6+1")
    assert "= 10" in party.play(":dice 3 4\nАня: /r урон+2 по орку")
    party.refused("Боря: /r урон")
    party.play("Аня: /save урон нет")
    party.refused("Аня: /r урон")


def test_a_saved_roll_counts_as_if_in_brackets(party):
    party.play("Аня: /save урон 2д6+4 огнём")
    answer = party.play(":dice 3 4\nАня: /r урон*2 по орку")
    assert "урон огнём по орку" in answer
    assert "= 22" in answer


def test_every_roll_of_a_line_is_answered_and_the_rest_is_named(party):
    answer = party.play(":dice 4 10 3\nАня: /r д20+5 с преимуществом, 1д6 урон +2")
    assert all(part in answer for part in ("= 15", "= 3", "⚠️ Не учтено в броске: «+2»"))


def test_inline_rolls_are_fresh_and_show_no_result_beforehand(party):
    party.dice.load([17, 13])
    (first,), (second,) = (inline.rolls(party.door, person("Аня"), "д20") for _ in range(2))
    assert ("17" in first.text, "13" in second.text) == (True, True)
    assert (first.title, first.description) == (second.title, second.description)
    assert inline.rolls(party.door, person("Аня"), "привет") == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("воля", "16,7%"),
        ("сила преимущество", "68,1%"),
        ("Торин сила Мира ловкость", "44,4%"),
        ("атака Мира", "58,3%"),
        ("атака Миру кулаком", "промахов: 1,3"),
        ("атака гоблина на поле", "47,5%"),
        ("прицел гоблина", "86,3%"),
    ],
)
def test_odds(party, typed, shown):
    assert shown in party.refused(f"Аня: /odds {typed}")


def test_odds_follow_the_battle_that_is_on(party):
    party.play("Мастер: /battle Торин против Мира, засада")
    assert "80,6%" in party.play("Аня: /odds атака Мира")
    party.play("Мастер: /stop\n:dice 2 1\nМастер: /field Торин против Мира\nАня: /defend")
    assert "11,3%" in party.play("Боря: /odds атака Торина")


def test_a_simulation_is_checked_at_once_and_changes_nothing(party):
    assert "9 слотов" in party.refused("Аня: /sim 10 крыс на поле")
    party.play(DUEL)
    assert "прогон" in party.refused("Аня: /sim")
