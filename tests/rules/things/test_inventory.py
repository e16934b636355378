import pytest

from rules.model import actions as do
from rules.model.character import Place
from rules.model.refusal import Why
from rules.things import inventory, piles
from tests.rules.scenes import RULES, Scene, fight, hero, npc, refused, things

HANDS, WORN, BELT, BACKPACK = Place


@pytest.mark.parametrize(
    ("place", "full", "more", "why"),
    [
        (BACKPACK, "факел x10", "мел", Why.PLACE_FULL),
        (BACKPACK, "секира, факел x9, кольцо (мелочь) x30", "мел", Why.PLACE_FULL),
        (BELT, "кинжал, факел", "мел", Why.PLACE_FULL),
        (HANDS, "меч, щит", "факел", Why.HANDS_FULL),
        (HANDS, "секира", "щит", Why.HANDS_FULL),
        (HANDS, "лук", "щит", Why.HANDS_FULL),
        (HANDS, "щит", "двуручный меч", Why.HANDS_FULL),
    ],
)
def test_limits(place, full, more, why):
    scene = Scene(hero("a")).do(do.Take("a", things(full), place))
    assert scene["a"].items(place) == things(full)
    with refused(why):
        scene.do(do.Take("a", (more,), place))


def test_what_is_worn_has_no_limit():
    assert len(Scene(hero("a")).do(do.Take("a", ("бусы",) * 30, WORN))["a"].worn) == 30


def test_put_moves_a_thing_as_it_was_spelt():
    scene = Scene(hero("a", backpack="Копьё, факел")).do(do.Put("a", "копье", 1, HANDS))
    assert (scene["a"].hands, scene["a"].backpack) == (("Копьё",), ("факел",))
    with refused(Why.ALREADY_THERE):
        scene.do(do.Put("a", "копье", 1, HANDS))


def test_what_is_dropped_is_picked_up_and_not_doubled():
    scene = Scene(hero("a", backpack="факел x3"), hero("b")).do(do.Drop("a", "факел", 2))
    assert (scene["a"].backpack, scene.game.ground) == (("факел",), ("факел", "факел"))
    scene.do(do.Take("b", ("Факел",), BELT))
    assert (len(scene["b"].belt), scene.game.ground) == (1, ("факел",))


@pytest.mark.parametrize(
    ("item", "count", "why"),
    [
        ("меч", 1, Why.NO_SUCH_ITEM),
        ("факел", 2, Why.TOO_FEW_ITEMS),
        ("факел", 5000, Why.TOO_FEW_ITEMS),
        ("факел", 0, Why.BAD_COUNT),
        ("когти (природные)", 1, Why.PART_OF_BODY),
    ],
)
def test_what_cannot_be_dropped(item, count, why):
    with refused(why):
        Scene(hero("a", hands="факел, когти (природные)")).do(do.Drop("a", item, count))


def test_giving():
    scene = Scene(hero("a", belt="мел x2"), hero("b", backpack="факел x9"), hero("corpse", 0))
    scene.do(do.Give("a", "b", "мел", 1, BACKPACK))
    assert (scene["a"].belt, scene["b"].backpack[-1]) == (("мел",), "мел")
    for to, why in {"b": Why.PLACE_FULL, "a": Why.SAME_CHARACTER, "corpse": Why.DEAD}.items():
        with refused(why):
            scene.do(do.Give("a", to, "мел", 1, BACKPACK))


def test_coins():
    scene = Scene(hero("a"), hero("b")).run(inventory.earn, "a", 5).do(do.Pay("a", "b", 3))
    assert (scene["a"].coins, scene["b"].coins) == (2, 3)
    with refused(Why.TOO_FEW_COINS):
        scene.do(do.Pay("a", "b", 3))
    with refused(Why.BAD_COUNT):
        scene.do(do.Pay("a", "b", -1))


def test_loot_fills_the_backpack_and_leaves_the_rest_on_the_ground():
    body = hero("body", 0, hands="меч, щит", worn="шкура (природная)", coins=4)
    scene = Scene(hero("a", backpack="факел x9", coins=1), body).run(piles.loot, "a", ["body"])
    assert (scene["a"].backpack[-1], scene["a"].coins, scene.game.ground) == ("меч", 5, ("щит",))
    assert (scene["body"].belongings, scene["body"].coins) == (("шкура (природная)",), 0)
    with refused(Why.NOTHING_TO_LOOT):
        scene.run(piles.loot, "a", ["body"])


def test_only_the_helpless_are_looted():
    scene = Scene(hero("a"), npc("free", coins=1), npc("captive", coins=2, captive=True))
    assert piles.lootable(scene.game, RULES) == [scene["captive"]]
    assert scene.run(piles.loot, "a", ["captive"])["a"].coins == 2
    assert piles.lootable(scene.game, RULES) == []
    with refused(Why.NOT_LOOTABLE):
        scene.run(piles.loot, "a", ["free"])


def test_in_battle_the_belt_is_free_to_use_and_the_backpack_is_not():
    scene = fight(npc("x"), hero("a", belt="кинжал", backpack="меч", worn="латы"))
    assert scene.do(do.Put("a", "кинжал", 1, HANDS))["a"].hands == ("кинжал",)
    with refused(Why.IN_BACKPACK):
        scene.do(do.Put("a", "меч", 1, HANDS))
    with refused(Why.IN_BACKPACK):
        scene.do(do.Drop("a", "меч", 1))
    with refused(Why.NO_DRESSING_IN_BATTLE):
        scene.do(do.Drop("a", "латы", 1))


def test_the_ground_has_a_limit():
    scene = Scene(hero("a", belt="мел x2"))
    scene.game = scene.game.evolve(ground=("камень",) * 1999)
    scene.do(do.Drop("a", "мел", 1))
    with refused(Why.GROUND_FULL):
        scene.do(do.Drop("a", "мел", 1))
