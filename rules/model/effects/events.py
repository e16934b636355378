"""What conditions, definitions, traps and treasure bring, as facts."""

from dataclasses import dataclass
from enum import Enum, auto

from rules.model.character import Character, Items, Owed, Place
from rules.model.definitions import Definition
from rules.model.effects.stats import Term
from rules.model.tags import Resistance


class Ending(Enum):
    EXPIRED = auto()
    REMOVED = auto()
    SPENT = auto()  # by a roll
    WOUND = auto()
    SAVED = auto()
    SWEPT = auto()  # with the battle or the bearer's life, or by its namesake


@dataclass(frozen=True)
class ConditionPut:
    who: Character
    text: str
    stacks: int = 1


@dataclass(frozen=True)
class ConditionEnded:
    who: Character
    text: str
    why: Ending


@dataclass(frozen=True)
class ConditionKeptOff:
    who: Character
    text: str
    by: Term | None  # None: the bearer has too many already, or
    outlasted: bool = False  # its namesake, which would last longer


@dataclass(frozen=True)
class Resisted:
    who: Character
    before: int
    after: int
    ways: tuple[tuple[Resistance, Term], ...]  # none: halved by a save or a miss


ConditionEvent = ConditionPut | ConditionEnded | ConditionKeptOff | Resisted


@dataclass(frozen=True)
class Defined:
    definition: Definition
    old: Definition | None


@dataclass(frozen=True)
class Undefined:
    definition: Definition
    reset: bool  # a built-in one, which only loses the GM's changes


@dataclass(frozen=True)
class HouseRuled:
    changes: tuple[tuple[str, object, object], ...]  # a key, its old value and its new one


@dataclass(frozen=True)
class Overfilled:
    """A change of the rules has left too much in a place. It all stays there."""

    who: Character
    place: Place
    load: int
    room: int


@dataclass(frozen=True)
class EffectRevealed:
    text: str
    bearers: tuple[Character, ...]


@dataclass(frozen=True)
class CreatureRevealed:
    who: Character


BookEvent = Defined | Undefined | EffectRevealed | CreatureRevealed | HouseRuled | Overfilled


@dataclass(frozen=True)
class RollsOwed:
    owed: tuple[tuple[Character, Owed], ...]


@dataclass(frozen=True)
class RollsWaived:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class Granted:
    """By the GM, from nowhere."""

    who: Character
    items: Items
    place: Place


@dataclass(frozen=True)
class Shared:
    coins: int
    shares: tuple[tuple[Character, int], ...]
    purse_left: int | None = None  # None: the coins are new


@dataclass(frozen=True)
class Bought:
    who: Character
    items: Items
    place: Place
    cost: int


@dataclass(frozen=True)
class Spent:
    who: Character
    items: Items
    left: int


@dataclass(frozen=True)
class Allied:
    who: Character  # who has come or gone, as its `ally` says


OwedEvent = RollsOwed | RollsWaived
TreasureEvent = Granted | Shared | Bought | Spent
EffectEvent = ConditionEvent | BookEvent | OwedEvent | TreasureEvent | Allied
