"""A named NPC is one person."""

import pytest


@pytest.mark.parametrize(
    "words",
    [
        "Клаус именной здоровье 9",
        "именной Клаус 9",
        "Клаус здоровье 9, именной",
        "Клаус (именной) хп 9",
    ],
)
def test_wounds_things_and_conditions_outlast_other_battles(party, words):
    party.play(f"""
        Мастер: /npc {words}
        Аня: /coins +5
        Аня: /give 2 монеты Клаусу
        Мастер: /give факел Клаусу
        Мастер: /hp Клаус -4
        Мастер: /effect Клаус Хромота (скорость -1)
        Мастер: /battle волк
        Мастер: /stop
        Мастер: /battle Клаус
    """)
    who = party["Клаус"]
    assert (party.sides()[0], who.health, who.coins, who.backpack) == (["Клаус"], 5, 2, ("факел",))
    assert len(who.conditions) == 1


def test_the_word_in_a_things_name_or_in_notes_makes_nobody_named(party):
    party.play("Мастер: /npc Улан руки именной меч заметки он не именной")
    assert not party["Улан"].named


def test_one_can_be_made_wounded(party):
    party.play("Мастер: /npc Клаус именной здоровье 5/8")
    assert (party["Клаус"].health, party["Клаус"].max_health) == (5, 8)


def test_nights_heal_the_living_and_nothing_brings_back_the_dead(party):
    party.play("Мастер: /npc Клаус именной здоровье 9\nМастер: /hp Клаус -5")
    assert "Клаус" not in party.play("Мастер: /rest 2 ночи")
    party.play("Мастер: /npc Клаус здоровье 12")
    assert (party["Клаус"].health, party["Клаус"].max_health) == (9, 12)
    party.play("Мастер: /hp Клаус 0\nМастер: /battle волк\nМастер: /stop\nМастер: /rest")
    party.play("Мастер: /npc Клаус именной здоровье 20")
    assert "павших" in party.refused("Мастер: /battle Клаус")


def test_a_pattern_can_become_a_person_and_there_are_never_two(party):
    party.play("Мастер: /npc Клаус здоровье 9\nМастер: /npc Клаус именной здоровье 11")
    assert (party.record.game.creatures, party["Клаус"].health) == ((), 11)
    assert "[Клаус]" in party.play("Аня: /bestiary")
    for line in ("/battle 2 Клауса", "/battle 1д4 Клауса", "/npc Орк именной", "/npc Улан хп 5/8"):
        party.refused(f"Мастер: {line}")
    party.play("Мастер: /undo")
    assert not party["Клаус"].named


def test_one_made_in_secret_does_not_exist_until_the_group_meets_them(party):
    party.play("Мастер (лично): /npc Клаус именной здоровье 77\nМастер (лично): /hp Клаус -3")
    assert "Не знаю имени" in party.play("Аня: /me Клаус")
    assert "Клаус" not in party.play(":wait 24h") + party.play("Аня: /log")
    party.play("Мастер (лично): /battle Клаус\nМастер: /stop")
    assert "Клаус: лёгкие раны" in party.play("Аня: /me Клаус")
    assert "Клаус" not in party.play("Аня: /bestiary")
