import pytest

from rules.model import gear
from rules.model.effects import stats
from tests.rules.scenes import RULES, hero


@pytest.mark.parametrize(
    ("things", "armor"),
    [
        ({}, 6),
        ({"worn": "кожаная броня"}, 7),
        ({"worn": "латы"}, 8),
        ({"hands": "щит"}, 7),
        ({"worn": "кожаная броня", "hands": "меч, щит"}, 8),
        ({"worn": "латы", "hands": "меч, щит"}, 9),
        pytest.param({"worn": "кожаная броня, латы"}, 8, id="the better armour counts"),
        pytest.param({"hands": "щит x2"}, 7, id="one shield counts"),
        pytest.param({"worn": "щит", "belt": "щит"}, 6, id="a shield must be in hand"),
        pytest.param({"hands": "латы", "backpack": "латы"}, 6, id="armour must be worn"),
    ],
)
def test_armour(things, armor):
    assert stats.armor(hero("a", **things), RULES) == armor


@pytest.mark.parametrize(
    ("hands", "strikes_with"),
    [("", None), ("щит", None), ("щит, меч", "меч"), ("факел", "факел"), ("факел, меч", "меч")],
)
def test_the_weapon_in_hand(hands, strikes_with):
    assert gear.weapon(hero("a", hands=hands, belt="кинжал"), RULES).item == strikes_with
