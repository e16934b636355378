import pytest

from rules.battle import morale, skirmish, system
from rules.model.actions import Attack, Cast, Recruit
from rules.model.battle import Fright, Out
from rules.model.events import Frightened, MoraleRolled
from rules.model.refusal import Why
from tests.rules.battle.battlefield.fields import HIT, duel
from tests.rules.scenes import FIRST, Scene, fight, hero, npc, recruits, refused


def frights(scene):
    return [fright for event in scene.told(Frightened) for fright in event.frights]


def test_half_the_number_and_half_the_health_are_each_offered_once():
    scene = fight(hero("a"), [npc(name, 4) for name in "vwxyz"])
    offers = [frights(scene.edit(name, health=0)) for name in "vwxy"]
    assert offers == [[], [], [Fright.HALF_NUMBER, Fright.HALF_HEALTH], []]


def test_exactly_half_is_enough():
    scene = fight(hero("a"), [npc(name, 4) for name in "wxyz"]).edit("w", health=0)
    assert Fright.HALF_NUMBER in frights(scene.edit("x", health=0))


@pytest.mark.parametrize(("faces", "offered"), [((5, 5), []), ((5, 6), [Fright.HALF_HEALTH])])
def test_a_lone_creature_at_half_health(faces, offered):
    scene = fight(hero("a", hands="меч"), npc("x", 10)).play(Attack("a", "x"), *faces)
    assert (frights(scene), scene.awaited) == (offered, ["x"])


def test_the_sturdiest_leads_unless_the_gm_names_another():
    band = [npc("x", 5), npc("y", 4), npc("z", 4)]
    assert frights(fight(hero("a"), band).edit("x", health=0)) == [Fright.LEADER]
    sides = [recruits("a"), [*recruits("x", "y"), Recruit("z", leader=True)]]
    scene = Scene(hero("a"), *band).run(skirmish.start, sides, faces=FIRST)
    assert frights(scene.edit("z", health=0)) == [Fright.LEADER]


def test_magic_is_offered_once():
    mages = [hero(name, spell_slots=1, spells="Сон") for name in "ab"]
    scene = fight(mages, npc("x"))
    offers = [frights(scene.play(Cast(name, scene.power(name).name, "x"))) for name in "ab"]
    assert offers == [[Fright.MAGIC], []]


@pytest.mark.parametrize(
    ("power", "offered"), [("Искра (1, магия)", [Fright.MAGIC]), ("Пинок (1)", [])]
)
def test_magic_on_the_battlefield(power, offered):
    scene = duel({"techniques": power})
    assert frights(scene.play(Cast("a", scene.power("a").name, "X"), *HIT)) == offered


def test_heroes_have_no_morale():
    scene = fight([hero("a"), hero("b")], hero("c")).edit("a", health=0)
    assert not frights(scene)
    with refused(Why.NO_NPCS):
        morale.shaken_side(scene.game)


@pytest.mark.parametrize(("faces", "holds"), [((4, 4), True), ((4, 3), False)])
def test_the_roll_is_the_leaders_will_and_removes_nobody(faces, holds):
    scene = fight(hero("a"), [npc("x", 9, will=2), npc("y", 4, will=4)])
    scene.run(morale.roll, morale.shaken_side(scene.game), faces=faces)
    assert scene.told(MoraleRolled)[0].roll.success is holds
    assert (scene.battle.morale[1].broken, len(scene.battle.standing(1))) == (not holds, 2)


@pytest.mark.parametrize(("how", "captive"), [(Out.FLED, False), (Out.SURRENDERED, True)])
def test_flight_and_surrender_end_the_battle(how, captive):
    scene = fight(hero("a"), [npc("x"), npc("y")]).run(system.withdraw, ["x", "y"], how)
    assert (scene.battle, scene["x"].health, scene["x"].captive) == (None, 20, captive)


def test_a_captive_who_fights_again_is_free():
    scene = fight(hero("a"), [npc("x"), npc("y")]).run(system.withdraw, ["x"], Out.SURRENDERED)
    assert not scene.join(0, Recruit("x"))["x"].captive


def test_a_raised_maximum_is_no_wound_but_the_next_wound_is():
    scene = fight(hero("a"), [npc("x", 3), npc("y", 3)])
    assert frights(scene.edit("y", max_health=9)) == []
    assert frights(scene.edit("y", health=2)) == [Fright.HALF_HEALTH]


def test_the_leader_alone_at_half_health():
    scene = fight(hero("a"), [npc("x", 6), npc("y", 5), npc("z", 5)])
    assert frights(scene.edit("y", health=2)) == []
    assert frights(scene.edit("x", health=3)) == [Fright.HALF_HEALTH]
