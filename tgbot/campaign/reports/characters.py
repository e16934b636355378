"""Cards, things and rest."""

from dataclasses import dataclass
from datetime import datetime

from rules.model.character import Character
from rules.model.events import Slept


@dataclass(frozen=True)
class Card:
    who: Character


@dataclass(frozen=True)
class PartyListed:
    pass


@dataclass(frozen=True)
class Things:
    who: Character


@dataclass(frozen=True)
class CounterShown:
    who: Character
    field: str  # health or coins
    unchanged: bool = False  # it was set to what it is


@dataclass(frozen=True)
class Ground:
    bodies: tuple[Character, ...]


@dataclass(frozen=True)
class ShieldHabitKept:
    who: Character


@dataclass(frozen=True)
class NextSteps:
    who: Character


@dataclass(frozen=True)
class PicksAwaited:
    heroes: tuple[Character, ...]


@dataclass(frozen=True)
class Rested:
    """A night, or a day in a safe place, that the GM let pass."""

    full: bool
    slept: tuple[Slept, ...]


@dataclass(frozen=True)
class Sheltered:
    until: datetime | None  # None: the party has left
    named: tuple[Character, ...] = ()  # if it is only these who came or left


@dataclass(frozen=True)
class TimePassed:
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
    | Things
    | CounterShown
    | Ground
    | ShieldHabitKept
    | NextSteps
    | PicksAwaited
    | Rested
    | Sheltered
    | TimePassed
)
