"""What happened to things and coins, as facts."""

from dataclasses import dataclass

from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.notation.dice import Roll


@dataclass(frozen=True)
class Stowed:
    """Things come to a place: new, from a pile, or from another of the owner's places."""

    who: Character
    items: Items
    place: Place
    source: Place | Pile | None = None
    coins: int = 0  # from the pile


@dataclass(frozen=True)
class Overflowed:
    """To the backpack."""

    who: Character
    items: Items
    place: Place


@dataclass(frozen=True)
class Dropped:
    who: Character
    items: Items
    overflow: Place | None = None
    coins: int = 0


@dataclass(frozen=True)
class Given:
    who: Character
    to: Character
    items: Items
    coins: int = 0
    place: Place | None = None


@dataclass(frozen=True)
class Looted:
    who: Character
    bodies: tuple[Character, ...]
    items: Items
    coins: int


@dataclass(frozen=True)
class Consumed:
    who: Character
    item: str
    roll: Roll | None


@dataclass(frozen=True)
class Used:
    """What is left of a thing. With no charges it is gone."""

    who: Character
    item: str
    charges: int | None
    uses: int | None


@dataclass(frozen=True)
class GroundCleared:
    items: Items
    coins: int = 0


@dataclass(frozen=True)
class Pooled:
    """Into the common purse."""

    who: Character | None  # None: the GM, from nowhere
    items: Items
    coins: int
    total: int  # of coins


@dataclass(frozen=True)
class PurseEdited:
    came: Items
    went: Items
    old_coins: int
    coins: int


@dataclass(frozen=True)
class Sold:
    who: Character
    items: Items
    coins: int


ItemEvent = (
    Stowed
    | Overflowed
    | Dropped
    | Given
    | Looted
    | Consumed
    | Used
    | GroundCleared
    | Pooled
    | PurseEdited
    | Sold
)
