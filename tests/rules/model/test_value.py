import pytest
from pydantic import ValidationError

from rules.model.character import Role
from tests.rules.scenes import RULES, hero


@pytest.mark.parametrize("change", [{"health": -1}, {"health": 21}, {"helth": 1}, {"hands": [1]}])
def test_a_change_is_validated(change):
    with pytest.raises(ValidationError):
        hero("a").evolve(**change)


def test_a_change_is_converted_and_leaves_the_original_alone():
    before = hero("a")
    after = before.evolve(role="npc", hands=["меч"])
    assert after == hero("a", role=Role.NPC, hands="меч")
    assert after.role is Role.NPC
    assert before == hero("a")


def test_a_rule_between_fields_is_kept():
    with pytest.raises(ValidationError):
        RULES.growth.evolve(thresholds=(2,))
