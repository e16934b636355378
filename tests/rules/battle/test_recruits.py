"""Dice in counts and in coins."""

import pytest


@pytest.mark.parametrize(
    ("foes", "faces", "wolves"),
    [("1д4 волка", "3", 3), ("d4 + 1 волков", "1", 2), ("1д4-3 волка", "1", 1)],
)
def test_a_count_is_rolled_before_initiative(party, foes, faces, wolves):
    assert f"= {wolves}" in party.play(f":dice {faces} 6 1\nМастер: /battle {foes}")
    assert (len(party.sides()[0]), party.battle.side, party.dice.rolled) == (wolves, 0, 3)


def test_each_group_has_its_own_roll_and_one_leader(party):
    party.play(":dice 2 1 6 1\nМастер: /battle вожак 1д4 орка и 1д6 волков")
    party.play(":dice 2\nМастер: /join 1д3 крысы")
    assert party.sides()[0] == ["Орк 1", "Орк 2", "Волк", "Крыса 1", "Крыса 2"]
    assert [fighter.leader for fighter in party.battle.standing(0)[:3]] == [True, False, False]


@pytest.mark.parametrize("line", ["/field 2д6 волков", "/battle 9д6 крыс", "/field 1д4 волка на 1"])
def test_a_count_that_might_not_fit_is_refused_before_it_is_rolled(party, line):
    party.refused(f"Мастер: {line}")


def test_each_copy_rolls_its_own_coins_after_the_count(party):
    assert "Монеты: 1д6+1" in party.play("Мастер: /npc Бродяга здоровье 2 монеты 1д6 + 1")
    party.play(":dice 2 5 3 6 1\nМастер: /battle 1д4 бродяги")
    assert (party["Бродяга 1"].coins, party["Бродяга 2"].coins, party.battle.side) == (6, 4, 0)
    party.play("Мастер: /npc Бродяга монеты 9\nМастер: /join бродяга")
    assert (party["Бродяга 3"].coins, party.dice.rolled) == (9, 5)
