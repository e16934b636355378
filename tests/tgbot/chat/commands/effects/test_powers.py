"""Whom a power reaches, how often, and what a save or a miss leaves."""

import pytest

ORCS = "Мастер: /npc орк здоровье 20\nМастер: /set Торин скорость 5\n"
FIELD = f"{ORCS}Мастер: /field Торин против орк на 1, орк на 2, орк на 4\n"
LINE = f"{ORCS}:dice 6 1\nМастер: /battle Торин против 3 орков\n"


def wounds(chat):
    return [20 - chat[f"Орк {number}"].health for number in (1, 2, 3)]


def knows(chat, tags):
    chat.play(f"Мастер: /set Торин слоты заклинаний 1\nАня: /learn Гром ({tags})")


@pytest.mark.parametrize(
    ("area", "named", "lost"),
    [
        ("по всем", "", [2, 2, 2]),
        ("по фронту", "", [2, 2, 0]),
        ("по ряду", "в орка 1", [2, 0, 2]),
        ("2 цели", "в орка 2 и орка 3", [0, 2, 2]),
    ],
)
def test_areas_on_the_field(party, area, named, lost):
    knows(party, f"2 урона, дальний, {area}")
    party.play(f"{FIELD}Мастер: /set Торин меткость 99\nАня: /cast Гром {named}")
    assert wounds(party) == lost


def test_each_target_saves_for_itself(party):
    knows(party, "4 урона, по всем, спасбросок воли")
    party.play(f"{LINE}:dice 1 1 6 6 1 1\nАня: /cast Гром")
    assert wounds(party) == [4, 0, 4]


def test_half_on_a_miss_on_the_field(party):
    knows(party, "5 урона, половина")
    party.play(f"{FIELD}:dice 1 20\nАня: /cast Гром в орка 1")
    assert wounds(party) == [2, 0, 0]


def test_too_many_targets_are_refused(party):
    knows(party, "2 урона, 2 цели")
    party.play(LINE)
    party.refused("Аня: /cast Гром в орка 1, орка 2 и орка 3")


def test_a_lasting_power_with_no_dice_leaves_its_name_and_no_wound(party):
    knows(party, "атака -2, 2 раунда")
    party.play(f"{FIELD}:dice 15 1\nАня: /cast Гром в орка 1")
    assert (party["Орк 1"].conditions, wounds(party)) == (("Гром (атака -2, 2 раунда)",), [0] * 3)


@pytest.mark.parametrize(("uses", "pause"), [("раз за бой", ""), ("раз в день", "Мастер: /rest")])
def test_uses_run_out_and_come_back(party, uses, pause):
    cast = "Аня: /cast Клич"
    party.play(f"Мастер: /set Торин приёмы Клич (атака +1, на себя, {uses})\n{FIELD}{cast}")
    party.refused(cast)
    assert "✨" in party.play(f"Мастер: /stop\n{pause}\nМастер: /field Торин против волка\n{cast}")


@pytest.mark.parametrize(("faces", "poisoned"), [("15 1 1", True), ("1 20", False)])
def test_a_condition_rides_only_on_a_hit(party, faces, poisoned):
    party.play(f"Мастер: /set Торин руки кинжал (яд)\n{FIELD}:dice {faces}\nАня: /attack орка 1")
    assert bool(party["Орк 1"].conditions) == poisoned


def test_a_scroll_is_used_up_and_a_wand_is_not(party):
    party.play(f"Аня: /take Горючая смесь, Жезл молний на пояс\n{FIELD}")
    party.play("Аня: /cast смесь в орка 1\nАня: /cast жезл в орка 1")
    assert party["Торин"].belt == ("Жезл молний",)
