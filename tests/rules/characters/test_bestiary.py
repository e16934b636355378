import pytest

from rules.battle import skirmish, system
from rules.characters import bestiary, edits
from rules.model import gear
from rules.model.actions import Recruit
from rules.model.character import Place
from rules.model.refusal import Why
from tests.rules.scenes import FIRST, RULES, Scene, hero, recruits, refused

GOBLIN, ORC = "npc-goblin", "npc-orc"


def against(scene, *ids):
    return scene.run(skirmish.start, [recruits("a"), recruits(*ids)], faces=FIRST)


def foes(scene):
    return [scene[fighter.id] for fighter in scene.battle.standing(1)]


def test_copies_are_numbered_and_a_number_is_not_reused():
    scene = against(Scene(hero("a")), GOBLIN, GOBLIN, ORC)
    assert [foe.name for foe in foes(scene)] == ["Гоблин 1", "Гоблин 2", "Орк"]
    scene.edit(foes(scene)[1].id, health=0).join(1, Recruit(GOBLIN), Recruit(ORC))
    assert [foe.name for foe in foes(scene)] == ["Гоблин 1", "Орк", "Гоблин 3", "Орк 2"]


def test_a_copy_follows_the_gms_entry_and_its_wounds_are_its_own():
    scene = against(Scene(hero("a")).run(edits.edit, GOBLIN, {"max_health": 9}), GOBLIN, GOBLIN)
    scene.edit(foes(scene)[0].id, health=1)
    assert [foe.health for foe in foes(scene)] == [1, 9]
    assert bestiary.lookup(scene.game, GOBLIN, RULES).health == 9


def test_the_next_battle_clears_the_scene_and_leaves_unlooted_gear():
    scene = against(Scene(hero("a")), GOBLIN, "npc-wolf", ORC)
    for foe in foes(scene)[:2]:
        scene.edit(foe.id, health=0)
    against(scene.run(system.stop), GOBLIN)
    assert [each.name for each in scene.game.characters] == ["a", "Гоблин"]
    assert scene.game.ground == ("кинжал",)


def test_a_horde_is_refused():
    with refused(Why.TOO_MANY_FIGHTERS):
        Scene(hero("a")).run(skirmish.start, [recruits("a"), recruits(*[GOBLIN] * 40)])


@pytest.mark.parametrize("entry", bestiary.entries(Scene().game, RULES), ids=lambda e: e.id)
def test_every_creature_is_armed_and_can_carry_its_gear(entry):
    assert gear.weapon(entry, RULES).item
    assert not any(gear.pack(entry.items(place), place, RULES)[1] for place in Place)
    assert all(gear.protects(item, RULES) for item in entry.worn)


def test_forty_can_fight_whoever_stays_in_camp():
    assert len(foes(against(Scene(hero("a"), hero("camp")), *[GOBLIN] * 39))) == 39
