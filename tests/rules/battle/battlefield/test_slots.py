import pytest

from rules.battle import battlefield, system
from rules.model.actions import Attack, Cast, Flee, Recruit, Step
from rules.model.battle import Out
from rules.model.events import BecameFront, Struck
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import HIT, MISS, cells, field, standing
from tests.rules.random_play import legal_actions
from tests.rules.scenes import Scene, hero, npc, recruits, refused

# Where «a» stands, and the penalties on the front X and on the supports Y and Z.
REACH = [
    (". . a", False, (0, None, None)),
    (". . a", True, (0, 20, 20)),
    (". a b", False, (10, None, None)),
    (". a b", True, (0, 10, 10)),
    ("a c b", False, (10, None, None)),
    ("a c b", True, (0, 10, 10)),
    ("a b .", False, (10, None, None)),
    ("a . .", False, (0, None, None)),
    ("a . .", True, (0, 20, 20)),
]


def new_fronts(scene):
    return [event.who.id for event in scene.told(BecameFront)]


@pytest.mark.parametrize("by_power", [False, True])
@pytest.mark.parametrize("target", "XYZ")
@pytest.mark.parametrize(("row", "ranged", "penalties"), REACH)
def test_reach(row, ranged, penalties, target, by_power):
    attacker = {
        "accuracy": 30,
        "hands": "лук (1 урон)" if ranged and not by_power else "меч (1 урон)",
        "techniques": "Бросок (1, дальний)" if ranged else "Пинок (1)",
    }
    scene = field(f"{row} | . . .\n. . . | . . .\n. . . | X Y Z", a=attacker)
    action = Cast("a", scene.power("a").name, target) if by_power else Attack("a", target)
    if (penalty := penalties["XYZ".index(target)]) is None:
        scene.refuses(action, Why.TARGET_COVERED)
    else:
        assert scene.play(action, *HIT).told(Struck)[0].contest.offence == 30 - penalty


def test_support_is_the_front_as_soon_as_the_front_falls():
    scene = field(". . a | X Y Z", X={"health": 1}).play(Attack("a", "X"), *HIT)
    assert (new_fronts(scene), standing(scene)) == (["Y"], cells(". . a | . Y Z"))
    scene.refuses(Attack("a", "Z"), Why.TARGET_COVERED)
    assert scene.play(Attack("a", "Y"), *MISS).told(Struck)[0].contest.penalty == 0


@pytest.mark.parametrize(
    "leave",
    [
        pytest.param(lambda scene: scene.play(Step("a", 2)), id="steps aside"),
        pytest.param(lambda scene: scene.play(Flee("a")), id="flees"),
        pytest.param(lambda scene: scene.run(system.withdraw, ["a"], Out.FLED), id="is withdrawn"),
        pytest.param(lambda scene: scene.edit("a", health=0), id="dies in the sheet"),
    ],
)
def test_a_new_front_is_announced_when_the_old_one(leave):
    assert new_fronts(leave(field("c b a | X . ."))) == ["b"]


def test_a_step_announces_only_a_real_change_of_front():
    assert new_fronts(field(". . a | X . .").play(Step("a", 4))) == []
    assert new_fronts(field(". a b | X . .").play(Step("a", 5))) == ["a"]


@pytest.mark.parametrize(
    ("start", "near"),
    {
        1: {2, 4},
        2: {1, 3, 5},
        3: {2, 6},
        4: {1, 5, 7},
        5: {2, 4, 6, 8},
        6: {3, 5, 9},
        7: {4, 8},
        8: {5, 7, 9},
        9: {6, 8},
    }.items(),
)
def test_steps_are_never_diagonal(start, near):
    scene = Scene(hero("a", speed=3), npc("X"))
    scene.run(battlefield.start, [[Recruit("a", start)], recruits("X")])
    legal = legal_actions(scene.game, "a")
    assert {action.slot for action in legal if isinstance(action, Step)} == near
    for slot in set(range(1, 10)) - near:
        scene.refuses(Step("a", slot), Why.SLOT_NOT_ADJACENT)


def test_a_step_takes_an_action_and_a_free_slot():
    scene = field(". a b | X . .\n. . c | . . .")
    scene.refuses(Step("a", 1), Why.SLOT_TAKEN)
    scene.refuses(Step("a", 10), Why.NO_SUCH_SLOT)
    scene.edit("b", health=0).play(Step("a", 1))
    assert (standing(scene), scene.battle.actions) == (cells(". . a | X . .\n. . c | . . ."), 1)


def test_the_revived_stand_elsewhere_if_their_slot_is_taken():
    scene = field(". a b | X . .").edit("b", health=0).play(Step("a", 1)).edit("b", health=1)
    assert standing(scene) == cells(". . a | X . .\n. . b | . . .")


def test_unplaced_fighters_stand_by_their_weapons():
    archers = [hero("a", hands="лук", speed=1), npc("X", hands="лук", speed=2)]
    scene = Scene(*archers, hero("b", speed=3), hero("c", speed=4), hero("d", speed=5))
    scene.run(battlefield.start, [[*recruits("a", "b", "c"), Recruit("d", 9)], recruits("X")])
    assert standing(scene) == cells("""
        . a b | X . .
        . . c | . . .
        d . . | . . .
    """)


@pytest.mark.parametrize(
    ("side", "why"),
    [
        (recruits(*["npc-rat"] * 10), Why.SIDE_FULL),
        ([Recruit("npc-rat", 2)] * 2, Why.SLOT_TAKEN),
        ([Recruit("npc-rat", 0)], Why.NO_SUCH_SLOT),
        ([Recruit("npc-rat", 10)], Why.NO_SUCH_SLOT),
    ],
)
def test_refused_fields(side, why):
    with refused(why):
        Scene(hero("a")).run(battlefield.start, [recruits("a"), side])


def test_a_full_side_takes_a_newcomer_only_after_a_loss():
    scene = field(". . a | R S T\n. . . | U V W\n. . . | X Y Z")
    with refused(Why.SIDE_FULL):
        scene.join(1, Recruit("npc-rat"))
    scene.edit("V", health=0).join(1, Recruit("npc-rat"))
    assert standing(scene)["t-1"] == (1, 5)
