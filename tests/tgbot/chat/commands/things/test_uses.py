"""Uses and charges go with the thing, and what is left of them is shown."""

import pytest

from tests.playing import DUEL

WAND = "Мастер: /define Жезл (лечит 2, раз в день)\nМастер: /give Жезл Торину\n"


def test_a_used_wand_is_used_for_whoever_holds_it_and_a_fresh_one_is_not(party):
    party.play(WAND + "Аня: /cast Жезл на Миру\nАня: /give Жезл Мире")
    assert "Жезл (осталось 0)" in party.play("Боря: /inv")
    assert "сегодня" in party.refused("Боря: /cast Жезл на Торина")
    party.play("Мастер: /give Жезл Мире\nБоря: /cast Жезл на Торина")
    assert (party["Торин"].health, party["Мира"].health) == (22, 22)


@pytest.mark.parametrize("rests", ["", "Аня: /drop жезл", "Аня: /give жезл в общак"])
def test_a_night_renews_it_wherever_it_lies(party, rests):
    party.play(f"{WAND}Аня: /cast Жезл на Миру\n{rests}\nМастер: /rest")
    game = party.record.game
    assert party["Торин"].backpack + game.ground + game.purse == ("Жезл",)


def test_uses_of_a_battle_come_back_when_it_ends(party):
    party.play("Мастер: /set Торин руки Рог (лечит 1, 2 раза за бой), Чаша (лечит 1, раз в день)")
    party.play("Аня: /cast Чаша\n" + DUEL + "Аня: /cast Рог")
    assert party["Торин"].hands[0].endswith("осталось 1)")
    party.play("Мастер: /stop")
    assert ["осталось" in each for each in party["Торин"].hands] == [False, True]


@pytest.mark.parametrize(
    ("given", "verb"),
    [
        ("Фляга (зелье, лечит 2, 3 заряда)", "drink"),
        ("Фляга (лечит 2, 3 заряда)", "drink"),
        ("Фляга (лечит 2, три заряда)", "cast"),
        ("Фляга", "drink"),
    ],
)
def test_charges_run_out_and_never_come_back(party, given, verb):
    party.play(f"Мастер: /define Фляга (зелье, лечит 2, 3 заряда)\nМастер: /give {given} Торину")
    assert "зарядов — 2" in party.play(f"Аня: /{verb} флягу")
    party.play("Аня: /dinner нет\nМастер: /rest")
    assert "2 заряда" in party.play("Аня: /inv")
    assert "истрачена" in party.play(f"Аня: /{verb} флягу\n" * 2)
    assert (party["Торин"].health, party["Торин"].belongings) == (26, ())


def test_a_flask_that_refills_is_not_drunk_away(party):
    party.play("Мастер: /give Фляга (зелье, лечит 2, раз в день) Торину\nАня: /drink флягу")
    party.refused("Аня: /drink флягу")
    party.play("Мастер: /rest\nАня: /drink флягу")
    assert party["Торин"].health == 25


def test_a_spells_charges_do_not_come_back_either(party):
    party.play("Мастер: /set Торин заклинания Чудо (лечит 1, 2 заряда)" + "\nАня: /cast Чудо" * 2)
    party.play("Мастер: /rest")
    assert "заряды кончились" in party.refused("Аня: /cast Чудо")


@pytest.mark.parametrize(
    "battle", [DUEL, "Мастер: /set Торин скорость 5\nМастер: /field Торин против Мира\n"]
)
def test_a_one_use_weapon_is_gone_after_its_throw(party, battle):
    party.play("Мастер: /set Торин руки Дротик (дальнее, одноручное, одноразовое) x2")
    assert "истрачена" in party.play(f"{battle}:dice 1 2\nАня: /attack Миру")
    assert len(party["Торин"].belongings) == 1


def test_an_opened_flask_is_finished_first(party):
    party.play("Мастер: /give Мире Фляга (лечит 1, 3 заряда) x2" + "\nБоря: /drink флягу" * 3)
    assert party["Мира"].backpack == ("Фляга (лечит 1, 3 заряда)",)
