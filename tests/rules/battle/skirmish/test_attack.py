import pytest

from rules.model.actions import FISTS, Attack, Defend, Step
from rules.model.events import Attacked, BattleEnded, Died
from rules.model.refusal import Why
from tests.rules.scenes import fight, hero, npc


@pytest.mark.parametrize(
    ("hands", "bonus", "faces", "damage"),
    [
        pytest.param("меч", 0, [3, 3], 0, id="a roll equal to armour misses"),
        pytest.param("меч", 0, [5, 4], 3, id="damage is the margin"),
        pytest.param("меч", 2, [3, 2], 1, id="the attack bonus counts"),
        pytest.param("факел", 0, [5, 4], 3, id="plain gear is a light weapon"),
        pytest.param("лук", 0, [5, 4], 3, id="a bow adds nothing"),
        pytest.param("секира", 0, [5, 4], 4, id="heavy adds one"),
        pytest.param("секира", 0, [3, 3], 0, id="heavy makes no hit of a miss"),
        pytest.param("", 0, [5, 4], 2, id="unarmed takes one off"),
        pytest.param("", 0, [4, 3], 1, id="unarmed deals at least one"),
        pytest.param("", 0, [3, 3], 0, id="unarmed can miss"),
        pytest.param("меч", 0, [6, 6], 12, id="two sixes double"),
        pytest.param("секира", 0, [6, 6], 14, id="heavy, then doubled"),
        pytest.param("", 0, [6, 6], 10, id="unarmed, then doubled"),
        pytest.param("", -5, [6, 6], 2, id="the least damage doubles too"),
        pytest.param("секира", -6, [6, 6], 0, id="two sixes can miss"),
        pytest.param("меч", 1, [6, 5], 6, id="a total of twelve is no crit"),
        pytest.param("меч", 0, [1, 5, 4], 3, id="advantage keeps the best two"),
        pytest.param("меч", 0, [6, 2, 6], 12, id="two kept sixes double"),
    ],
)
def test_damage(hands, bonus, faces, damage):
    scene = fight(hero("a", hands=hands, attack=bonus, strength=2), npc("x"), distance=10)
    scene.play(Attack("a", "x", advantage=len(faces) == 3), *faces)
    assert (scene["x"].health, scene.awaited) == (20 - damage, ["x"])


def test_armour_is_taken_off_before_doubling():
    scene = fight(hero("a", hands="меч"), npc("x", worn="латы", hands="щит"))
    assert scene.play(Attack("a", "x"), 6, 6)["x"].health == 14
    assert scene.told(Attacked)[0].crit


def test_the_last_death_ends_the_battle():
    scene = fight(hero("a", hands="меч"), npc("x", 2)).play(Attack("a", "x"), 5, 6)
    assert (scene["x"].health, scene.battle) == (0, None)
    assert scene.told(Died)
    assert scene.told(BattleEnded)[0].winners == (scene["a"],)


def test_a_weapon_on_the_belt_strikes_without_swapping():
    scene = fight(hero("a", hands="лук", belt="кинжал"), npc("x"))
    scene.play(Attack("a", "x", "кинжал"), 5, 4)
    assert (scene["x"].health, scene["a"].hands) == (17, ("лук",))


def test_an_archer_can_punch():
    scene = fight(hero("a", hands="лук"), npc("x"))
    assert scene.play(Attack("a", "x", FISTS), 5, 4)["x"].health == 18


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Attack("a", "a"), Why.OWN_SIDE),
        (Attack("a", "b"), Why.OWN_SIDE),
        (Attack("a", "y"), Why.DEAD),
        (Attack("y", "a"), Why.DEAD),
        (Attack("a", "x", "меч"), Why.IN_BACKPACK),
        (Attack("a", "x", "нож"), Why.NO_SUCH_ITEM),
        (Attack("a", "x", "секира"), Why.HANDS_FULL),
        (Attack("a", "x", aimed=True), Why.ONLY_ON_FIELD),
        (Defend("a"), Why.ONLY_ON_FIELD),
        (Step("a", 2), Why.ONLY_ON_FIELD),
    ],
)
def test_refusals(action, why):
    party = [hero("a", hands="щит", belt="секира", backpack="меч"), hero("b")]
    fight(party, [npc("x"), npc("y")]).edit("y", health=0).refuses(action, why)


def test_a_bare_name_means_the_thing_with_its_true_tags():
    scene = fight(hero("a", hands="лук", belt="Кинжал (урон +2)"), npc("x"))
    scene.refuses(Attack("a", "x", "Кинжал (урон +9)"), Why.NO_SUCH_ITEM)
    assert scene.play(Attack("a", "x", "кинжал"), 5, 4)["x"].health == 15
