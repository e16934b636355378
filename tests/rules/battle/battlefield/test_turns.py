import pytest

from rules.battle import battlefield
from rules.model.actions import Attack, EndTurn, Flee, Recruit
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import MISS, duel, field
from tests.rules.scenes import Scene, hero, recruits


def turns(scene, count):
    """Who is awaited now and after each of the next skips."""
    return "".join(scene.awaited + [scene.skip().awaited[0] for _ in range(count - 1)])


@pytest.mark.parametrize(
    ("speeds", "faces", "order"),
    [
        pytest.param((1, 3, 2, 4), [], "dbca", id="speed needs no roll"),
        pytest.param((2, 2, 1, 3), [5, 6], "dbac", id="only the tied roll"),
        pytest.param((2, 2, 1, 3), [5, 5, 7, 7, 2, 1], "dabc", id="rerolled while equal"),
        pytest.param((2, 2, 2, 2), [9, 9, 10, 8, 1, 20], "cbad", id="a reroll is among the equal"),
        pytest.param((1, 2, 1, 2), [20, 1, 19, 2], "dbac", id="two ties roll as listed"),
    ],
)
def test_the_order_is_set_once(speeds, faces, order):
    scene = Scene(*(hero(name, speed=speed) for name, speed in zip("abcd", speeds, strict=True)))
    scene.run(battlefield.start, [recruits("a", "b"), recruits("c", "d")], faces=faces)
    assert turns(scene, 8) == order * 2


@pytest.mark.parametrize("speed", [1, 2, 5])
def test_as_many_actions_as_speed(speed):
    scene = duel({"speed": speed}, {"speed": 1})
    scene.refuses(Attack("X", "a"), Why.NOT_YOUR_TURN)
    for _ in range(speed):
        scene.play(Attack("a", "X"), *MISS)
    assert scene.awaited == ["X"]


def test_unspent_actions_are_not_saved():
    scene = duel().play(EndTurn("a")).play(EndTurn("X"))
    assert (scene.battle.round, scene.awaited, scene.battle.actions) == (2, ["a"], 2)


def test_the_dead_are_passed_over_and_the_revived_keep_their_place():
    scene = field(". b a | X Y .").edit("a", health=0).edit("Y", health=0)
    assert turns(scene, 3) == "bXb"
    assert turns(scene.edit("a", health=1), 4) == "bXab"


def test_fleeing_and_coming_back_gives_no_second_turn():
    scene = field(". b a | X . .").play(Flee("a")).join(0, Recruit("a"))
    assert turns(scene, 3) == "bXa"


@pytest.mark.parametrize("speed", [1, 2, 3])
def test_a_newcomer_never_interrupts_a_turn(speed):
    scene = duel().skip().play(Attack("X", "a"), *MISS)
    scene.game = scene.game.put(hero("n", speed=speed))
    assert scene.join(0, Recruit("n")).battle.actions == 1
    assert scene.skip().battle.round == (2 if speed > 2 else 1)
    assert turns(scene, 3) == "naX"
