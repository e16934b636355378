"""What is done with things and coins.

A thing is named by its text, or a cursed one by its bare name. `source` is the place that it is
taken from; with none, what is least needed at hand goes first.
"""

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.campaign import Pile
from rules.model.character import Items, Place


class Take(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    """What lies on the ground is picked up, so that it is not doubled; the rest is new."""

    by: str
    items: Items
    place: Place = Place.BACKPACK
    coins: int = 0


class PickUp(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    """Only what is there."""

    by: str
    pile: Pile
    items: Items = ()
    place: Place = Place.BACKPACK
    coins: int = 0


class TakeBack(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    ally: str
    items: Items = ()
    place: Place = Place.BACKPACK
    coins: int = 0


class Put(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int
    place: Place
    source: Place | None = None


class Drop(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int
    source: Place | None = None
    pile: Pile = Pile.GROUND


class DropCoins(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    by: str
    coins: int
    pile: Pile = Pile.GROUND


class Give(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    to: str
    item: str
    count: int
    place: Place | None = None  # None: wherever is handiest
    source: Place | None = None


class Pay(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    by: str
    to: str
    coins: int


class ChangeCoins(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    by: str
    amount: int
    relative: bool = True


class Loot(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    bodies: tuple[str, ...] = ()  # none: every NPC that can be searched


class ClearGround(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    pass


class Grant(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    """From nowhere."""

    to: str
    items: Items
    place: Place | None = None  # None: wherever is handiest
    coins: int = 0


class FillPurse(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    """From nowhere."""

    items: Items = ()
    coins: int = 0


class SetPurse(BaseAction, may=May.GM | May.SHEET, manner=Manner.ALOUD, via=Via.NONE):
    items: Items
    coins: int


class SplitPurse(BaseAction, may=May.ANYONE, manner=Manner.ALOUD):
    coins: int | None = None  # None: all of them
    heroes: tuple[str, ...] = ()  # none: the party


class Split(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    coins: int
    heroes: tuple[str, ...] = ()  # none: the party


class Buy(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    name: str
    count: int = 1
    place: Place = Place.BACKPACK


class Sell(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int = 1
    source: Place | None = None


class SellFor(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    by: str
    item: str
    count: int
    coins: int  # for all of them
    source: Place | None = None


class Spend(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int = 1
    source: Place | None = None


# Each moves things of the character `by`.
CarryingAction = (
    Take | PickUp | TakeBack | Put | Drop | DropCoins | Give | Pay | Loot | Sell | SellFor | Spend
)
TreasureAction = ChangeCoins | ClearGround | Grant | FillPurse | SetPurse | SplitPurse | Split | Buy
ThingAction = CarryingAction | TreasureAction
