import json
import random
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import pytest

from rules import notation
from rules.model import actions as do
from tgbot.actions import Action, RollDice, codec
from tgbot.campaign.person import Person
from tgbot.messages.controls import Control, Hole, Reads, Say

PLAIN = {
    str: ["Торин", "кожаный пояс", "Убрать всё"],
    int: [0, 3, -2],
    float: [0.5],
    bool: [True, False],
    object: [7, "да"],
    NoneType: [None],
    datetime: [datetime(2027, 1, 11, tzinfo=UTC)],
    Person: [Person(id=1, name="Аня")],
    notation.RollLine: [notation.parse("2д6+1 крадусь")],
}


def sample(kind, chance):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return sample(parts[0], chance)
    if origin is Literal:
        return chance.choice(parts)
    if origin in (Union, UnionType):
        return sample(chance.choice(parts), chance)
    if origin is tuple:
        listed = parts[:1] * chance.randint(0, 2) if parts[-1] is ... else parts
        return tuple(sample(part, chance) for part in listed)
    if origin in (Mapping, dict):
        return {sample(parts[0], chance): sample(parts[1], chance)}
    if kind in PLAIN:
        return chance.choice(PLAIN[kind])
    if issubclass(kind, Enum):
        return chance.choice(list(kind))
    hints = get_type_hints(kind)
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
    return kind(**{name: sample(hints[name], chance) for name in names})


def through_json(action):
    return codec.decode(json.loads(json.dumps(codec.encode(action))))


@pytest.mark.parametrize("kind", get_args(Action), ids=lambda kind: kind.__name__)
def test_every_action_comes_back_as_it_was(kind):
    chance = random.Random(kind.__name__)
    for action in (sample(kind, chance) for _ in range(20)):
        assert through_json(action) == action


def test_no_two_actions_share_a_name():
    assert len({kind.__name__ for kind in get_args(Action)}) == len(get_args(Action))


@pytest.mark.parametrize(
    "typed", ["-(1д6)", "(1д6)", "4d6kh3!r1 + 1.5 * 2 [сила] >= 8", "3x 10d10>7 на неделю; д%"]
)
def test_dice_keep_their_kinds(typed):
    roll = RollDice(notation.parse(typed))
    assert repr(through_json(roll)) == repr(roll)


@pytest.mark.parametrize(
    "does", [do.Flee("a"), (do.Defend("a"), do.EndTurn("a")), Say("hp 1д6", (("?way", "Отнять"),))]
)
def test_a_control_comes_back_as_it_was(does):
    control = Control("Так", does, (Hole("by", Reads.HERO),), ("battle",), user=1)
    assert Control.of(control.json()) == control
