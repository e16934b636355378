"""Spells under the 2d6 rules."""

import pytest

from rules import healing
from rules.effects import powers
from rules.model.actions import Cast
from rules.model.refusal import Why
from tests.rules.scenes import Scene, fight, hero, npc, refused


def cast(scene):
    return scene.do(Cast("a", scene.power("a").name))


@pytest.mark.parametrize(
    ("spell", "target", "faces", "healths"),
    [
        pytest.param("Искра (1д6)", "x", [4], (10, 16), id="damage meets no armour or shield"),
        pytest.param("Забота (лечит 1д6)", None, [4], (14, 20), id="healing is for the caster"),
        pytest.param("Сон", "x", [], (10, 20), id="the GM tells the rest"),
    ],
)
def test_casting_takes_the_action(spell, target, faces, healths):
    caster = hero("a", 10, spell_slots=1, spells=spell)
    scene = fight(caster, hero("x", worn="латы", hands="щит"), distance=30)
    scene.play(Cast("a", scene.power("a").name, target), *faces)
    assert (scene["a"].health, scene["x"].health) == healths
    assert (scene.awaited, len(scene["a"].spent_spells)) == (["x"], 1)


def test_a_spell_is_spent_until_a_night():
    scene = cast(Scene(hero("a", spell_slots=2, spells="Свет, Тьма")))
    with refused(Why.SPELL_SPENT):
        cast(scene)
    assert cast(scene.run(healing.night))["a"].spent_spells == ("свет",)


def test_a_spell_in_two_slots_is_cast_twice():
    scene = cast(cast(Scene(hero("a", spell_slots=2, spells="Свет, свет"))))
    with refused(Why.SPELL_SPENT):
        cast(scene)


def test_rewriting_a_spent_slot_does_not_ready_it():
    scene = cast(Scene(hero("a", spell_slots=1, spells="Свет"))).edit("a", spells="Тьма")
    with refused(Why.NO_SLOT_READY):
        cast(scene)


def test_refused_casts():
    scene = fight(hero("a", spell_slots=1, spells="Искра (1д6)", techniques="Пинок"), npc("x"))
    scene.refuses(Cast("a", scene.power("a").name), Why.NEEDS_TARGET)
    scene.game = scene.game.put(scene["a"].evolve(techniques="Пинок"))
    scene.refuses(Cast("a", "Пинок", "x"), Why.TECHNIQUE_OFF_FIELD)
    scene.refuses(Cast("a", "Гром", "x"), Why.NO_SUCH_POWER)


def test_learning_needs_an_empty_slot():
    scene = Scene(hero("a", spell_slots=2, spells="Свет")).run(powers.learn, "a", "Шар (1д6, воля)")
    assert [spell.name for spell in powers.spells(scene["a"], scene.rules)] == ["Свет", "Шар"]
    with refused(Why.NO_EMPTY_SLOT):
        scene.run(powers.learn, "a", "Тьма")
