"""Seeded random play. For a long run: PLAY_SEEDS=1000 pytest tests/rules/test_properties.py"""

import os
from collections import Counter
from functools import partial
from random import Random

import pytest

from rules.battle import battlefield, skirmish, system
from rules.model import events, gear
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.character import Place
from rules.model.refusal import Refusal
from tests.rules import random_play
from tests.rules.scenes import NO_DICE, RULES, ran

SEEDS = range(int(os.environ.get("PLAY_SEEDS", "12")))
STEPS = 80
DEEDS = (
    *(events.Attacked, events.Struck, events.PowerUsed, events.Consumed, events.Moved),
    *(events.Stepped, events.Guarded, events.Searched, events.ShieldBroken, events.Healed),
)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("in_force", [skirmish, battlefield], ids=["skirmish", "battlefield"])
def test_random_play(in_force, seed):
    random = Random(seed)
    dice, options = random_play.SeededDice(random), {}
    if in_force is skirmish:
        options = {"distance": random.choice([0, 10, 25]), "ambush": random.choice([None, 0, 1])}
    cast, sides = random_play.campaign(random), random_play.sides(random)
    game, _ = ran(in_force.start, cast, sides, dice=dice, **options)
    for _ in range(STEPS):
        if not game.battle:
            break
        step, rolled = next_step(game, random, dice), dice.rolled
        try:
            after, told = step()
        except Refusal:
            assert dice.rolled == rolled, "a refusal rolls nothing"
            continue
        after, more = system.settle(after, RULES, dice)
        assert_things_are_conserved(game, after, told + more)
        assert_the_dead_are_still(game, told + more)
        assert_sound(game := after)


def next_step(game, random, dice):
    if random.random() < 0.35:
        return random_play.interruption(game, random, dice)
    in_force, anyone = system.of(game), random.choice(game.characters)
    me = game.character(random.choice(system.awaited(game)))
    if random.random() < 0.3:
        action = random_play.typed_action(game, random.choice([me, me, anyone]), random)
        is_legal(game, action, random)
    else:
        assert_legal_actions_agree(game, random.choice([me, anyone]), random)
        legal = [a for who in (me, anyone) for a in random_play.legal_actions(game, who.id)]
        action = random.choice(legal)
    return partial(ran, in_force.apply, game, action, dice=dice)


def is_legal(game, action, random):
    """Whether `apply` takes the action, having seen that `check` says the same."""
    in_force, dice = system.of(game), random_play.SeededDice(random)
    whys = []
    check = partial(in_force.check, game, action, RULES)
    for rule in (check, partial(ran, in_force.apply, game, action, dice=dice)):
        try:
            rule()
            whys.append(None)
        except Refusal as refusal:
            whys.append(refusal.why)
    assert whys[0] is whys[1], action
    assert whys[0] is None or not dice.rolled, action
    return whys[0] is None


def assert_legal_actions_agree(game, me, random):
    legal = random_play.legal_actions(game, me.id)
    assert set(legal) == {
        action for action in random_play.plain_actions(game, me) if is_legal(game, action, random)
    }
    searching = (fighter := game.fighter(me.id)) and fighter.search
    assert bool(legal) == bool(me.id in system.awaited(game) or searching)


def things(game):
    return Counter(game.ground + tuple(i for c in game.characters for i in c.belongings))


def assert_things_are_conserved(before, after, told):
    expected, found = things(before), things(after)
    for newcomer in after.characters:
        if not before.find(newcomer.id):
            expected.update(newcomer.belongings)
    for event in told:
        if isinstance(event, events.Consumed):
            expected[event.item] -= 1
        elif isinstance(event, events.ShieldBroken):
            expected["щит"] -= 1
        elif isinstance(event, events.Edited) and event.field in list(Place):
            expected.update(event.new)
            expected.subtract(event.old)
    assert found == expected


def assert_the_dead_are_still(before, told):
    dead = {c.id for c in before.characters if not c.alive}
    for event in told:
        if isinstance(event, events.Died):
            assert event.who.id not in dead
            dead.add(event.who.id)
        elif isinstance(event, events.Revived):
            dead.remove(event.who.id)
        elif isinstance(event, DEEDS):
            assert event.who.id not in dead, event


def assert_sound(game):
    assert Campaign.model_validate_json(game.model_dump_json()) == game
    assert system.settle(game, RULES, NO_DICE) == (game, ())
    for character in game.characters:
        assert 0 <= character.health <= character.max_health
        assert not any(gear.pack(character.items(p), p, RULES)[1] for p in Place)
    if not (battle := game.battle):
        return
    standing = battle.standing()
    assert {fighter.side for fighter in standing} == {0, 1}
    assert all(game.character(fighter.id).alive for fighter in standing)
    assert len({fighter.id for fighter in battle.fighters}) == len(battle.fighters)
    assert system.awaited(game)
    assert random_play.legal_actions(game, system.awaited(game)[0])
    if isinstance(battle, Battlefield):
        assert len({(fighter.side, fighter.place) for fighter in standing}) == len(standing)
