import pytest

from rules.model.actions import AnswerShield, Attack, EndTurn
from rules.model.character import Role, ShieldHabit
from rules.model.refusal import Why
from tests.rules.random_play import legal_actions
from tests.rules.scenes import FIRST, SECOND, fight, hero, npc


def struck(**defender):
    """A 10 against armour 7 is 3 damage."""
    scene = fight([npc("x", hands="меч"), npc("y")], hero("a", hands="меч, щит", **defender))
    return scene.play(Attack("x", "a"), 5, 5)


def test_play_stops_for_the_defender_who_sees_the_damage():
    scene = struck()
    assert (scene.awaited, scene.battle.question.damage, scene["a"].health) == (["a"], 3, 20)
    answers = {AnswerShield("a", True), AnswerShield("a", False)}
    assert set(legal_actions(scene.game, "a")) == answers
    scene.refuses(Attack("y", "a"), Why.SHIELD_PENDING)
    scene.refuses(AnswerShield("x", True), Why.NO_SHIELD_QUESTION)


@pytest.mark.parametrize(
    ("sacrifice", "health", "left"), [(True, 20, ("меч",)), (False, 17, ("меч", "щит"))]
)
def test_the_answer_costs_no_turn(sacrifice, health, left):
    scene = struck().play(AnswerShield("a", sacrifice))
    assert (scene["a"].health, scene["a"].belongings, scene.game.ground) == (health, left, ())
    assert scene.awaited == ["y"]
    assert scene.skip().awaited == ["a"]


@pytest.mark.parametrize("choice", [{"shield_habit": ShieldHabit.LETHAL}, {"role": Role.NPC}])
@pytest.mark.parametrize(("health", "after"), [(3, (3, 1)), (4, (1, 2))])
def test_only_against_death(choice, health, after):
    scene = struck(health=health, **choice)
    assert ((scene["a"].health, len(scene["a"].hands)), scene.awaited) == (after, ["y"])


@pytest.mark.parametrize(("health", "after"), [(3, (3, 1)), (4, (1, 2))])
def test_a_skipped_question_breaks_the_shield_only_against_death(health, after):
    scene = struck(health=health).skip()
    assert ((scene["a"].health, len(scene["a"].hands)), scene.awaited) == (after, ["y"])


def test_never():
    assert not struck(health=3, shield_habit=ShieldHabit.NEVER)["a"].alive


@pytest.mark.parametrize(("place", "faces"), [("hands", (3, 4)), ("belt", (5, 5))])
def test_no_question_on_a_miss_or_with_the_shield_put_away(place, faces):
    scene = fight(npc("x"), hero("a", **{place: "щит"})).play(Attack("x", "a"), *faces)
    assert scene.battle.question is None


def test_the_next_round_waits_for_the_answer():
    scene = fight(hero("a", hands="щит"), npc("x")).play(EndTurn("a")).play(Attack("x", "a"), 5, 5)
    assert scene.battle.round == 1
    assert scene.play(AnswerShield("a", True), *SECOND).battle.round == 2


def test_a_shield_lost_meanwhile_lets_the_hit_land():
    scene = struck().edit("a", hands="меч")
    assert (scene["a"].health, scene.awaited) == (17, ["y"])


def test_a_defender_who_dies_meanwhile_is_asked_no_more():
    scene = fight(npc("x"), [hero("a", hands="щит"), hero("b")], FIRST).play(Attack("x", "a"), 5, 5)
    assert scene.edit("a", health=0).awaited == ["b"]
