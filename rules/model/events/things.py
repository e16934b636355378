"""What happened to things and coins."""

from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.fact import BaseFact
from rules.notation.dice import Roll


class Stowed(BaseFact):
    """Things come to a place: new, from a pile, or from another of the owner's places."""

    who: Character
    items: Items
    place: Place
    source: Place | Pile | None = None
    coins: int = 0  # from the pile


class Overflowed(BaseFact):
    """To the backpack."""

    who: Character
    items: Items
    place: Place


class Dropped(BaseFact):
    who: Character
    items: Items
    overflow: Place | None = None
    coins: int = 0


class Given(BaseFact):
    who: Character
    to: Character
    items: Items
    coins: int = 0
    place: Place | None = None


class Looted(BaseFact):
    who: Character
    bodies: tuple[Character, ...]
    items: Items
    coins: int


class Consumed(BaseFact):
    who: Character
    item: str
    roll: Roll | None


class Used(BaseFact):
    """What is left of a thing. With no charges it is gone."""

    who: Character
    item: str
    charges: int | None
    uses: int | None


class GroundCleared(BaseFact):
    items: Items
    coins: int = 0


class Pooled(BaseFact):
    """Into the common purse."""

    who: Character | None  # None: the GM, from nowhere
    items: Items
    coins: int
    total: int  # of coins


class PurseEdited(BaseFact):
    came: Items
    went: Items
    old_coins: int
    coins: int


class Sold(BaseFact):
    who: Character
    items: Items
    coins: int


class Granted(BaseFact):
    """By the GM, from nowhere."""

    who: Character
    items: Items
    place: Place


class Shared(BaseFact):
    coins: int
    shares: tuple[tuple[Character, int], ...]
    purse_left: int | None = None  # None: the coins are new


class Bought(BaseFact):
    who: Character
    items: Items
    place: Place
    cost: int


class Spent(BaseFact):
    who: Character
    items: Items
    left: int


TreasureEvent = Granted | Shared | Bought | Sold | Pooled | PurseEdited | GroundCleared
ItemEvent = Stowed | Overflowed | Dropped | Given | Looted | Consumed | Used | Spent | TreasureEvent
