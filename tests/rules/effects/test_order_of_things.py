"""Nobody is hurt or cured by which of two effects came first."""

from itertools import permutations

import pytest

from rules.model import actions as do
from rules.model.character import Ability
from rules.model.events import ConditionKeptOff, Died, Rolled
from rules.model.refusal import Why
from rules.model.tags import description, read
from tests.rules.battle.battlefield.fields import duel
from tests.rules.scenes import FIRST, Scene, fight, hero, npc, refused

HIT = (5, 4)  # 3 damage with a light weapon


def stung(borne, tags):
    scene = fight(hero("a", hands=f"Яд (лёгкое, сила -1, {tags})"), npc("x", conditions=borne))
    return scene.play(do.Attack("a", "x"), *HIT)


@pytest.mark.parametrize(
    ("old", "new", "stays"),
    [
        ("5 ночей", "2 раунда", True),
        ("3 раунда", "2 раунда", True),
        ("до ночи", "до конца боя", True),
        ("5 ночей", "до броска", True),
        ("сила -3", "неделя", True),
        ("2 раунда", "2 раунда", False),
        ("1 раунд", "до спасброска силы", False),
        ("до конца сцены", "2 ночи", False),
    ],
)
def test_a_hit_never_displaces_what_would_last_longer(old, new, stays):
    scene = stung((borne := f"Яд (атака -1, {old})",), new)
    assert scene["x"].conditions == ((borne,) if stays else (f"Яд (сила -1, {new})",))
    assert [event.outlasted for event in scene.told(ConditionKeptOff)] == [True] * stays


def test_the_gm_replaces_even_that():
    scene = Scene(hero("a", conditions=("Яд (сила -1, 5 ночей)",)))
    assert scene.do(do.PutOn("a", "Яд (1 раунд)"))["a"].conditions == ("Яд (1 раунд)",)


@pytest.mark.parametrize("texts", list(permutations(["Порча (тайно, сила -2)", "Порча (воля -1)"])))
def test_a_secret_and_an_open_namesake_both_stay(texts):
    scene = Scene(hero("a")).do(do.PutOn("a", texts[0])).do(do.PutOn("a", texts[1]))
    assert scene["a"].conditions == texts
    assert scene.do(do.TakeOff("a", "порча"))["a"].conditions == ("Порча (тайно, сила -2)",)


def test_a_roll_spends_only_the_namesake_that_changed_it():
    secret = "Порча (тайно, воля -2)"
    scene = Scene(hero("a", conditions=(secret, "Порча (сила -1, до броска)")))
    assert scene.do(do.Check("a", Ability.STRENGTH), 3, 3)["a"].conditions == (secret,)


@pytest.mark.parametrize(
    ("health", "most", "harm", "mending", "left"),
    [(1, 20, 1, 2, 2), (20, 20, 2, 1, 19), (20, 20, 1, 2, 20), (1, 2, 3, 3, 1), (2, 20, 3, 1, 0)],
)
def test_what_falls_due_together_is_one_sum(health, most, harm, mending, left):
    both = f"Яд ({harm} урона за раунд)", f"Мазь (лечит {mending} за раунд)"
    for borne in permutations(both):
        scene = fight([hero("a", health, max_health=most, conditions=borne), hero("b")], npc("x"))
        assert scene.play(do.EndTurn("a"))["a"].health == left
        assert len(scene.told(Died)) == (not left)


@pytest.mark.parametrize("health", [2, 19, 20])
def test_so_are_a_nights_healing_and_its_illness(health):
    scene = Scene(hero("a", health, conditions=("Хворь (2 урона за ночь)",)))
    assert scene.do(do.Night(False))["a"].health == health - 1


@pytest.mark.parametrize(
    ("term", "faces", "fixed"),
    [
        ("1д4 раунда", [3], "3 раунда"),
        ("на 1д4+1 дней", [4], "5 ночей"),
        ("1д2 недели", [2], "14 ночей"),
    ],
)
def test_a_term_in_dice_is_rolled_once(term, faces, fixed):
    scene = Scene(hero("a")).do(do.PutOn("a", f"Сглаз (атака -1, {term})"), *faces)
    assert scene["a"].conditions == (f"Сглаз (атака -1, {fixed})",)
    assert [(e.term, list(e.roll.faces)) for e in scene.told(Rolled)] == [(True, faces)]


@pytest.mark.parametrize(
    ("term", "faces", "left"),
    [("на неделю", [], "6 ночей"), ("две недели", [], "13 ночей"), ("1д4 ночи", [3], "2 ночи")],
)
def test_a_term_from_a_cell_counts_down(term, faces, left):
    scene = Scene(hero("a", conditions=(f"Сглаз ({term})",))).do(do.Night(False), *faces)
    assert scene["a"].conditions == (f"Сглаз ({left})",)


def test_a_circumstance_beside_a_rule_is_not_description():
    assert description.sort(read("Раж (атака +1, в темноте)")).doubtful == ["в темноте"]
    assert description.sort(read("Гриб (в темноте)")).description == ["в темноте"]


@pytest.mark.parametrize("make", [hero, npc])
def test_the_helpless_do_nothing_with_a_shield(make):
    sleeper = make("x", 3, hands="щит", conditions=("Сон (пропуск хода, до урона)",))
    scene = fight(hero("a", hands="меч"), sleeper).play(do.Attack("a", "x"), 5, 5)
    assert (scene["x"].health, scene["x"].hands) == (0, ("щит",))


@pytest.mark.parametrize(
    ("dice", "dealt"),
    [("1д6, 1д4 огнём", 3), ("1д4 огнём, 1д6", 3), ("1д6+1д4 огнём", 0), ("огнём", 0)],
)
def test_a_plain_part_makes_the_margin_plain(dice, dealt):
    fireproof = npc("x", worn="чешуя (природная, неуязвим к огню)")
    scene = fight(hero("a", hands=f"Пламень (лёгкое, {dice})"), fireproof)
    assert scene.play(do.Attack("a", "x"), *HIT)["x"].health == 20 - dealt


def test_healing_is_not_spent_on_the_healthy():
    healer = {"spells": "Лечение (лечит 1д6)", "spell_slots": 1}
    for scene in (
        Scene(hero("a", **healer)),
        fight(hero("a", **healer), npc("x"), FIRST),
        duel(healer),
    ):
        with refused(Why.FULL_HEALTH):
            scene.do(do.Cast("a", "Лечение", "a"))


def test_a_secret_never_decides_whether_a_strike_is_refused():
    duel(x={"conditions": ("Оберег (тайно, блок +40)",)}).play(do.Attack("a", "X"), 20, 1)
    hidden = duel({"conditions": ("Дар (тайно, меткость +40)",)}, {"block": 40})
    hidden.refuses(do.Attack("a", "X"), Why.CANNOT_HIT)
