import pytest

from rules.battle import skirmish, system
from rules.model.actions import Attack, EndTurn, Flee, Recruit
from rules.model.refusal import Why
from tests.rules.scenes import FIRST, SECOND, Scene, fight, hero, npc, recruits, refused


def two_on_two():
    return fight([hero("a"), hero("b")], [npc("x"), npc("y")])


@pytest.mark.parametrize(
    ("faces", "first"), [((4, 3), "a"), ((3, 4), "x"), ((2, 2, 5, 5, 1, 2), "x")]
)
def test_initiative(faces, first):
    assert fight(hero("a"), npc("x"), faces).awaited == [first]


def test_any_order_within_a_side():
    scene = two_on_two()
    scene.refuses(Attack("x", "a"), Why.NOT_YOUR_TURN)
    assert scene.play(EndTurn("b")).awaited == ["a"]
    scene.refuses(Attack("b", "x"), Why.ALREADY_ACTED)
    assert scene.play(EndTurn("a")).awaited == ["x", "y"]


def test_initiative_every_round_lets_a_side_go_twice_running():
    scene = two_on_two().skip().skip(*SECOND)
    assert (scene.battle.round, scene.awaited) == (2, ["x", "y"])
    assert (scene.skip().battle.round, scene.awaited) == (2, ["a", "b"])


def test_a_death_from_outside_passes_the_turn_and_a_revival_returns_the_fighter():
    scene = two_on_two().play(EndTurn("a"))
    assert scene.edit("b", health=0).awaited == ["x", "y"]
    assert scene.edit("b", health=1).skip(*FIRST).awaited == ["a", "b"]


def test_coming_back_gives_no_second_action():
    scene = two_on_two().play(EndTurn("a"))
    assert scene.edit("a", health=0).edit("a", health=5).awaited == ["b"]
    assert two_on_two().play(Flee("a")).join(0, Recruit("a")).awaited == ["b"]


def test_who_has_fled_is_out_of_reach_and_the_last_to_flee_ends_it():
    scene = two_on_two().play(Flee("a")).skip()
    scene.refuses(Attack("x", "a"), Why.NOT_FIGHTING)
    assert scene.play(Flee("x")).play(Flee("y")).battle is None


def test_a_newcomer_acts_with_their_side():
    scene = two_on_two()
    scene.game = scene.game.put(hero("c"))
    assert scene.join(0, Recruit("c")).awaited == ["a", "b", "c"]
    with refused(Why.ALREADY_FIGHTING):
        scene.join(1, Recruit("c"))


@pytest.mark.parametrize(
    ("sides", "distance", "why"),
    [
        ([recruits("a"), []], None, Why.EMPTY_SIDE),
        ([recruits("a"), recruits("a")], None, Why.LISTED_TWICE),
        ([recruits("a"), recruits("dead")], None, Why.DEAD),
        ([recruits("a"), [Recruit("b", slot=1)]], None, Why.ONLY_ON_FIELD),
        ([recruits("a"), recruits("b")], -1, Why.BAD_DISTANCE),
    ],
)
def test_refused_starts(sides, distance, why):
    with refused(why):
        Scene(hero("a"), hero("b"), hero("dead", 0)).run(skirmish.start, sides, distance=distance)


def test_one_battle_at_a_time():
    scene = two_on_two()
    with refused(Why.BATTLE_IS_ON):
        scene.run(skirmish.start, [recruits("a"), recruits("b")])
    assert scene.run(system.stop).battle is None
    with refused(Why.NO_BATTLE):
        scene.run(system.stop)
