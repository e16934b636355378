from datetime import UTC, datetime, timedelta

import pytest

from rules import healing
from rules.battle import skirmish
from rules.model.actions import Drink, FullRest, Shelter
from rules.model.character import Role
from rules.model.events import Slept
from rules.model.refusal import Why
from tests.rules.scenes import FIRST, Scene, fight, hero, npc, ran, recruits, refused

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("sleeper", "rations", "health", "rations_left", "missed"),
    [
        (hero("a", 5, backpack="паёк"), False, 6, 1, None),
        (hero("a", 20), False, 20, 0, None),
        (hero("a", 5, benched=True), False, 6, 0, None),
        (hero("a", 5, dinner=False), False, 5, 0, "dinner"),
        (hero("a", 5, backpack="паёк x2"), True, 6, 1, None),
        (hero("a", 20, belt="паёк"), True, 20, 0, None),
        (hero("a", 5), True, 5, 0, "ration"),
        (hero("a", 5, backpack="паёк", dinner=False), True, 5, 1, "dinner"),
    ],
)
def test_a_night(sleeper, rations, health, rations_left, missed):
    scene = Scene(sleeper)
    scene.take(ran(healing.night, scene.game, rations))
    assert (scene["a"].health, len(scene["a"].belongings)) == (health, rations_left)
    assert scene.told(Slept)[0].missed == missed


def test_a_missed_dinner_is_for_one_night():
    assert Scene(hero("a", 5, dinner=False)).run(healing.night).run(healing.night)["a"].health == 6


def test_neither_fighters_nor_the_dead_rest():
    scene = fight(hero("a", 5, spent_spells=["свет"]), npc("x"))
    scene.game = scene.game.put(hero("dead", 0)).put(hero("camp", 5))
    scene.run(healing.night)
    assert [scene[each].health for each in ("a", "dead", "camp")] == [5, 0, 6]
    assert scene["a"].spent_spells == ("свет",)


@pytest.mark.parametrize("who", [{}, {"role": Role.RETIRED}, {"role": Role.NPC}, {"health": 0}])
def test_a_night_ends_everybodys_day(who):
    scene = Scene(hero("a", dosed=True, dinner=False, spent_spells=["свет"], **who))
    after = scene.run(healing.night)["a"]
    assert (after.dosed, after.dinner, after.spent_spells) == (False, True, ())


def test_a_safe_place_heals_the_living_in_full():
    scene = Scene(hero("a", 1, dinner=False), hero("dead", 0))
    scene.do(Shelter(NOON)).do(Shelter(NOON + timedelta(hours=5)))
    assert scene.game.safe_since == NOON
    scene.do(FullRest())
    assert (scene["a"].health, scene["dead"].health, scene.game.safe_since) == (20, 0, None)


def test_a_battle_ends_the_safe_day():
    scene = Scene(hero("a"), npc("x"))
    scene.do(Shelter(NOON))
    scene.run(skirmish.start, [recruits("a"), recruits("x")], faces=FIRST)
    assert scene.game.safe_since is None
    with refused(Why.BATTLE_IS_ON):
        scene.do(Shelter(NOON))
    with refused(Why.BATTLE_IS_ON):
        scene.do(FullRest())


def test_medicine_helps_each_patient_once_between_nights():
    scene = Scene(hero("a", 5, backpack="лекарство x4"), hero("b", 5))
    scene.run(healing.dose, "a", "лекарство", "a").run(healing.dose, "a", "лекарство", "b")
    assert (scene["a"].health, scene["b"].health, len(scene["a"].backpack)) == (6, 6, 2)
    with refused(Why.ALREADY_DOSED):
        scene.run(healing.dose, "a", "лекарство", "a")
    assert scene.run(healing.night).run(healing.dose, "a", "лекарство", "a")["a"].health == 8


@pytest.mark.parametrize(
    ("item", "faces", "health"),
    [
        ("зелье лечения", [3], 18),
        ("зелье лечения", [6], 20),
        ("Настой (лечит 2)", [], 17),
        ("зелье невидимости", [], 15),
    ],
)
def test_a_potion_is_spent(item, faces, health):
    after = Scene(hero("a", 15, backpack=item)).run(healing.dose, "a", item, "a", faces=faces)["a"]
    assert (after.health, after.backpack, after.dosed) == (health, (), False)


@pytest.mark.parametrize(
    ("item", "patient", "why"),
    [
        ("лекарство", "a", Why.FULL_HEALTH),
        ("зелье лечения", "a", Why.FULL_HEALTH),
        ("зелье лечения", "dead", Why.DEAD),
        ("меч", "hurt", Why.NOT_DRINKABLE),
        ("Настой (лечит 2)", "hurt", Why.NO_SUCH_ITEM),
    ],
)
def test_refused_doses(item, patient, why):
    owner = hero("a", backpack="лекарство, зелье лечения, меч")
    with refused(why):
        Scene(owner, hero("dead", 0), hero("hurt", 1)).run(healing.dose, "a", item, patient)


@pytest.mark.parametrize("place", ["hands", "belt"])
def test_in_battle_a_potion_at_hand_takes_the_action(place):
    scene = fight(hero("a", 5, backpack="зелье лечения", **{place: "зелье лечения"}), npc("x"))
    scene.play(Drink("a", "зелье лечения"), 4)
    assert (scene["a"].health, scene.awaited) == (9, ["x"])
    assert scene["a"].belongings == scene["a"].backpack == ("зелье лечения",)
