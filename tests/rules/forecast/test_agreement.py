"""What automatic play assumes is what /odds says, and that is what play does on every fall."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from rules.battle import fighters, system
from rules.battle.battlefield import slots
from rules.effects import powers
from rules.forecast import appraisal, odds
from rules.model.actions import Attack, Cast
from rules.model.battle import Battlefield
from rules.model.events import Attacked, SaveRolled, Struck, Wounded
from rules.model.refusal import Refusal, Why
from tests.rules.battle.battlefield.fields import field
from tests.rules.scenes import RULES, fight, hero, npc, ran, refused

ARMS = ["", "Нож (лёгкое, 2 урона, атака +1)", "Молот (тяжёлое, 3 урона холодом, урон -4)"]
ARMS += ["Лук (дальний, 1д2, преимущество)", "Пламень (лёгкое, 1 урон, 3 урона огнём)"]
POWERS = ["Искра (1д2 огнём, дальний, раз за бой)", "Гром (5 урона, спасбросок силы, половина)"]
BORNE = ["Сила (урон +2, атака +1)", "Дрожь (атака -2, сила -1)", "Удача (преимущество)"]
BORNE += ["Кожа (стоек к огню, броня +1)", "Лёд (уязвим к огню, неуязвим к холоду, блок -3)"]


def encounter(random, on_field):
    me, foe = ({"conditions": tuple(random.sample(BORNE, 2))} for _ in "ax")
    me |= {"hands": random.choice(ARMS), "techniques": random.choice(POWERS), "speed": 3}
    foe |= {"health": random.randint(1, 9)}
    if not on_field:
        return fight(hero("a", **me), npc("X", **foe), distance=5)
    return field(random.choice([". . a | X . .", ". a b | X . .", ". . a | Y X ."]), a=me, X=foe)


def played(game, action):
    """The chance to hit and of each amount of damage, by playing the action on every fall."""

    def result(dice):
        _, events = ran(system.of(game).apply, game, action, dice=dice)
        missed = any(
            (isinstance(e, Attacked) and not e.damage)
            or (isinstance(e, Struck) and not e.hit)
            or (isinstance(e, SaveRolled) and e.roll.success)
            for e in events
        )
        return not missed, sum(e.damage for e in events if isinstance(e, Wounded) and not e.cause)

    falls, dealt = odds.distribution(result), Counter()
    for (_, amount), p in falls.items():
        dealt[amount] += p
    return sum(p for (hit, _), p in falls.items() if hit), dealt


def assumed(scene, action):
    game, stance = scene.game, None
    if isinstance(scene.battle, Battlefield):
        (stance,) = slots.stances(scene.battle, game.fighter("a"), [game.fighter("X")])
    if isinstance(action, Cast):
        means = powers.named(scene["a"], action.power, RULES)
    else:
        means = fighters.wielded(game, action, RULES)
    me, foe = (appraisal.profile(scene[each], (), RULES) for each in "aX")
    return appraisal.expected(me, foe, stance, means, getattr(action, "aimed", False))


@pytest.mark.parametrize("seed", range(30))
def test_the_three_agree(seed):
    random, on_field = Random(seed), seed % 3 == 0
    scene = encounter(random, on_field)
    attack = Attack("a", "X", aimed=on_field and random.random() < 0.5)
    action = random.choice([attack, attack, Cast("a", scene.power("a").name, "X")])
    chance, amounts = assumed(scene, action)
    try:
        hit, dealt = played(scene.game, action)
    except Refusal as refusal:
        with refused(refusal.why):
            odds.of_attack(scene.game, action, scene["X"], False, RULES)
        assert chance == 0
        return
    told = odds.of_attack(scene.game, action, scene["X"], False, RULES)
    assert told.hit == hit
    assert chance == pytest.approx(float(hit))
    assert told.mean_damage == sum(amount * p for amount, p in dealt.items())
    assert told.kill == sum(p for amount, p in dealt.items() if amount >= scene["X"].health)
    assert dict(amounts) == pytest.approx({k: float(p) for k, p in dealt.items() if k})


def test_no_odds_against_one_whom_an_area_does_not_reach():
    scene = field(". . a | X Y .", a={"techniques": "Волна (2 урона, дальний, по фронту)"})
    told = odds.of_attack(scene.game, Cast("a", "Волна", "X"), scene["X"], False, RULES)
    assert told.hit == Fraction(19, 40)
    with refused(Why.OUT_OF_AREA):
        odds.of_attack(scene.game, Cast("a", "Волна", "Y"), scene["Y"], False, RULES)
