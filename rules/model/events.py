"""What happened, as facts. A character in an event is as they stood just after it."""

from dataclasses import dataclass, field
from typing import Literal

from rules.model.battle import Fright, Out
from rules.model.character import Ability, Character, Items, Pick, Place
from rules.model.effects.events import EffectEvent
from rules.model.effects.stats import Term, Terms
from rules.model.gear import Weapon
from rules.model.tags import Defence, Power
from rules.model.things.events import *  # noqa: F403
from rules.model.things.events import ItemEvent as ItemEvent
from rules.notation.dice import Roll


@dataclass(frozen=True)
class Created:
    who: Character


@dataclass(frozen=True)
class Edited:
    who: Character
    field: str
    old: object
    new: object


@dataclass(frozen=True)
class Wounded:
    who: Character
    damage: int
    cause: Term | None = None  # the condition or thing that ticked


@dataclass(frozen=True)
class Healed:
    who: Character
    gained: int
    cause: Term | None = None


@dataclass(frozen=True)
class Died:
    who: Character


@dataclass(frozen=True)
class Revived:
    who: Character


@dataclass(frozen=True)
class Awarded:
    who: tuple[Character, ...]
    xp: int


@dataclass(frozen=True)
class LevelGained:
    who: Character
    health: int
    pick: Pick


@dataclass(frozen=True)
class LevelAhead:
    """XP was lowered below the hero's level."""

    who: Character
    earned: int  # the level that it gives


@dataclass(frozen=True)
class LevelsTaken:
    who: Character
    health: int
    spent_picks: int  # whose gains the rules cannot tell from the rest


@dataclass(frozen=True)
class Retired:
    who: Character


@dataclass(frozen=True)
class TookUp:
    """A player plays this hero now."""

    who: Character
    benched: tuple[Character, ...]
    new: bool = False  # the hero has just been made


@dataclass(frozen=True)
class Equipped:
    who: Character


@dataclass(frozen=True)
class Removed:
    who: Character
    left: Items  # on the ground
    reset: bool  # a built-in creature, which only loses the GM's changes


@dataclass(frozen=True)
class Dined:
    who: Character


@dataclass(frozen=True)
class Slept:
    who: Character
    gained: int
    missed: Literal["dinner", "ration", "battle"] | None = None
    ate: bool = False  # a ration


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


@dataclass(frozen=True)
class Attempt:
    who: Character
    ability: Ability
    roll: Roll
    cancelled: bool  # heavy armour took the advantage away
    extra: int = 0  # the part of the roll's bonus that is not the ability
    terms: Terms = ()  # and the parts that gear and conditions add
    edge: Term | None = None  # what gave advantage, unless it was asked for


@dataclass(frozen=True)
class DangerRolled:
    attempt: Attempt
    needed: int
    success: bool


@dataclass(frozen=True)
class OpposedRolled:
    actor: Attempt
    defender: Attempt
    actor_wins: bool
    tie: bool


@dataclass(frozen=True)
class PowerUsed:
    who: Character
    power: Power
    target: Character | None
    roll: Roll | None
    terms: Terms = ()  # of the roll


@dataclass(frozen=True)
class SaveRolled:
    against: Term
    roll: DangerRolled


@dataclass(frozen=True)
class Rolled:
    """The dice of a trap or a condition."""

    who: Character
    cause: Term
    roll: Roll
    heals: bool = False
    term: bool = False  # they say how long it lasts


RollEvent = DangerRolled | OpposedRolled | PowerUsed | SaveRolled | Rolled

Sides = tuple[tuple[Character, ...], tuple[Character, ...]]


@dataclass(frozen=True)
class BattleBegan:
    sides: Sides
    distance: int | None  # None on the battlefield


@dataclass(frozen=True)
class BattleEnded:
    winners: tuple[Character, ...]
    stopped: bool = False


@dataclass(frozen=True)
class CountRolled:
    name: str
    dice: str
    roll: Roll


@dataclass(frozen=True)
class Joined:
    who: Character


@dataclass(frozen=True)
class Left:
    who: tuple[Character, ...]
    how: Out


@dataclass(frozen=True)
class Passed:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class TurnLost:
    who: Character
    cause: Term | None = None  # None: an aimed strike


@dataclass(frozen=True)
class SearchBegan:
    who: Character
    item: str
    rounds: int


@dataclass(frozen=True)
class Searched:
    who: Character
    item: str
    rounds_left: int  # 0: found
    place: Place = Place.BACKPACK


@dataclass(frozen=True)
class SearchAbandoned:
    who: Character


@dataclass(frozen=True)
class Frightened:
    frights: tuple[Fright, ...]


@dataclass(frozen=True)
class MoraleRolled:
    roll: DangerRolled


BattleEvent = (
    BattleBegan
    | BattleEnded
    | CountRolled
    | Joined
    | Left
    | Passed
    | TurnLost
    | SearchBegan
    | Searched
    | SearchAbandoned
    | Frightened
    | MoraleRolled
)


@dataclass(frozen=True)
class InitiativeRolled:
    round: int
    sides: Sides
    throws: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class AmbushSprung:
    ambushers: tuple[Character, ...]


@dataclass(frozen=True)
class AmbushNoticed:
    roll: DangerRolled


@dataclass(frozen=True)
class Moved:
    who: Character
    metres: int
    away: bool
    other: Character
    gap: int


@dataclass(frozen=True)
class Attacked:
    who: Character
    target: Character
    weapon: Weapon
    roll: Roll
    armor: int
    adjustment: int  # for a heavy weapon or bare hands
    crit: bool
    damage: int
    cancelled: bool  # heavy armour took the ambush's advantage away
    attack_terms: Terms = ()
    armor_terms: Terms = ()
    damage_terms: Terms = ()
    edge: Term | None = None


@dataclass(frozen=True)
class ShieldBroken:
    who: Character
    damage: int


SkirmishEvent = InitiativeRolled | AmbushSprung | AmbushNoticed | Moved | Attacked | ShieldBroken


@dataclass(frozen=True)
class OrderSet:
    order: tuple[tuple[Character, tuple[int, ...]], ...]  # each with the d20s that broke a tie


@dataclass(frozen=True)
class RoundBegan:
    round: int


@dataclass(frozen=True)
class Stepped:
    who: Character
    slot: int


@dataclass(frozen=True)
class Contest:
    """The numbers of a strike, known before the dice fall."""

    accuracy: int
    aim: int
    penalty: int
    defence: Defence
    resistance: int
    guard: int
    # The named parts of `accuracy` and `resistance`.
    accuracy_terms: Terms = field(default=(), compare=False)
    resistance_terms: Terms = field(default=(), compare=False)

    @property
    def offence(self) -> int:
        return self.accuracy + self.aim - self.penalty

    @property
    def protection(self) -> int:
        return self.resistance + self.guard


@dataclass(frozen=True)
class Struck:
    who: Character
    target: Character
    means: Weapon | Power
    contest: Contest
    faces: tuple[int, int]
    hit: bool
    damage: Roll | None
    damage_terms: Terms = ()


@dataclass(frozen=True)
class Guarded:
    who: Character
    bonus: int


@dataclass(frozen=True)
class BecameFront:
    who: Character


FieldEvent = OrderSet | RoundBegan | Stepped | Struck | Guarded | BecameFront

PlayEvent = (
    CharacterEvent | Equipped | ItemEvent | RollEvent | BattleEvent | SkirmishEvent | FieldEvent
)
Event = PlayEvent | EffectEvent
