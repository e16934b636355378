"""What happened in any battle, in a skirmish, and on the battlefield."""

from dataclasses import field

from rules.model.battle import Fright, Out
from rules.model.character import Character, Place
from rules.model.effects.stats import Term, Terms
from rules.model.events.rolls import DangerRolled
from rules.model.fact import BaseFact
from rules.model.gear import Weapon
from rules.model.tags import Defence, Power
from rules.notation.dice import Roll

Sides = tuple[tuple[Character, ...], ...]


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
    | SkirmishEvent
    | FieldEvent
)
