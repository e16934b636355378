"""Scripted dice, characters, and a scene that keeps the campaign between steps."""

from contextlib import contextmanager

import pytest

from config.ruleset import load_ruleset
from rules import play
from rules.battle import skirmish, system
from rules.effects import powers
from rules.model import gear
from rules.model.actions import Recruit, SetFields
from rules.model.campaign import Campaign
from rules.model.character import Character, Place, Role
from rules.model.definitions import traits_of
from rules.model.draft import Draft
from rules.model.refusal import Refusal
from rules.model.tags import Power
from rules.russian.text import bare_name
from rules.things import lists

RULES = load_ruleset()

# Initiative that the first side wins, and that the second does.
FIRST, SECOND = (6, 1), (1, 6)


class Script:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        assert self.faces, f"a d{sides} was rolled that the script lacks"
        assert 1 <= self.faces[0] <= sides, f"a d{sides} cannot show {self.faces[0]}"
        return self.faces.pop(0)


NO_DICE = Script()


@contextmanager
def scripted(*faces):
    yield (dice := Script(*faces))
    assert not dice.faces, f"faces left over: {dice.faces}"


@contextmanager
def refused(why):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.why is why


def things(text):
    return lists.read(text, RULES).checked().items


def _listed(fields):
    return fields | {p.value: things(fields[p]) for p in Place if p in fields}


def hero(name, health=20, **fields):
    """The name is the id too."""
    fields.setdefault("max_health", max(health, 20))
    return Character(id=name, name=name, health=health, **_listed(fields))


def npc(name, health=20, **fields):
    return hero(name, health, **{"max_health": health, "role": Role.NPC} | fields)


def weapon(item):
    return gear.as_weapon(item, RULES)


def read_power(text, is_spell):
    return Power(bare_name(text), is_spell, traits_of(text, RULES))


def recruits(*ids):
    return [Recruit(each) for each in ids]


def ran(rule, game, *args, dice=NO_DICE, rules=RULES, **options):
    """The campaign and the events that a rule leaves."""
    rule(draft := Draft(game, rules, dice), *args, **options)
    return draft.outcome


class Scene:
    def __init__(self, *characters, rules=RULES):
        self.game, self.events, self.rules = Campaign(tag="t", characters=characters), (), rules

    def __getitem__(self, character_id):
        return self.game.character(character_id)

    @property
    def battle(self):
        return self.game.battle

    @property
    def awaited(self):
        return system.awaited(self.game)

    def told(self, kind):
        """The last step's events of this kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def power(self, character_id):
        return powers.known(self[character_id], self.rules)[0]

    def take(self, outcome):
        self.game, self.events = outcome
        return self

    def run(self, rule, *args, faces=(), **options):
        with scripted(*faces) as dice:
            return self.take(ran(rule, self.game, *args, dice=dice, rules=self.rules, **options))

    def play(self, action, *faces):
        return self.run(system.of(self.game).apply, action, faces=faces)

    def do(self, action, *faces):
        """Any action, by the rules' one entrance."""
        with scripted(*faces) as dice:
            return self.take(play.apply(self.game, action, self.rules, dice))

    def refuses(self, action, why):
        with refused(why):
            self.play(action)

    def skip(self, *faces):
        return self.run(system.skip, (), faces=faces)

    def join(self, side, *newcomers):
        return self.run(system.of(self.game).join, newcomers, side)

    def edit(self, character_id, *faces, **fields):
        """A change from outside, as the sheet makes it."""
        events = self.do(SetFields(character_id, _listed(fields), spill=True)).events
        with scripted(*faces) as dice:
            self.take(system.settle(self.game, self.rules, dice))
        self.events = events + self.events
        return self


def fight(first, second, faces=FIRST, distance=2, ambush=None, rules=RULES):
    """A 2d6 battle, by default within reach and with the first side to act."""
    sides = [side if isinstance(side, list) else [side] for side in (first, second)]
    scene = Scene(*sides[0], *sides[1], rules=rules)
    listed = [recruits(*(each.id for each in side)) for side in sides]
    faces = faces if ambush is None else ()
    return scene.run(skirmish.start, listed, faces=faces, distance=distance, ambush=ambush)
