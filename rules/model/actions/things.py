"""What is done with things and coins."""

from rules.model.actions.base import BaseAction, Manner, May
from rules.model.character import Items, Place


class Take(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    items: Items
    place: Place = Place.BACKPACK


class Put(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int
    place: Place


class Drop(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int


class Give(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    to: str
    item: str
    count: int
    place: Place | None = None  # None: wherever is handiest


class Pay(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    to: str
    coins: int


class ChangeCoins(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    amount: int
    relative: bool = True


class Loot(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    bodies: tuple[str, ...] = ()  # none: every NPC that can be searched


class ClearGround(BaseAction, may=May.GM, manner=Manner.ALOUD):
    pass


class Grant(BaseAction, may=May.GM, manner=Manner.ALOUD):
    """From nowhere."""

    to: str
    items: Items
    place: Place | None = None  # None: wherever is handiest


class Split(BaseAction, may=May.GM, manner=Manner.ALOUD):
    coins: int
    heroes: tuple[str, ...] = ()  # none: the party


class Buy(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    name: str
    count: int = 1
    place: Place = Place.BACKPACK


class Spend(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    count: int = 1


ThingAction = (
    Take | Put | Drop | Give | Pay | ChangeCoins | Loot | ClearGround | Grant | Split | Buy | Spend
)
