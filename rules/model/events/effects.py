"""What conditions, definitions, house rules and traps bring."""

from enum import Enum, auto

from rules.model.character import Character, Owed, Place
from rules.model.definitions import Definition
from rules.model.effects.stats import Term
from rules.model.fact import BaseFact
from rules.model.tags import Resistance


class Ending(Enum):
    EXPIRED = auto()
    REMOVED = auto()
    SPENT = auto()  # by a roll
    WOUND = auto()
    SAVED = auto()
    SWEPT = auto()  # with the battle or the bearer's life, or by its namesake


class ConditionPut(BaseFact):
    who: Character
    text: str
    stacks: int = 1


class ConditionEnded(BaseFact):
    who: Character
    text: str
    why: Ending


class ConditionKeptOff(BaseFact):
    who: Character
    text: str
    by: Term | None  # None: the bearer has too many already, or
    outlasted: bool = False  # its namesake, which would last longer


class Resisted(BaseFact):
    who: Character
    before: int
    after: int
    ways: tuple[tuple[Resistance, Term], ...]  # none: halved by a save or a miss


ConditionEvent = ConditionPut | ConditionEnded | ConditionKeptOff | Resisted


class Defined(BaseFact):
    definition: Definition
    old: Definition | None


class Undefined(BaseFact):
    definition: Definition
    reset: bool  # a built-in one, which only loses the GM's changes


class HouseRuled(BaseFact):
    changes: tuple[tuple[str, object, object], ...]  # a key, its old value and its new one


class Overfilled(BaseFact):
    """A change of the rules has left too much in a place. It all stays there."""

    who: Character
    place: Place
    load: int
    room: int


class EffectRevealed(BaseFact):
    text: str
    bearers: tuple[Character, ...]


class CreatureRevealed(BaseFact):
    who: Character


BookEvent = Defined | Undefined | EffectRevealed | CreatureRevealed | HouseRuled | Overfilled


class RollsOwed(BaseFact):
    owed: tuple[tuple[Character, Owed], ...]


class RollsWaived(BaseFact):
    who: tuple[Character, ...]


OwedEvent = RollsOwed | RollsWaived
