import pytest

from rules.battle.battlefield import stats
from rules.model.actions import AnswerShield, Attack, Cast, Drink, Move
from rules.model.effects.stats import stat
from rules.model.events import Struck
from rules.model.refusal import Why
from rules.model.tags import Defence, Stat
from tests.rules.battle.battlefield.fields import HIT, MISS, duel, field
from tests.rules.scenes import RULES, hero


def numbers(character):
    defences = (stat(character, Stat(kind), RULES).total for kind in Defence)
    return stats.speed(character, RULES), stat(character, Stat.ACCURACY, RULES).total, *defences


def test_blank_stats_are_derived():
    knight = hero("a", attack=1, worn="латы", hands="щит", strength=2, dexterity=-1, will=4)
    assert numbers(hero("a")) == (2, 10, 10, 10, 10, 10)
    assert numbers(knight) == (2, 12, 16, 14, 8, 18)


def test_a_filled_stat_wins_even_at_zero():
    defences = {"endurance_defence": 0, "reaction_defence": 2, "will_defence": 3}
    filled = hero("a", attack=3, worn="латы", speed=5, accuracy=0, block=0, **defences)
    assert numbers(filled) == (5, 0, 0, 0, 2, 3)


@pytest.mark.parametrize(
    ("faces", "health"), [((10, 8), 19), ((10, 9), 20), ((10, 10), 20), ((20, 19), 20)]
)
def test_a_strike_must_beat_the_block(faces, health):
    scene = duel({"accuracy": 11}, {"block": 12}).play(Attack("a", "X"), *faces)
    assert scene["X"].health == health


@pytest.mark.parametrize(
    ("hands", "dice", "damage"),
    [
        ("", None, 1),
        ("меч", (1, 3, 0), 3),
        ("лук", (1, 3, 0), 3),
        ("факел", (1, 3, 0), 3),
        ("секира", (1, 4, 1), 5),
        ("Коготь зари (тяжёлое, 1д8)", (1, 8, 0), 8),
    ],
)
def test_the_greatest_damage(hands, dice, damage):
    top = [dice[1]] if dice else []
    scene = duel({"hands": hands}).play(Attack("a", "X"), *HIT, *top)
    amount = stats.blow(scene["a"], scene.told(Struck)[0].means, RULES).amount
    assert (*(amount.dice or [(0, 0)])[0], amount.bonus) == (dice or (0, 0, 1))
    assert scene["X"].health == 20 - damage


def test_a_miss_rolls_no_damage_and_spends_the_action():
    scene = duel({"hands": "меч"}).play(Attack("a", "X"), *MISS)
    assert (scene["X"].health, scene.battle.actions) == (20, 1)


def test_a_hopeless_strike_is_refused_until_aimed():
    scene = field(". . a | X Y .", a={"hands": "лук"})
    scene.refuses(Attack("a", "Y"), Why.CANNOT_HIT)
    assert scene.play(Attack("a", "Y", aimed=True), 12, 1, 2)["Y"].health == 18


@pytest.mark.parametrize(("tag", "defence"), [("выносливость", 11), ("реакция", 12), ("воля", 13)])
def test_a_power_meets_its_own_defence_and_costs_nothing(tag, defence):
    target = {"block": 99, "endurance_defence": 11, "reaction_defence": 12, "will_defence": 13}
    scene = duel({"spells": f"Шар (1д6, {tag}, дальний, магия)"}, target)
    cast = Cast("a", scene.power("a").name, "X")
    assert scene.play(cast, defence, 10)["X"].health == 20
    assert scene.play(cast, defence + 1, 10, 6)["X"].health == 14
    assert (scene["a"].spent_spells, scene.awaited) == ((), ["X"])


@pytest.mark.parametrize(
    ("power", "faces", "health"),
    [({"techniques": "Выпад"}, [4], 15), ({"spells": "Сон (воля, магия)"}, [], 20)],
)
def test_a_power_with_no_dice(power, faces, health):
    scene = duel({"hands": "секира", **power})
    assert scene.play(Cast("a", scene.power("a").name, "X"), *HIT, *faces)["X"].health == health


def test_healing_needs_no_roll_to_hit():
    healer = {"health": 5, "spells": "Забота (лечит 1д6)", "belt": "зелье лечения"}
    scene = field("b a c | X . .", a=healer, b={"health": 5})
    scene.play(Cast("a", scene.power("a").name, "b"), 4).play(Drink("a", "зелье лечения"), 2)
    assert (scene["a"].health, scene["b"].health, scene.awaited) == (7, 9, ["b"])


def test_a_harmful_power_needs_an_enemy():
    scene = field(". b a | X . .", a={"techniques": "Пинок (1)"})
    scene.refuses(Cast("a", scene.power("a").name), Why.NEEDS_TARGET)
    scene.refuses(Cast("a", scene.power("a").name, "b"), Why.OWN_SIDE)


def test_no_crits_and_no_shield_question():
    scene = field(". . a | b . .", a={"hands": "меч"}, b={"hands": "щит"})
    scene.play(Attack("a", "b"), 20, 1, 3)
    assert (scene["b"].health, scene["b"].hands, scene.awaited) == (17, ("щит",), ["a"])


@pytest.mark.parametrize(
    "action",
    [
        Attack("a", "X", advantage=True),
        Attack("a", "X", then=Move("a", away=True)),
        Move("a", "X"),
        AnswerShield("a", True),
    ],
)
def test_the_2d6_rules_do_not_apply(action):
    duel().refuses(action, Why.ONLY_IN_SKIRMISH)


def test_a_techniques_own_dice_replace_the_weapons():
    scene = duel({"hands": "секира", "techniques": "Таран (2д6)"})
    assert scene.play(Cast("a", scene.power("a").name, "X"), *HIT, 6, 5)["X"].health == 9
