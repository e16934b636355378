"""What happened to a character: edits, wounds, levels and rest."""

from typing import Literal

from rules.model.character import Character, Items, Pick
from rules.model.effects.stats import Term
from rules.model.fact import BaseFact


class Created(BaseFact):
    who: Character


class Edited(BaseFact):
    who: Character
    field: str
    old: object
    new: object


class Wounded(BaseFact):
    who: Character
    damage: int
    cause: Term | None = None  # the condition or thing that ticked


class Healed(BaseFact):
    who: Character
    gained: int
    cause: Term | None = None


class Died(BaseFact):
    who: Character


class Revived(BaseFact):
    who: Character


class Awarded(BaseFact):
    who: tuple[Character, ...]
    xp: int


class LevelGained(BaseFact):
    who: Character
    health: int
    pick: Pick


class LevelAhead(BaseFact):
    """XP was lowered below the hero's level."""

    who: Character
    earned: int  # the level that it gives


class LevelsTaken(BaseFact):
    who: Character
    health: int
    spent_picks: int  # whose gains the rules cannot tell from the rest


class Retired(BaseFact):
    who: Character


class TookUp(BaseFact):
    """A player plays this hero now."""

    who: Character
    benched: tuple[Character, ...]
    new: bool = False  # the hero has just been made


class Equipped(BaseFact):
    who: Character


class Removed(BaseFact):
    who: Character
    left: Items  # on the ground
    reset: bool  # a built-in creature, which only loses the GM's changes


class Dined(BaseFact):
    who: Character


class Slept(BaseFact):
    who: Character
    gained: int
    missed: Literal["dinner", "ration", "battle"] | None = None
    ate: bool = False  # a ration


class Allied(BaseFact):
    who: Character  # who has come or gone, as its `ally` says


CharacterEvent = (
    Created
    | Edited
    | Wounded
    | Healed
    | Died
    | Revived
    | Awarded
    | LevelGained
    | LevelAhead
    | LevelsTaken
    | Retired
    | TookUp
    | Removed
    | Dined
    | Slept
)
