"""Random casts, and everything that can happen to a battle, legal or not."""

from contextlib import suppress
from functools import partial

from rules import healing
from rules.battle import morale, system
from rules.battle.skirmish.rounds import notice_ambush
from rules.characters import edits
from rules.effects import powers
from rules.forecast import tactics
from rules.model import actions as do
from rules.model import gear
from rules.model.actions import (
    AbandonSearch,
    AnswerShield,
    Attack,
    Cast,
    Defend,
    Drink,
    EndTurn,
    Fetch,
    Flee,
    Move,
    Recruit,
    Step,
)
from rules.model.battle import Out
from rules.model.campaign import Campaign
from rules.model.character import Place, Role, ShieldHabit
from rules.model.refusal import Refusal
from rules.model.tags import WEAPONS
from rules.things import inventory, piles
from tests.rules.scenes import RULES, hero, ran

THINGS = [
    *("меч", "секира", "лук", "щит", "щит", "латы", "факел", "кольцо (мелочь)", "лекарство"),
    *("зелье лечения", "зелье невидимости", "Коготь (тяжёлое, 1д8)"),
]
POWERS = ["Шар (1д6, реакция, дальний, магия)", "Забота (лечит 1д4)", "Сон (воля)", "Выпад"]
CREATURES = [f"npc-{key}" for key in RULES.bestiary]


class SeededDice:
    def __init__(self, random):
        self.random, self.rolled = random, 0

    def roll(self, sides):
        self.rolled += 1
        # Extra top faces bring on crits and bleeding.
        return sides if self.random.random() < 0.15 else self.random.randint(1, sides)


def campaign(random):
    def someone(name):
        return hero(
            name,
            random.randint(1, 12),
            max_health=12,
            role=random.choice([Role.HERO, Role.HERO, Role.RETIRED]),
            hands=random.choice(["", "меч, щит", "щит", "лук", "секира", "факел"]),
            belt=", ".join(random.sample(THINGS, 2)),
            backpack=", ".join(random.choices(THINGS, k=3)),
            speed=random.choice([None, 1, 3]),
            block=random.choice([None, None, 25]),
            spell_slots=random.randint(0, 2),
            spells=", ".join(random.sample(POWERS, 2)),
            techniques=random.choice(POWERS),
            shield_habit=random.choice([ShieldHabit.ASK, *ShieldHabit]),
        )

    return Campaign(tag="t", characters=tuple(map(someone, "abcde")))


def sides(random):
    def creatures(least):
        return random.choices(CREATURES, k=random.choice([least, 1, 2, 7]))

    listed = ["a", "b", *creatures(0)], [*random.choice(["", "c", "cd"]), *creatures(1)]
    return [[Recruit(each) for each in side] for side in listed]


def plain_actions(game, me):
    """Each action that buttons would have to offer if it were legal, at anybody on the scene."""
    own, held = game.battle.find(me.id), gear.weapon(me, RULES)
    things = list(dict.fromkeys(me.belongings))
    arms = [i for i in things if gear.traits(i, RULES).kind in WEAPONS]
    for other in game.characters:
        for weapon in (None, *(w for w in (*arms, "") if w != (held.item or ""))):
            yield from (Attack(me.id, other.id, weapon, aimed=aimed) for aimed in (False, True))
        theirs = game.battle.find(other.id)
        ally = bool(own and theirs and own.side == theirs.side)
        yield from (
            Cast(me.id, p.name, other.id) for p in powers.known(me, RULES) if bool(p.heals) == ally
        )
        if not ally:
            yield Move(me.id, other.id)
    yield from (action(me.id, item) for action in (Drink, Fetch) for item in things)
    yield from (Step(me.id, slot) for slot in range(11))
    yield from (AnswerShield(me.id, sacrifice) for sacrifice in (True, False))
    yield from (action(me.id) for action in (AbandonSearch, Defend, Flee, EndTurn))
    yield Move(me.id, away=True)


def legal_actions(game, fighter_id):
    def passes(action):
        with suppress(Refusal):
            system.of(game).check(game, action, RULES)
            return True
        return False

    return list(filter(passes, plain_actions(game, game.character(fighter_id))))


def typed_action(game, me, random):
    """An action with the details that only typing can give."""
    other, item = random.choice(game.characters).id, random.choice([*me.belongings, "меч"])
    metres = random.choice([None, random.randint(0, 11)])
    move = Move(me.id, random.choice([None, other]), random.random() < 0.5, metres)
    then = random.choice([None, move])
    casts = [
        Cast(me.id, p.name, random.choice([None, other]), then) for p in powers.known(me, RULES)
    ]
    attack = Attack(
        me.id, other, gear.as_weapon(item, RULES) and item, random.random() < 0.3, then=then
    )
    return random.choice([move, attack, Drink(me.id, item, then), Fetch(me.id, item, then), *casts])


def interruption(game, random, dice):
    """Something other than a fighter's action, ready to be called."""
    who, other = (random.choice(game.characters) for _ in range(2))
    item, place = random.choice([*who.belongings, "меч"]), random.choice(list(Place))
    in_force, side = system.of(game), random.randint(0, 1)
    newcomer = Recruit(
        random.choice([who.id, who.id, random.choice(CREATURES)]),
        random.choice([None, None, random.randint(1, 9)]),
    )
    change = random.choice(
        [
            {"health": 0},
            {"health": random.randint(1, 15)},
            {"health": random.randint(1, 15)},
            {"max_health": random.randint(1, 15)},
            {"speed": random.randint(1, 4)},
            {place.value: tuple(random.choices(THINGS, k=random.randint(0, 3)))},
        ]
    )
    how = random.choice([Out.FLED, Out.SURRENDERED])
    rule, *args = random.choice(
        [
            *[(edits.edit, who.id, change)] * 4,
            (system.skip, ()),
            (in_force.join, [newcomer], side),
            (system.withdraw, [who.id], how),
            (tactics.play_npcs,),
            (morale.roll, side),
            (notice_ambush, None),
            (healing.night,),
            (inventory.put, do.Put(who.id, item, 1, place)),
            (piles.drop, do.Drop(who.id, item, 1)),
            (inventory.hand_over, do.Give(who.id, other.id, item, 1, place)),
            (piles.take, do.Take(who.id, game.ground[:1], place)),
            (piles.loot, who.id, [other.id]),
        ]
    )
    return partial(ran, rule, game, *args, dice=dice)
