import pytest

from rules.battle.skirmish.rounds import notice_ambush
from rules.model.actions import Attack, Move
from rules.model.events import Attacked
from rules.model.refusal import Why
from tests.rules.scenes import FIRST, SECOND, fight, hero, npc, refused


def ambush(**ambusher):
    return fight(hero("a", hands="меч", **ambusher), npc("x", will=1), ambush=0)


@pytest.mark.parametrize(("side", "first"), [(0, "a"), (1, "x")])
def test_ambushers_go_first_without_a_roll(side, first):
    assert fight(hero("a"), npc("x"), ambush=side).awaited == [first]


def test_only_the_ambushers_have_advantage_and_only_in_the_first_round():
    scene = ambush().play(Attack("a", "x"), 1, 5, 4).play(Attack("x", "a"), 1, 1, *FIRST)
    assert scene.play(Attack("a", "x"), 5, 4)["x"].health == 14


@pytest.mark.parametrize(
    ("worn", "other_advantage", "faces", "cancelled"),
    [
        pytest.param("", True, [1, 5, 4], False, id="two reasons give one die"),
        pytest.param("кожаная броня", False, [1, 5, 4], False, id="light armour is quiet"),
        pytest.param("латы", False, [5, 4], True, id="heavy armour cancels it"),
        pytest.param("латы", True, [1, 5, 4], False, id="other advantage stays"),
    ],
)
def test_advantage(worn, other_advantage, faces, cancelled):
    scene = ambush(worn=worn).play(Attack("a", "x", advantage=other_advantage), *faces)
    assert (scene["x"].health, scene.told(Attacked)[0].cancelled) == (17, cancelled)


def test_a_leader_who_notices_cancels_it():
    scene = ambush().run(notice_ambush, None, faces=(5, 4, *SECOND))
    assert scene.awaited == ["x"]
    assert scene.skip().play(Attack("a", "x"), 5, 4, *FIRST)["x"].health == 17


def test_a_leader_who_fails_has_no_second_try():
    scene = ambush().run(notice_ambush, "x", faces=(4, 4))
    with refused(Why.NO_AMBUSH):
        scene.run(notice_ambush, None)
    assert scene.play(Attack("a", "x"), 1, 5, 4)["x"].health == 17


def test_the_roll_comes_before_anything_else():
    for scene in (ambush().play(Move("a", away=True)), ambush().skip(), fight(hero("a"), npc("x"))):
        with refused(Why.NO_AMBUSH):
            scene.run(notice_ambush, None)
