"""Cards, things and rest."""

from datetime import datetime

from rules.model.character import Character
from rules.model.events import Slept
from rules.model.fact import BaseFact


class Card(BaseFact):
    who: Character


class PartyListed(BaseFact):
    pass


class ThingsListed(BaseFact):
    who: Character


class CounterShown(BaseFact):
    who: Character
    field: str  # health or coins
    unchanged: bool = False  # it was set to what it is


class Ground(BaseFact):
    bodies: tuple[Character, ...]


class ShieldHabitKept(BaseFact):
    who: Character


class NextSteps(BaseFact):
    who: Character


class PicksAwaited(BaseFact):
    heroes: tuple[Character, ...]


class Rested(BaseFact):
    """A night, or a day in a safe place, that the GM let pass."""

    full: bool
    slept: tuple[Slept, ...]


class Sheltered(BaseFact):
    until: datetime | None  # None: the party has left
    named: tuple[Character, ...] = ()  # if it is only these who came or left


class TimePassed(BaseFact):
    """What the clock has brought since it last came."""

    nights: int
    sheltered: bool
    gains: tuple[tuple[Character, int], ...]
    rations: tuple[tuple[Character, int], ...] = ()  # who ate how many

    @property
    def eventful(self) -> bool:
        return bool(self.gains or self.rations)


HeroReport = (
    Card
    | PartyListed
    | ThingsListed
    | CounterShown
    | Ground
    | ShieldHabitKept
    | NextSteps
    | PicksAwaited
    | Rested
    | Sheltered
    | TimePassed
)
