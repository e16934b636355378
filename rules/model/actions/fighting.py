"""What a fighter can try to do. Each combat system refuses the other's actions."""

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.actions.things import Give, Pay

FISTS = ""  # as the weapon of an attack


class Move(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    """Along the skirmish line: towards or away from someone, by default the nearest enemy."""

    by: str
    other: str | None = None
    away: bool = False
    metres: int | None = None  # None: as far as is useful


class Attack(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    target: str
    weapon: str | None = None  # a thing's text, or `FISTS`; None: what is in hand
    advantage: bool = False
    aimed: bool = False
    then: Move | None = None


class Cast(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    power: str  # its name
    target: str | None = None
    then: Move | None = None
    more: tuple[str, ...] = ()  # further targets of a power with several


class Drink(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    then: Move | None = None


class Fetch(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    item: str
    then: Move | None = None


class Hand(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.NONE):
    """A gift between fighters."""

    by: str
    gift: Give | Pay


class AbandonSearch(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    """Free, and allowed out of turn, since a searcher's turns pass by themselves."""

    by: str


class AnswerShield(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.CHAT):
    by: str
    sacrifice: bool


class Step(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    slot: int


class Defend(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str


class Flee(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str


class EndTurn(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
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
