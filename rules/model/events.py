"""What happened, as facts. A character in an event is as they stood just after it."""

from dataclasses import field
from typing import Literal

from rules.model.battle import Fright, Out
from rules.model.character import Ability, Character, Items, Pick, Place
from rules.model.effects.events import EffectEvent
from rules.model.effects.stats import Term, Terms
from rules.model.fact import BaseFact
from rules.model.gear import Weapon
from rules.model.tags import Defence, Power
from rules.model.things.events import *  # noqa: F403
from rules.model.things.events import ItemEvent as ItemEvent
from rules.notation.dice import Roll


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


class Attempt(BaseFact):
    who: Character
    ability: Ability
    roll: Roll
    cancelled: bool  # heavy armour took the advantage away
    extra: int = 0  # the part of the roll's bonus that is not the ability
    terms: Terms = ()  # and the parts that gear and conditions add
    edge: Term | None = None  # what gave advantage, unless it was asked for


class DangerRolled(BaseFact):
    attempt: Attempt
    needed: int
    success: bool


class OpposedRolled(BaseFact):
    actor: Attempt
    defender: Attempt
    actor_wins: bool
    tie: bool


class PowerUsed(BaseFact):
    who: Character
    power: Power
    target: Character | None
    roll: Roll | None
    terms: Terms = ()  # of the roll


class SaveRolled(BaseFact):
    against: Term
    roll: DangerRolled


class Rolled(BaseFact):
    """The dice of a trap or a condition."""

    who: Character
    cause: Term
    roll: Roll
    heals: bool = False
    term: bool = False  # they say how long it lasts


RollEvent = DangerRolled | OpposedRolled | PowerUsed | SaveRolled | Rolled

Sides = tuple[tuple[Character, ...], tuple[Character, ...]]


class BattleBegan(BaseFact):
    sides: Sides
    distance: int | None  # None on the battlefield


class BattleEnded(BaseFact):
    winners: tuple[Character, ...]
    stopped: bool = False


class CountRolled(BaseFact):
    name: str
    dice: str
    roll: Roll


class Joined(BaseFact):
    who: Character


class Left(BaseFact):
    who: tuple[Character, ...]
    how: Out


class Passed(BaseFact):
    who: tuple[Character, ...]


class TurnLost(BaseFact):
    who: Character
    cause: Term | None = None  # None: an aimed strike


class SearchBegan(BaseFact):
    who: Character
    item: str
    rounds: int


class Searched(BaseFact):
    who: Character
    item: str
    rounds_left: int  # 0: found
    place: Place = Place.BACKPACK


class SearchAbandoned(BaseFact):
    who: Character


class Frightened(BaseFact):
    frights: tuple[Fright, ...]


class MoraleRolled(BaseFact):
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


class InitiativeRolled(BaseFact):
    round: int
    sides: Sides
    throws: tuple[tuple[int, int], ...]


class AmbushSprung(BaseFact):
    ambushers: tuple[Character, ...]


class AmbushNoticed(BaseFact):
    roll: DangerRolled


class Moved(BaseFact):
    who: Character
    metres: int
    away: bool
    other: Character
    gap: int


class Attacked(BaseFact):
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


class ShieldBroken(BaseFact):
    who: Character
    damage: int


SkirmishEvent = InitiativeRolled | AmbushSprung | AmbushNoticed | Moved | Attacked | ShieldBroken


class OrderSet(BaseFact):
    order: tuple[tuple[Character, tuple[int, ...]], ...]  # each with the d20s that broke a tie


class RoundBegan(BaseFact):
    round: int


class Stepped(BaseFact):
    who: Character
    slot: int


class Contest(BaseFact):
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


class Struck(BaseFact):
    who: Character
    target: Character
    means: Weapon | Power
    contest: Contest
    faces: tuple[int, int]
    hit: bool
    damage: Roll | None
    damage_terms: Terms = ()


class Guarded(BaseFact):
    who: Character
    bonus: int


class BecameFront(BaseFact):
    who: Character


FieldEvent = OrderSet | RoundBegan | Stepped | Struck | Guarded | BecameFront

PlayEvent = (
    CharacterEvent | Equipped | ItemEvent | RollEvent | BattleEvent | SkirmishEvent | FieldEvent
)
Event = PlayEvent | EffectEvent
