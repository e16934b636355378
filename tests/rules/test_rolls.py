import pytest

from rules import rolls
from rules.model.actions import Check, Oppose
from rules.model.character import Ability
from rules.model.refusal import Why
from rules.rolls import Try
from tests.rules.scenes import NO_DICE, RULES, Scene, hero, refused, scripted

STRENGTH, DEXTERITY, WILL = Ability
THORIN = hero("thorin", strength=2, dexterity=1, will=0)


@pytest.mark.parametrize(
    ("ability", "advantage", "faces", "total", "success"),
    [
        pytest.param(STRENGTH, False, [4, 4], 10, True, id="ten is enough"),
        pytest.param(DEXTERITY, False, [4, 4], 9, False, id="nine is not"),
        pytest.param(WILL, False, [6, 5], 11, True, id="no bonus"),
        pytest.param(WILL, True, [5, 1, 5], 10, True, id="advantage keeps the best two"),
        pytest.param(WILL, True, [3, 6, 3], 9, False, id="only one of equal dice is dropped"),
    ],
)
def test_danger(ability, advantage, faces, total, success):
    with scripted(*faces) as dice:
        rolled = rolls.danger(Try(THORIN, ability, advantage), RULES, dice)
    assert (rolled.attempt.roll.total, rolled.success) == (total, success)


@pytest.mark.parametrize(
    ("gear", "ability", "advantage", "dice_rolled", "cancelled"),
    [
        ({"worn": "латы"}, DEXTERITY, True, 2, True),
        ({"worn": "латы"}, DEXTERITY, False, 2, False),
        ({"worn": "латы"}, STRENGTH, True, 3, False),
        ({"worn": "латы"}, WILL, True, 3, False),
        ({"worn": "кожаная броня"}, DEXTERITY, True, 3, False),
        ({"backpack": "латы"}, DEXTERITY, True, 3, False),
    ],
)
def test_heavy_armour_cancels_advantage_on_dexterity(
    gear, ability, advantage, dice_rolled, cancelled
):
    with scripted(*[3] * dice_rolled) as dice:
        rolled = rolls.danger(Try(hero("knight", **gear), ability, advantage), RULES, dice)
    assert rolled.attempt.cancelled is cancelled


@pytest.mark.parametrize(
    ("advantages", "faces", "actor_wins"),
    [
        pytest.param((False, False), [1, 2, 1, 2], True, id="a low total can win"),
        pytest.param((False, False), [3, 3, 4, 3], False, id="a tie is the defender's"),
        pytest.param((False, False), [5, 5, 6, 6], False, id="a high total can lose"),
        pytest.param((True, False), [1, 4, 4, 4, 4], True, id="the actor's advantage"),
        pytest.param((False, True), [4, 4, 1, 4, 5], False, id="the defender's advantage"),
    ],
)
def test_opposed(advantages, faces, actor_wins):
    actor, defender = (
        Check("thorin", STRENGTH, advantages[0]),
        Check("mira", DEXTERITY, advantages[1]),
    )
    (rolled,) = Scene(THORIN, hero("mira", dexterity=1)).do(Oppose(actor, defender), *faces).events
    assert rolled.actor_wins is actor_wins


def test_the_dead_do_not_roll():
    corpse = Try(hero("corpse", 0), WILL, False)
    with refused(Why.DEAD):
        rolls.danger(corpse, RULES, NO_DICE)
    with refused(Why.DEAD):
        Scene(THORIN, corpse.who).do(Oppose(Check("thorin", WILL), Check("corpse", WILL)))


def test_nobody_opposes_themselves():
    with refused(Why.SAME_CHARACTER):
        Scene(THORIN).do(Oppose(Check("thorin", WILL), Check("thorin", STRENGTH)))
