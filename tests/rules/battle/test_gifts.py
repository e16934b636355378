"""Giving in a battle, and things that are worn."""

import pytest

from rules.model.actions import Drink, Fetch, Give, Pay, Put
from rules.model.character import Place
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import field
from tests.rules.scenes import fight, hero, npc, refused

GIFT = Give("a", "b", "мел", 1)


@pytest.mark.parametrize(("belt", "place"), [("", "belt"), ("нож, нож", "backpack")])
def test_a_gift_is_the_action_and_goes_to_the_belt_if_it_can(belt, place):
    scene = fight([hero("a", belt="мел"), hero("b", belt=belt)], npc("x")).do(GIFT)
    assert (getattr(scene["b"], place), scene.awaited) == (("мел",), ["b"])


@pytest.mark.parametrize("gift", [GIFT, Pay("a", "b", 1)])
def test_a_gift_needs_reach(gift):
    with refused(Why.TOO_FAR_TO_GIVE):
        fight(hero("a", belt="мел", coins=1), hero("b"), distance=3).do(gift)


def test_on_the_field_a_gift_needs_a_neighbour():
    assert field(". b a | X . .", a={"belt": "мел"}).do(GIFT).battle.actions == 1
    with refused(Why.NO_NEIGHBOUR):
        field("b . a | X . .", a={"belt": "мел"}).do(GIFT)


def test_a_worn_potion_needs_a_search():
    potion = "зелье лечения"
    scene = fight([hero("a", 5, worn=f"{potion}, плащ"), hero("b")], npc("x"))
    scene.refuses(Drink("a", potion), Why.WORN_AWAY)
    with refused(Why.WORN_AWAY):
        scene.do(Put("a", potion, 1, Place.BELT))
    scene.play(Fetch("a", potion), 1)
    assert (scene["a"].hands, scene["a"].worn) == ((potion,), ("плащ",))
