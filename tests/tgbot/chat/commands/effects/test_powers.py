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
    assert party["Торин"].belt == ("Жезл молний (осталось 0)",)


def test_a_melee_technique_walks_up_on_the_line_and_needs_reach(party):
    party.play(f"{ORCS}Мастер: /set Торин приёмы Размах (2 урона, по всем, раз за бой)")
    party.play(":dice 6 1\nМастер: /battle Торин против 3 орков, дистанция 20")
    assert "не дойти" in party.refused("Аня: /cast размах")
    party.play("Аня: /end\nМастер: /move вперёд за орка 2\n:dice 6 1\nМастер: /next")
    assert "проходит 8 м" in party.play("Аня: /cast размах")
    assert wounds(party) == [0, 2, 0]


def test_a_scroll_needs_no_tag_to_be_cast(party):
    party.play(f"Аня: /take Свиток огня (3 урона огнём) на пояс\n{LINE}Аня: /cast свиток в орка 1")
    assert (wounds(party), party["Торин"].belt) == ([3, 0, 0], ())


def test_an_npc_with_no_slots_casts_each_spell_once(party):
    party.play("Мастер: /npc Лич заклинания Искра (2 урона)")
    party.play(":dice 6 1\nМастер: /battle Лич против Торина\nМастер: /cast искра")
    party.play(":dice 6 1\nАня: /end")
    party.refused("Мастер: /cast искра")
    assert party["Торин"].health == 18


def test_a_caster_whose_spell_is_useless_stays_behind_the_fighters(party):
    party.play("Мастер: /npc Шаман заклинания Огненная стрела")
    party.play("Мастер: /effect Торин Плащ (неуязвим к огню)")
    party.play(":dice 6 1\nМастер: /battle Шаман, волк против Торина")
    assert "Шаман проходит" not in party.play("Мастер: /auto")


@pytest.mark.parametrize(
    ("short", "full"), [("орк", "атака орка"), ("Шар в орка", "приём Шар в орка")]
)
def test_odds_of_a_blow_need_no_word_for_it(party, short, full):
    party.play("Мастер: /set Торин приёмы Шар (1д6, раз за бой)")
    assert party.play(f"Аня: /odds {short}") == party.play(f"Аня: /odds {full}")
    assert "📊" in party.play(f"Аня: /odds {short}")
