"""Treasure, the shop and allies."""

import pytest

from tests.playing import DUEL


def coins(chat):
    return chat["Торин"].coins, chat["Мира"].coins


def test_the_odd_coin_goes_to_the_oldest_hero(party):
    party.play("Мастер: /split 11")
    assert coins(party) == (6, 5)


def test_the_dead_get_no_share(party):
    party.play("Мастер: /hp Торин 0\nМастер: /split 11")
    assert coins(party) == (0, 11)


def test_buying_and_spending(party):
    party.play("Аня: /coins +20\nАня: /buy меч в руки, 3 факела\nАня: /spend факел")
    hero = party["Торин"]
    assert (hero.coins, hero.hands, hero.backpack) == (7, ("Меч",), ("Факел",) * 2)
    assert party.record.game.ground == ()


def test_a_bought_thing_follows_its_entry(party):
    party.play("Мастер: /define Оберег (броня +1, цена 3)\nАня: /coins +3\nАня: /buy оберег")
    party.play("Аня: /put оберег надето\nМастер: /define Оберег (броня +2)")
    assert "броня 8" in party.play("Аня: /me")


def test_only_the_gm_gives_from_nowhere(party):
    party.refused("Аня: /give кубок Мире")
    party.play("Мастер: /give кубок Мире")
    assert party["Мира"].backpack == ("кубок",)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        pytest.param("", "Аня: /buy латы", id="too dear"),
        pytest.param("", "Аня: /buy факел x11", id="no room"),
        pytest.param("", "Аня: /buy факел, дракон", id="one of the list is not sold"),
        pytest.param("", "Аня: /buy факел Мире", id="for another"),
        pytest.param(DUEL, "Аня: /buy факел", id="in battle"),
        pytest.param("", "Аня: /spend стрела", id="has none"),
        pytest.param("", "Аня: /split 10", id="a player splits"),
        pytest.param("", "Мастер: /split -10", id="a debt"),
        pytest.param("", "Мастер: /split 10 поровну, Торину вдвое", id="unequal shares"),
        pytest.param("", "Мастер: /split 10 и меч", id="a thing among the coins"),
        pytest.param("", "Мастер: /ally Мира", id="a hero as an ally"),
    ],
)
def test_refused(party, before, line):
    party.play(f"Аня: /coins +20\n{before}")
    party.refused(line)


def test_an_ally_fights_keeps_wounds_heals_and_takes_no_xp(party):
    party.play("Мастер: /ally орк как Прохор\nМастер: /battle волк\nМастер: /hp Прохор -3")
    assert party.sides() == [["Волк"], ["Торин", "Мира", "Прохор"]]
    wounded = party["Прохор"].health
    party.play("Мастер: /stop\nМастер: /xp 1\nМастер: /rest\nМастер: /battle гоблин без Прохора")
    assert (party["Прохор"].health, party["Прохор"].xp) == (wounded + 1, 0)
    assert party.sides()[1] == ["Торин", "Мира"]


def test_a_dismissed_ally_stays_out(party):
    party.play("Мастер: /ally орк как Прохор\nМастер: /ally Прохор нет\nМастер: /battle волк")
    assert party.sides()[1] == ["Торин", "Мира"]


def test_a_new_name_becomes_an_ally_by_a_tap(party):
    party.refused("Мастер: /ally Прохор")
    party.play("Мастер: [Стражник]")
    assert party["Прохор"].ally


def test_dice_are_split(party):
    party.play(":dice 3 4\nМастер: /split 2д6 монет за волка")
    assert coins(party) == (4, 3)
