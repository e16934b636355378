"""Rest for some of the party."""

from datetime import UTC, datetime, timedelta

import pytest

from rules.model.actions import FullRest, Night, Shelter
from tests.rules.scenes import Scene, hero

NOON = datetime(2027, 1, 11, 12, tzinfo=UTC)


@pytest.mark.parametrize(("rest", "health"), [(Night(False, ("a",)), 6), (FullRest(("a",)), 20)])
def test_only_those_named_heal_and_may_take_another_dose(rest, health):
    scene = Scene(hero("a", 5, dosed=True), hero("b", 5, dosed=True)).do(rest)
    assert [(c.health, c.dosed) for c in scene.game.characters] == [(health, False), (5, True)]


def test_a_safe_place_keeps_those_who_stay():
    scene = Scene(hero("a"), hero("b")).do(Shelter(NOON)).do(Shelter(None, ("a",)))
    scene.do(Shelter(NOON + timedelta(hours=1), ("b",)))
    assert (scene.game.safe_since, scene.game.safe_for) == (NOON, ("b",))
    assert scene.do(Shelter(None, ("b",))).game.safe_since is None
