"""What a fighter can try to do. Each combat system refuses the other's actions."""

from dataclasses import dataclass

from rules.model.actions.adventure import Give, Pay
from rules.model.gear import Weapon
from rules.model.tags import Power


@dataclass(frozen=True, slots=True)
class Move:
    """Along the skirmish line: towards or away from someone, by default the nearest enemy."""

    by: str
    other: str | None = None
    away: bool = False
    metres: int | None = None  # None: as far as is useful


@dataclass(frozen=True, slots=True)
class Attack:
    by: str
    target: str
    weapon: Weapon | None = None  # None: what is in hand
    advantage: bool = False
    aimed: bool = False
    then: Move | None = None


@dataclass(frozen=True, slots=True)
class Cast:
    by: str
    power: Power
    target: str | None = None
    then: Move | None = None
    more: tuple[str, ...] = ()  # further targets of a power with several


@dataclass(frozen=True, slots=True)
class Drink:
    by: str
    item: str
    then: Move | None = None


@dataclass(frozen=True, slots=True)
class Fetch:
    by: str
    item: str
    then: Move | None = None


@dataclass(frozen=True, slots=True)
class Hand:
    """A gift between fighters."""

    by: str
    gift: Give | Pay


@dataclass(frozen=True, slots=True)
class AbandonSearch:
    """Free, and allowed out of turn, since a searcher's turns pass by themselves."""

    by: str


@dataclass(frozen=True, slots=True)
class AnswerShield:
    by: str
    sacrifice: bool


@dataclass(frozen=True, slots=True)
class Step:
    by: str
    slot: int


@dataclass(frozen=True, slots=True)
class Defend:
    by: str


@dataclass(frozen=True, slots=True)
class Flee:
    by: str


@dataclass(frozen=True, slots=True)
class EndTurn:
    by: str


FighterAction = (
    Move
    | Attack
    | Cast
    | Drink
    | Fetch
    | Hand
    | AbandonSearch
    | AnswerShield
    | Step
    | Defend
    | Flee
    | EndTurn
)
