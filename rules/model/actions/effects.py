"""Conditions, definitions, house rules and traps."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.actions.rolls import Check
from rules.model.campaign import HouseValue


class Define(BaseAction, may=May.GM | May.SHEET, manner=Manner.QUIET, via=Via.WORDS | Via.APP):
    """Make or change an entry of «Справочник» from any of `name`, `tags` and `price`."""

    values: Mapping[str, object]
    id: str | None = None  # None: the entry of that name, or else a fresh one
    secret: bool = False  # if it is new

    def prepared(self) -> Self:
        return replace(self, secret=True)


class RevealEffect(BaseAction, may=May.GM, manner=Manner.ALOUD):
    name: str  # of an entry, a thing, a power or a condition


class Undefine(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS | Via.APP):
    id: str


class SetHouseRule(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    key: str  # of the ruleset: «rolls.danger»
    value: HouseValue


class ResetHouseRules(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.CHAT):
    keys: tuple[str, ...] = ()  # none: all of them


BookAction = Define | RevealEffect | Undefine | SetHouseRule | ResetHouseRules


class PutOn(BaseAction, may=May.GM, manner=Manner.ALOUD):
    who: str
    condition: str  # a bare name takes its tags from «Справочник»


class TakeOff(BaseAction, may=May.GM, manner=Manner.ALOUD):
    who: str
    name: str | None = None  # None: all of them


class AskRolls(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    """Heroes owe these rolls until they make them. An NPC rolls at once."""

    checks: tuple[Check, ...]
    trap: str = ""  # «Яма (1д6, яд)»: what a failure brings


class MakeOwedRoll(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.BUTTON):
    by: str
    number: int
    specialisation: str = ""


class WaiveRolls(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    heroes: tuple[str, ...] = ()  # none: everybody's


EffectAction = BookAction | PutOn | TakeOff | AskRolls | MakeOwedRoll | WaiveRolls
