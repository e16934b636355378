"""What is stored about a battle. It holds ids: health and gear stay with the characters."""

from collections.abc import Collection
from enum import StrEnum
from typing import Literal, Self

from pydantic import NonNegativeInt, PositiveInt

from rules.model.character import Items
from rules.model.value import Value

ROWS = 3  # of the battlefield: 1-4-7, 2-5-8 and 3-6-9


def is_covered(slot: int, occupied: Collection[int]) -> bool:
    return slot - ROWS in occupied or slot - 2 * ROWS in occupied


class Out(StrEnum):
    FALLEN = "fallen"
    FLED = "fled"
    SURRENDERED = "surrendered"


class Fright(StrEnum):
    HALF_NUMBER = "half_number"
    LEADER = "leader"
    HALF_HEALTH = "half_health"
    MAGIC = "magic"


class Search(Value):
    item: str
    rounds: PositiveInt  # of them still to spend


class Fighter(Value):
    id: str
    side: int
    place: int  # metres along the line in a skirmish, a slot on the battlefield
    leader: bool = False
    out: Out | None = None
    search: Search | None = None
    found: Items = ()  # dug out of the backpack, but with no room in hands or on the belt
    mark: str = ""  # whom an NPC picked last, so that its fellows can pick others
    fresh: tuple[str, ...] = ()  # conditions put on in this turn, which does not count for them

    # Skirmish, for this round.
    walked: NonNegativeInt = 0
    done: bool = False
    ending: bool = False  # done, and conditions tick once no shield question is open

    # Battlefield.
    pace: NonNegativeInt = 0  # the speed that gave this round's place in the order; 0: unknown
    ties: tuple[int, ...] = ()  # the d20s that broke ties of speed
    guard: NonNegativeInt = 0  # ends of own turns until full defence lapses
    skips: bool = False


class Morale(Value):
    """One side's nerve."""

    frights: tuple[Fright, ...] = ()  # each is offered once
    offered: bool = False
    broken: bool = False  # the roll failed, and the GM has yet to pick flight or surrender


class _Roster(Value):
    fighters: tuple[Fighter, ...]
    round: PositiveInt = 1
    morale: tuple[Morale, Morale] = (Morale(), Morale())
    stalled: bool = False  # nobody can act, so nobody is awaited but the GM

    def find(self, fighter_id: str) -> Fighter | None:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        return None

    def standing(self, side: int | None = None) -> list[Fighter]:
        if side is None:
            return [f for f in self.fighters if not f.out]
        return [f for f in self.fighters if f.side == side and not f.out]

    def put(self, fighter: Fighter) -> Self:
        fighters = tuple([fighter if f.id == fighter.id else f for f in self.fighters])
        return self.evolve(fighters=fighters)


class ShieldQuestion(Value):
    target: str
    damage: PositiveInt
    weapon: str | None = None  # whose conditions come with the hit


class Skirmish(_Roster):
    system: Literal["skirmish"]
    side: int  # whose turn it is
    second_half: bool = False
    ambush: int | None = None  # the side that has sprung one, during the first round
    alerted: bool = False  # the chance to notice the ambush has gone
    question: ShieldQuestion | None = None


class Battlefield(_Roster):
    """`fighters` stand in the order of their turns."""

    system: Literal["battlefield"]
    turn: NonNegativeInt = 0
    actions: NonNegativeInt = 0  # left in this turn
    acted: bool = False

    @property
    def current(self) -> Fighter:
        return self.fighters[self.turn]

    def taken(self, side: int) -> set[int]:
        return {fighter.place for fighter in self.standing(side)}

    def is_front(self, fighter: Fighter) -> bool:
        """The foremost fighter of a row is its front, in whichever slot."""
        return not is_covered(fighter.place, self.taken(fighter.side))


Battle = Skirmish | Battlefield
