"""Turns, orders, automatic play and forecasts."""

from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from rules.forecast.odds import AttackOdds
from rules.forecast.orders import Order
from rules.model.actions import Attack, Check, FighterAction, StartBattle
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.fact import BaseFact
from rules.model.refusal import Refusal


class When(StrEnum):
    """When a move that is picked from a menu is made."""

    NOW = "now"
    ORDER = "order"
    MORE = "more"  # after the standing order


class Option(BaseFact):
    action: FighterAction
    refusal: Refusal | None = None
    open: bool = False  # it has no target yet, and several would do


class Moves(BaseFact):
    """What a fighter might do."""

    who: Character
    strikes: tuple[Attack, ...]  # the one to offer against each target
    options: tuple[Option, ...] = ()
    healing: tuple[str, ...] = ()  # the names of such powers
    when: When = When.NOW

    @property
    def by(self) -> str:
        return self.who.id


class Turn(BaseFact):
    """Who is awaited. `moves` are the awaited heroes', or if there are none the first NPC's."""

    moves: tuple[Moves, ...]
    whole: bool  # with the whole scene


class MovesListed(BaseFact):
    moves: Moves
    part: str = ""  # of the menu


class GmTools(BaseFact):
    besides: str | None  # the fighter whose menu stands above


class Aftermath(BaseFact):
    loot: bool
    fallen: tuple[str, ...]  # the heroes who died in this battle


class Reminded(BaseFact):
    pass


TurnReport = Turn | MovesListed | GmTools | Aftermath | Reminded


class OrderGiven(BaseFact):
    who: Character
    order: Order
    actions_left: int
    doubt: Refusal | None  # why it could not be carried out as things stand


class OrderStands(BaseFact):
    who: Character
    order: Order | None
    cancelled: bool = False


class OrderBegun(BaseFact):
    who: Character


class OrderFailed(BaseFact):
    who: Character
    refusal: Refusal
    begun: bool  # its earlier moves were done


OrderReport = OrderGiven | OrderStands | OrderBegun | OrderFailed


class Autopilot(BaseFact):
    who: tuple[Character, ...]
    on: bool


class PlayedFor(BaseFact):
    """Opens a hero's turn on autopilot."""

    who: Character


class TurnOverdue(BaseFact):
    who: tuple[Character, ...]


class RollsOverdue(BaseFact):
    who: tuple[Character, ...]


class SummedUp(BaseFact):
    """Opens what came of the earlier moves of a long run."""

    moves: int


class ToldInFull(BaseFact):
    """Opens the last moves of a long run."""


class Halted(BaseFact):
    rounds: int


class Waiting(BaseFact):
    """Closes a turn's announcement."""

    deadline: datetime | None
    orders: bool  # some player could give one
    stalled: bool  # a hero who plays automatically is awaited, after an undo or a halt
    ambush: bool  # NPCs who play automatically wait for the GM's word


AutomaticReport = (
    Autopilot | PlayedFor | TurnOverdue | RollsOverdue | SummedUp | ToldInFull | Halted | Waiting
)


class DangerChances(BaseFact):
    """Of one character: each roll asked about, and how likely it is to succeed."""

    who: Character
    chances: tuple[tuple[Check, Fraction], ...]


class OpposedChance(BaseFact):
    sides: tuple[tuple[Character, Check], ...]
    chance: Fraction


class AttackChances(BaseFact):
    who: Character
    target: Character
    odds: AttackOdds


class SimulationBegun(BaseFact):
    """It runs on the true game, and only its tally is shown."""

    game: Campaign
    fight: StartBattle | None


ForecastReport = DangerChances | OpposedChance | AttackChances | SimulationBegun
