"""Exact figures, both from `odds` and from playing every throw of the dice through the rules."""

from fractions import Fraction
from itertools import product

import pytest

from rules import rolls
from rules.forecast import odds
from rules.model.actions import Attack, Check, Oppose
from rules.model.character import Ability
from rules.model.events import Struck
from rules.model.refusal import Why
from rules.rolls import Try
from tests.rules.battle.battlefield.fields import duel
from tests.rules.scenes import RULES, Scene, Script, fight, hero, npc


def told_of(scene, action, on_field=False):
    return odds.of_attack(scene.game, action, scene[action.target], on_field, RULES)


def mean(result, dice, sides=6):
    throws = list(product(range(1, sides + 1), repeat=dice))
    return Fraction(sum(result(*faces) for faces in throws), len(throws))


@pytest.mark.parametrize(
    ("bonus", "advantage", "chance"),
    [(0, False, "1/6"), (2, False, "5/12"), (0, True, "77/216"), (2, True, "49/72")],
)
def test_danger(bonus, advantage, chance):
    trying = Try(hero("a", will=bonus), Ability.WILL, advantage)
    played = mean(lambda *f: rolls.danger(trying, RULES, Script(*f)).success, 2 + advantage)
    assert played == odds.danger(trying, RULES) == Fraction(chance)


@pytest.mark.parametrize(("bonus", "chance"), [(-3, 0), (8, 1)])
def test_certain_danger(bonus, chance):
    assert odds.danger(Try(hero("a", will=bonus), Ability.WILL, False), RULES) == chance


def test_opposed():
    both = [Try(hero(name, will=1), Ability.WILL, False) for name in "ab"]
    scene = Scene(*(each.who for each in both))
    action = Oppose(Check("a", Ability.WILL), Check("b", Ability.WILL))
    played = mean(lambda *faces: scene.do(action, *faces).events[0].actor_wins, 4)
    assert played == odds.opposed(*both, RULES) == Fraction(575, 1296)


@pytest.mark.parametrize(("hands", "damage"), [("меч", "31/18"), ("секира", "7/3"), ("", "23/18")])
def test_skirmish_attack(hands, damage):
    attacker, target = hero("a", hands=hands), npc("x")

    def dealt(*faces):
        return 20 - fight(attacker, target).play(Attack("a", "x"), *faces)["x"].health

    told = told_of(Scene(attacker, target), Attack("a", "x"))
    assert mean(lambda *faces: dealt(*faces) > 0, 2) == told.hit == Fraction(7, 12)
    assert mean(dealt, 2) == told.mean_damage == Fraction(damage)


def test_chance_to_kill():
    """Four health behind armour 6 takes a 10 or more."""
    told = told_of(Scene(hero("a", hands="меч"), npc("x", 4)), Attack("a", "x"))
    assert told.kill == Fraction(1, 6)


@pytest.mark.parametrize(
    ("lead", "chance"), [(10, "69/80"), (0, "19/40"), (-10, "9/80"), (-18, "1/400")]
)
def test_battlefield_strike(lead, chance):
    scene = duel({"accuracy": 20 + lead}, {"block": 20})
    start = scene.game

    def hit(*faces):
        scene.game = start
        return scene.play(Attack("a", "X"), *faces).told(Struck)[0].hit

    told = told_of(scene, Attack("a", "X")).hit
    assert mean(hit, 2, sides=20) == told == Fraction(chance)


def test_nineteen_behind_never_hits():
    scene = duel({"accuracy": 1}, {"block": 20})
    scene.refuses(Attack("a", "X"), Why.CANNOT_HIT)
    assert told_of(Scene(scene["a"], scene["X"]), Attack("a", "X"), on_field=True).hit == 0


def test_battlefield_damage():
    """2d6+1 averages 8, and reaches 11 one time in six."""
    scene, hit = Scene(hero("a", hands="Клинок (2д6+1)"), npc("x", 11)), Fraction(19, 40)
    told = odds.of_attack(scene.game, Attack("a", "x"), scene["x"], True, RULES)
    assert (told.hit, told.mean_damage, told.kill) == (hit, hit * 8, hit / 6)
