"""Turns, orders and automatic play."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from rules.forecast.orders import Order
from rules.model.actions import Attack, FighterAction
from rules.model.character import Character
from rules.model.refusal import Refusal


class When(StrEnum):
    """When a move that is picked from a menu is made."""

    NOW = "now"
    ORDER = "order"
    MORE = "more"  # after the standing order


@dataclass(frozen=True)
class Option:
    action: FighterAction
    refusal: Refusal | None = None
    open: bool = False  # it has no target yet, and several would do


@dataclass(frozen=True)
class Moves:
    """What a fighter might do."""

    who: Character
    strikes: tuple[Attack, ...]  # the one to offer against each target
    options: tuple[Option, ...] = ()
    healing: tuple[str, ...] = ()  # the names of such powers
    when: When = When.NOW

    @property
    def by(self) -> str:
        return self.who.id


@dataclass(frozen=True)
class Turn:
    """Who is awaited. `moves` are the awaited heroes', or if there are none the first NPC's."""

    moves: tuple[Moves, ...]
    whole: bool  # with the whole scene


@dataclass(frozen=True)
class MovesListed:
    moves: Moves
    part: str = ""  # of the menu


@dataclass(frozen=True)
class GmTools:
    besides: str | None  # the fighter whose menu stands above


@dataclass(frozen=True)
class Aftermath:
    loot: bool
    fallen: tuple[str, ...]  # the heroes who died in this battle


@dataclass(frozen=True)
class Reminded:
    pass


TurnReport = Turn | MovesListed | GmTools | Aftermath | Reminded


@dataclass(frozen=True)
class OrderGiven:
    who: Character
    order: Order
    actions_left: int
    doubt: Refusal | None  # why it could not be carried out as things stand


@dataclass(frozen=True)
class OrderStands:
    who: Character
    order: Order | None
    cancelled: bool = False


@dataclass(frozen=True)
class OrderBegun:
    who: Character


@dataclass(frozen=True)
class OrderFailed:
    who: Character
    refusal: Refusal
    begun: bool  # its earlier deeds were done


OrderReport = OrderGiven | OrderStands | OrderBegun | OrderFailed


@dataclass(frozen=True)
class Autopilot:
    who: tuple[Character, ...]
    on: bool


@dataclass(frozen=True)
class PlayedFor:
    """Opens a hero's turn on autopilot."""

    who: Character


@dataclass(frozen=True)
class TurnOverdue:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class RollsOverdue:
    who: tuple[Character, ...]


@dataclass(frozen=True)
class SummedUp:
    """Opens what came of the earlier moves of a long run."""

    moves: int


@dataclass(frozen=True)
class ToldInFull:
    """Opens the last moves of a long run."""


@dataclass(frozen=True)
class Halted:
    rounds: int


@dataclass(frozen=True)
class Waiting:
    """Closes a turn's announcement."""

    deadline: datetime | None
    orders: bool  # some player could give one
    stalled: bool  # a hero who plays automatically is awaited, after an undo or a halt
    ambush: bool  # NPCs who play automatically wait for the GM's word


AutomaticReport = (
    Autopilot | PlayedFor | TurnOverdue | RollsOverdue | SummedUp | ToldInFull | Halted | Waiting
)
