import pytest

from rules.model.actions import Attack, EndTurn, Move
from rules.model.refusal import Why
from tests.rules.scenes import FIRST, fight, hero, npc

BACK = Move("a", away=True)


def apart(distance, hands="меч"):
    return fight(hero("a", hands=hands), npc("x"), distance=distance)


def gap(scene):
    return abs(scene.battle.find("a").place - scene.battle.find("x").place)


def test_sides_start_ten_metres_apart():
    assert gap(apart(None)) == 10


@pytest.mark.parametrize(("distance", "after"), [(0, 0), (2, 2), (3, 2), (12, 2)])
def test_a_melee_attack_walks_up(distance, after):
    assert gap(apart(distance).play(Attack("a", "x"), 1, 1)) == after


def test_beyond_a_move_and_reach():
    apart(13).refuses(Attack("a", "x"), Why.TOO_FAR)


def test_a_second_move_is_the_action():
    scene = apart(30).play(Move("a", "x", metres=10))
    assert (gap(scene), scene.awaited) == (20, ["a"])
    assert (gap(scene.play(Move("a", "x"))), scene.awaited) == (10, ["x"])


def test_the_move_is_ten_metres_in_all_and_returns_each_round():
    assert gap(apart(12).play(Move("a", metres=4)).play(Attack("a", "x"), 1, 1)) == 2
    scene = apart(13).play(Move("a", metres=4))
    scene.refuses(Attack("a", "x"), Why.TOO_FAR)
    scene.play(EndTurn("a")).play(EndTurn("x"), *FIRST)
    assert gap(scene.play(Attack("a", "x"), 1, 1)) == 2


@pytest.mark.parametrize(("distance", "after"), [(2, 12), (6, 8)])
def test_a_move_named_with_the_action_gets_what_is_left(distance, after):
    scene = apart(distance).play(Attack("a", "x", then=BACK), 1, 1)
    assert (gap(scene), scene.awaited) == (after, ["x"])


def test_the_action_ends_the_turn():
    scene = fight([hero("a"), hero("b")], npc("x")).play(Attack("a", "x"), 1, 1)
    scene.refuses(BACK, Why.ALREADY_ACTED)


@pytest.mark.parametrize(
    ("distance", "action", "why"),
    [
        (30, Move("a", metres=11), Why.MOVE_TOO_LONG),
        (30, Move("a", metres=0), Why.MOVE_TOO_LONG),
        (2, Move("a", "x"), Why.ALREADY_CLOSE),
        (2, Move("a", "a"), Why.SAME_CHARACTER),
        (12, Attack("a", "x", then=BACK), Why.NO_MOVE_LEFT),
    ],
)
def test_refused_moves(distance, action, why):
    apart(distance).refuses(action, why)


@pytest.mark.parametrize("distance", [3, 200])
def test_a_shot_needs_no_walk(distance):
    scene = apart(distance, "лук").play(Attack("a", "x"), 5, 4)
    assert (gap(scene), scene["x"].health) == (distance, 17)


def test_an_archer_in_melee_steps_back_to_shoot():
    scene = apart(2, "лук")
    scene.refuses(Attack("a", "x"), Why.SHOT_IN_MELEE)
    assert scene.play(BACK).play(Attack("a", "x"), 5, 4)["x"].health == 17


def test_any_living_enemy_within_reach_stops_a_shot():
    scene = fight([npc("x"), npc("y")], hero("a", hands="лук"), distance=10)
    scene.play(Move("y", "a")).skip().refuses(Attack("a", "x"), Why.SHOT_IN_MELEE)
    assert scene.edit("y", health=0).play(Attack("a", "x"), 5, 4, *FIRST)["x"].health == 17
