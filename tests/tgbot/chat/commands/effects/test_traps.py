"""A trap's roll is owed until it is made, once."""

import pytest

TRAP = "Мастер: /trap все ловкость 1д6, яд\n"


def test_those_who_fail_take_its_damage_and_conditions(party):
    party.play(f"{TRAP}:dice 1 1 4\nАня: [Торин]\n:dice 6 6\nБоря: /check ловкость")
    assert (party["Торин"].health, len(party["Торин"].conditions)) == (16, 1)
    assert (party["Мира"].health, party["Мира"].conditions) == (20, ())
    assert party["Торин"].owed == party["Мира"].owed == ()


def test_a_roll_is_made_once(party):
    party.play(f"{TRAP}:dice 6 6\nАня: /check ловкость")
    party.refused("Аня: [Бросить: Торин]")
    party.play(":dice 1 1\nАня: /check ловкость")
    assert party["Торин"].health == 20


def test_another_ability_and_a_night_leave_it_owed(party):
    party.play(f"{TRAP}Аня: /check сила\n:wait 24h")
    assert "Торин" in party.play("Боря: /owed")
    party.refused("Боря: [Бросить: Торин]")


def test_undo_makes_it_owed_again(party):
    party.play(TRAP)
    before = party["Торин"]
    party.play(":dice 1 1 4\nАня: /check ловкость\nМастер: /undo")
    assert party["Торин"] == before


def test_the_gm_waives_them(party):
    party.play(f"{TRAP}Мастер: /trap отмена")
    assert party["Торин"].owed == party["Мира"].owed == ()


@pytest.mark.parametrize(
    "typed",
    [
        "Торин ловкость сложность 12 3 урона",
        "все кроме Миры ловкость, сложность 12, при провале 3 урона",
        "Торин Яма (3 урона, спасбросок ловкости) сложность 12",
        "Торин ловкость Яма (3 урона, сложность 12)",
        "ловкость сл 12 Яма (3 урона) на Торина",
        "ловкость сл 12 Яма (3 урона) кроме Миры",
        "яма с кольями для Торина ловкость сл 12 3 урона",
    ],
)
def test_as_people_say_it(party, typed):
    party.play(f"Мастер: /trap {typed}\n:dice 5 5\nАня: /check ловкость")
    assert (party["Торин"].health, party["Мира"].owed) == (17, ())


@pytest.mark.parametrize(
    "line", ["Аня: /trap все сила 1д6", "Мастер: /trap Глеб сила 1д6", "Мастер: /trap все сила 12"]
)
def test_refused(party, line):
    party.refused(line)


@pytest.mark.parametrize("own", ["сложность 2", "+1"])
def test_the_gms_terms_stand(party, own):
    party.play("Мастер: /trap Торин ловкость -2 сложность 12 1д6")
    party.refused(f"Аня: /check ловкость {own}")
    assert "нужно 12" in party.play(":dice 1 1 1\nАня: /check ловкость -2 сложность 12")


def test_and_joins_what_it_brings(party):
    party.play("Мастер: /trap Торин ловкость 3 урона и яд\n:dice 1 1\nАня: /check ловкость")
    assert (party["Торин"].health, len(party["Торин"].conditions)) == (17, 1)


def test_a_roll_that_the_autopilot_makes_leaves_no_button(party):
    answer = party.play("Боря: /away\nМастер: /check все воля")
    assert "Бросить: Торин" in answer
    assert "Бросить: Мира" not in answer
