"""The game's day, and several nights at once."""

import pytest


@pytest.mark.parametrize("words", ["3 ночи", "три ночи", "на 3 дня", "3ночи"])
def test_several_nights_are_one_answer_and_one_undo(party, words):
    assert "3 ночи: Торин +3 (23/30), Мира +3" in party.play(f"Мастер: /rest {words}")
    assert "День 4" in party.play("Аня: /recap")
    party.play("Мастер: /undo")
    assert (party["Торин"].health, party.record.day) == (20, 1)


@pytest.mark.parametrize("words", ["31 ночь", "0 ночей", "5 недель", "полный 2 ночи", "3"])
def test_other_counts_are_refused(party, words):
    party.refused(f"Мастер: /rest {words}")
    assert party.record.day == 1


def test_each_night_eats_and_counts_conditions_down(party):
    party.play("Мастер: /settings пайки да\nАня: /take паёк x2\nМастер: /effect Мира Лихорадка")
    party.play("Мастер: /rest неделю")
    assert (party["Торин"].health, party["Торин"].backpack) == (22, ())
    assert (party["Мира"].health, party["Мира"].conditions) == (17, ())


def test_one_who_dies_in_the_first_night_sleeps_no_more(party):
    party.play("Мастер: /hp Мира 1\nМастер: /effect Мира Мор (5 урона за ночь)")
    assert "погибает" in party.play("Мастер: /rest Мира 3 ночи")
    assert party["Торин"].health == 20


def test_nights_of_either_kind_start_a_day_but_a_rest_of_one_hero_does_not(party):
    party.play("Мастер: /rest\nМастер: /rest Торин\nМастер: /rest полный\n:wait 48h")
    assert party.record.day == 5
    party.play("Мастер: /undo")
    assert party.record.day == 4
