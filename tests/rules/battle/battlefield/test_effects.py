"""Full defence, the aimed strike and bleeding, for the first in the order and for the last."""

import pytest

from rules.battle import battlefield, system
from rules.effects import powers
from rules.model.actions import Attack, Cast, Defend, Withdraw
from rules.model.battle import Out
from rules.model.events import BattleEnded, ConditionPut, Struck, TurnLost
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import MISS, duel, field
from tests.rules.scenes import recruits

either_end = pytest.mark.parametrize(
    ("me", "foe"), [("a", "X"), ("X", "a")], ids=["first in the order", "last in the order"]
)


def turn_of(me, **fields):
    scene = duel(fields, fields)
    return scene if me == "a" else scene.skip()


def probe(scene, action):
    """The sums that a strike is rolled with."""
    contest = scene.play(action, *MISS).told(Struck)[0].contest
    return contest.offence, contest.protection


@either_end
def test_full_defence_lasts_to_the_end_of_the_next_turn(me, foe):
    scene = turn_of(me).play(Defend(me)).skip()
    assert probe(scene, Attack(foe, me)) == (10, 20)
    assert scene.skip().battle.find(me).guard
    assert probe(scene.skip(), Attack(foe, me)) == (10, 10)


@either_end
def test_full_defence_as_the_last_action_lasts_as_long(me, foe):
    scene = turn_of(me, speed=1).play(Defend(me))
    assert probe(scene, Attack(foe, me)) == (10, 20)
    assert probe(scene.skip(), Attack(foe, me)) == (10, 10)


@either_end
def test_full_defence_is_renewed_but_never_stacks(me, foe):
    scene = turn_of(me).play(Defend(me))
    scene.refuses(Defend(me), Why.ALREADY_DEFENDING)
    scene.skip().skip().play(Defend(me)).skip()
    assert probe(scene, Attack(foe, me)) == (10, 20)


def test_full_defence_is_no_help_against_a_power():
    scene = turn_of("a", techniques="Подсечка (1, реакция)").play(Defend("a")).skip()
    assert probe(scene, Cast("X", scene.power("X").name, "a")) == (10, 10)


@either_end
def test_an_aimed_strike_costs_the_whole_next_turn(me, foe):
    scene = turn_of(me)
    assert probe(scene, Attack(me, foe, aimed=True)) == (20, 10)
    scene.refuses(Attack(me, foe, aimed=True), Why.ALREADY_AIMED)
    assert probe(scene, Attack(me, foe)) == (10, 10)
    assert scene.skip().awaited == [foe]
    assert [event.who.id for event in scene.told(TurnLost)] == [me]
    assert (scene.skip().awaited, scene.battle.round, scene.battle.actions) == ([me], 3, 2)


@either_end
def test_full_defence_ends_with_a_lost_turn(me, foe):
    scene = turn_of(me).play(Defend(me)).play(Attack(me, foe, aimed=True), *MISS)
    assert probe(scene, Attack(foe, me)) == (10, 20)
    assert probe(scene.skip(), Attack(foe, me)) == (10, 10)


def test_a_round_that_everybody_loses_still_bleeds():
    scene = turn_of("a", speed=1).play(Attack("a", "X", aimed=True), 20, 1)
    scene.play(Attack("X", "a", aimed=True), *MISS)
    assert (scene.battle.round, scene.awaited, scene["X"].health) == (3, ["a"], 17)


@either_end
def test_bleeding_ticks_at_the_end_of_every_round_and_stacks(me, foe):
    scene = turn_of(me, speed=3).play(Attack(me, foe), 20, 1).play(Attack(me, foe), 20, 1)
    healths = {}
    while scene.battle.round < 4:
        healths.setdefault(scene.battle.round, set()).add(scene[foe].health)
        scene.skip()
    assert healths == {1: {18}, 2: {16}, 3: {14}}


@pytest.mark.parametrize(
    ("attacker", "target", "faces", "bleeds"),
    [
        pytest.param({}, {}, (20, 19), True, id="a natural 20 that hits"),
        pytest.param({}, {}, (20, 20), False, id="a natural 20 that misses"),
        pytest.param({}, {}, (19, 1), False, id="a 19"),
        pytest.param({"accuracy": 30}, {}, (5, 20), False, id="the defender's 20"),
        pytest.param({}, {"bloodless": True}, (20, 1), False, id="no blood"),
        pytest.param({"hands": "лук (1 урон)"}, {}, (20, 1), True, id="an arrow"),
        pytest.param({"techniques": "Укол (1)"}, {}, (20, 1), True, id="a physical technique"),
        pytest.param({"spells": "Искра (1, магия)"}, {}, (20, 1), False, id="magic"),
        pytest.param({"spells": "Искра (1)"}, {}, (20, 1), False, id="any spell"),
    ],
)
def test_what_draws_blood(attacker, target, faces, bleeds):
    scene = duel(attacker, target)
    by_power = attacker.keys() & {"techniques", "spells"}
    scene.play(Cast("a", scene.power("a").name, "X") if by_power else Attack("a", "X"), *faces)
    assert bool(scene.told(ConditionPut)) is bleeds
    assert scene["X"].health - scene.skip().skip()["X"].health == bleeds


def test_bleeding_out_loses_the_first_turn_of_the_next_round():
    scene = field(". . a | X . .\n. . b | . . .", a={"health": 2}).skip().skip()
    scene.play(Attack("X", "a"), 20, 1).skip()
    assert (scene["a"].health, scene.battle.round, scene.awaited) == (0, 2, ["b"])


def test_both_sides_can_bleed_out_together():
    scene = turn_of("a", speed=1, health=2)
    scene.play(Attack("a", "X"), 20, 1).play(Attack("X", "a"), 20, 1)
    assert (scene.battle, scene.told(BattleEnded)[0].winners) == (None, ())


def test_bleeding_ends_with_the_battle():
    scene = duel().play(Attack("a", "X"), 20, 1)
    scene.run(system.stop)
    scene.run(battlefield.start, [recruits("a"), recruits("X")], faces=(2, 1))
    assert scene.skip().skip()["X"].health == 19


def test_fleeing_does_not_cure_bleeding():
    scene = field(". . a | X . .\n. . . | Y . .").play(Attack("a", "X"), 20, 1)
    scene.do(Withdraw(("X",), Out.FLED)).join(1, *recruits("X"))
    assert scene.skip().skip().skip()["X"].health == 18


def test_a_healing_spell_is_spent_and_a_spent_one_is_not_cast():
    scene = duel(
        {
            "health": 5,
            "spell_slots": 2,
            "spells": "Покой (лечит 2), Искра (1)",
            "spent_spells": ("искра",),
        }
    )
    rest, spark = powers.known(scene["a"], scene.rules)
    assert scene.play(Cast("a", rest.name, "a"))["a"].health == 7
    scene.refuses(Cast("a", rest.name, "a"), Why.SPELL_SPENT)
    scene.refuses(Cast("a", spark.name, "X"), Why.SPELL_SPENT)


def test_a_weapon_rolls_all_its_dice():
    assert duel({"hands": "Клинок (1д8+1д6)"}).play(Attack("a", "X"), 19, 1, 8, 6)["X"].health == 6


def test_a_new_speed_reorders_the_next_round_and_old_ties_stand():
    scene = duel().edit("X", speed=3)
    assert scene.skip().awaited == ["X"]
    assert (scene.skip().awaited, scene.battle.round) == (["X"], 2)
    assert scene.edit("X", speed=2).skip().skip().awaited == ["a"]


def test_a_new_tie_is_rolled_for():
    scene = duel({"speed": 3}).edit("X", speed=3).skip()
    assert scene.skip(4, 4, 1, 2).awaited == ["X"]
