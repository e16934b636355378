import pytest

from rules.model.actions import AbandonSearch, Attack, Defend, Drink, EndTurn, Fetch, Move
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import duel
from tests.rules.scenes import FIRST, SECOND, fight, hero, npc

POTION = "зелье лечения"


def test_a_one_finds_the_thing_for_this_rounds_action():
    scene = fight(hero("a", 5, backpack=POTION), npc("x"))
    scene.refuses(Drink("a", POTION), Why.IN_BACKPACK)
    scene.play(Fetch("a", POTION), 1)
    assert (scene["a"].hands, scene["a"].backpack, scene.awaited) == ((POTION,), (), ["x"])


def test_a_three_takes_three_rounds_whoever_goes_first():
    scene = fight(hero("a", backpack="меч"), npc("x")).play(Fetch("a", "меч"), 3)
    scene.play(EndTurn("x"), *SECOND)
    assert (scene.battle.round, scene.awaited, scene["a"].hands) == (2, ["x"], ())
    scene.play(EndTurn("x"), *FIRST)
    assert (scene.battle.round, scene.awaited, scene["a"].hands) == (3, ["x"], ("меч",))
    assert scene.play(EndTurn("x"), *FIRST).awaited == ["a"]


@pytest.mark.parametrize(
    ("gear", "place"),
    [({"hands": "лук"}, "belt"), ({"hands": "лук", "belt": "мел x2"}, "backpack")],
)
def test_the_find_is_at_hand_even_with_no_hand_free(gear, place):
    scene = fight(hero("a", 5, backpack=f"{POTION} x2", **gear), npc("x"))
    scene.play(Fetch("a", POTION), 1).play(EndTurn("x"), *FIRST)
    assert POTION in getattr(scene["a"], place)
    scene.play(Drink("a", POTION), 2).play(EndTurn("x"), *FIRST)
    assert (scene["a"].health, scene["a"].backpack) == (7, (POTION,))
    scene.refuses(Drink("a", POTION), Why.IN_BACKPACK)


def test_a_searcher_may_move_but_acts_only_by_abandoning():
    scene = fight([hero("a", backpack="меч"), hero("b")], npc("x"))
    scene.play(Fetch("a", "меч"), 6).play(EndTurn("b")).play(EndTurn("x"), *FIRST)
    scene.refuses(Attack("a", "x"), Why.ALREADY_SEARCHING)
    scene.play(Move("a", away=True, metres=1))
    scene.refuses(Move("a", away=True), Why.ALREADY_SEARCHING)
    assert scene.play(AbandonSearch("a")).awaited == ["a", "b"]
    assert scene["a"].backpack == ("меч",)
    scene.refuses(AbandonSearch("a"), Why.NOT_SEARCHING)


def test_abandoning_does_not_return_a_spent_action():
    scene = fight([hero("a", backpack="меч"), hero("b")], npc("x")).play(Fetch("a", "меч"), 6)
    assert scene.play(AbandonSearch("a")).awaited == ["b"]


def test_a_search_ends_when_the_thing_is_gone():
    scene = fight(hero("a", backpack="меч"), npc("x")).play(Fetch("a", "меч"), 2)
    scene.edit("a", backpack="").play(EndTurn("x"), *FIRST)
    assert (scene.awaited, scene["a"].belongings) == (["a"], ())
    scene.refuses(Fetch("a", "меч"), Why.NOT_IN_BACKPACK)


def test_on_the_battlefield_it_takes_whole_turns():
    scene = duel({"backpack": "меч"}).play(Fetch("a", "меч"), 2)
    assert (scene.battle.round, scene.awaited, scene["a"].hands) == (1, ["X"], ())
    scene.skip()
    assert (scene.battle.round, scene.awaited, scene["a"].hands) == (2, ["X"], ("меч",))
    assert (scene.skip().awaited, scene.battle.actions) == (["a"], 2)


def test_on_the_battlefield_it_cannot_follow_another_action():
    scene = duel({"backpack": "меч"}).play(Defend("a"))
    scene.refuses(Fetch("a", "меч"), Why.SEARCH_NEEDS_WHOLE_TURN)


def test_on_the_battlefield_it_is_abandoned_out_of_turn():
    scene = duel({"backpack": "меч"}).play(Fetch("a", "меч"), 6).play(AbandonSearch("a"))
    assert (scene.awaited, scene.battle.actions) == (["X"], 2)
    assert scene.skip().awaited == ["a"]
