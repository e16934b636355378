"""Conditions, definitions, house rules, traps, treasure and allies."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.model.actions.adventure import Check
from rules.model.campaign import HouseValue
from rules.model.character import Items, Place


@dataclass(frozen=True, slots=True)
class Define:
    """Make or change an entry of «Справочник» from any of `name`, `tags` and `price`."""

    values: Mapping[str, object]
    id: str | None = None  # None: the entry of that name, or else a fresh one


@dataclass(frozen=True, slots=True)
class Undefine:
    id: str


@dataclass(frozen=True, slots=True)
class SetHouseRule:
    key: str  # of the ruleset: «rolls.danger»
    value: HouseValue


@dataclass(frozen=True, slots=True)
class ResetHouseRules:
    keys: tuple[str, ...] = ()  # none: all of them


BookAction = Define | Undefine | SetHouseRule | ResetHouseRules


@dataclass(frozen=True, slots=True)
class PutOn:
    who: str
    condition: str  # a bare name takes its tags from «Справочник»


@dataclass(frozen=True, slots=True)
class TakeOff:
    who: str
    name: str | None = None  # None: all of them


@dataclass(frozen=True, slots=True)
class AskRolls:
    """Heroes owe these rolls until they make them. An NPC rolls at once."""

    checks: tuple[Check, ...]
    trap: str = ""  # «Яма (1д6, яд)»: what a failure brings


@dataclass(frozen=True, slots=True)
class MakeOwedRoll:
    by: str
    number: int
    specialisation: str = ""


@dataclass(frozen=True, slots=True)
class WaiveRolls:
    heroes: tuple[str, ...] = ()  # none: everybody's


@dataclass(frozen=True, slots=True)
class Grant:
    """From nowhere."""

    to: str
    items: Items
    place: Place | None = None  # None: wherever is handiest


@dataclass(frozen=True, slots=True)
class Split:
    coins: int
    heroes: tuple[str, ...] = ()  # none: the party


@dataclass(frozen=True, slots=True)
class Buy:
    by: str
    name: str
    count: int = 1
    place: Place = Place.BACKPACK


@dataclass(frozen=True, slots=True)
class Spend:
    by: str
    item: str
    count: int = 1


@dataclass(frozen=True, slots=True)
class Enlist:
    who: str  # an NPC, or an entry of the bestiary to copy
    name: str = ""


@dataclass(frozen=True, slots=True)
class Dismiss:
    who: str


GmAction = BookAction | PutOn | TakeOff | AskRolls | WaiveRolls | Grant | Split | Enlist | Dismiss
HeroAction = MakeOwedRoll | Buy | Spend
EffectAction = GmAction | HeroAction
