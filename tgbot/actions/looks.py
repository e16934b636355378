"""Questions about the game."""

from typing import Literal

from rules.model.actions import Attack, Cast, Check, Oppose, StartBattle
from rules.model.actions.base import BaseAction, Manner, May, Via
from tgbot.campaign.reports import When


class ShowCharacter(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    who: str
    part: Literal["card", "things", "health", "coins"] = "card"


class Show(BaseAction, may=May.ANYONE, manner=Manner.LOOK):
    part: Literal["party", "ground", "gms", "settings", "scene", "owed", "allies"]


class ShowTurn(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK, via=Via.CHAT):
    """All that the speaker's awaited fighter, or this one, can do; or else who is awaited."""

    fighter: str | None = None


class ShowMoves(BaseAction, may=May.PLAYER, manner=Manner.OWN_LOOK, via=Via.CHAT):
    """A fighter's menu, a part of it, or the targets of one move."""

    by: str
    only: Attack | Cast | Literal["cast", "drink", "fetch", "walk"] | None = None
    when: When = When.NOW


class ListSecrets(BaseAction, may=May.GM, manner=Manner.LOOK, via=Via.WORDS):
    pass


class ShowJournal(BaseAction, may=May.ANYONE, manner=Manner.LOOK):
    count: int | None  # None: all of it


class WeighChecks(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS | Via.APP):
    """The odds of these rolls of one character."""

    checks: tuple[Check, ...]


class WeighOpposed(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS):
    roll: Oppose


class WeighAttack(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS | Via.APP):
    action: Attack | Cast
    on_field: bool = False


class Simulate(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS | Via.APP):
    fight: StartBattle | None  # None: the battle that is on


class ShowConditions(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    who: tuple[str, ...] = ()  # none: all who are on the scene


class ShowEntry(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS):
    name: str  # in «Справочник»


class ShowShop(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS):
    buyer: str | None = None


LookAction = (
    ShowCharacter
    | ShowConditions
    | ShowEntry
    | ShowShop
    | Show
    | ShowTurn
    | ShowMoves
    | ShowJournal
    | ListSecrets
    | WeighChecks
    | WeighOpposed
    | WeighAttack
    | Simulate
)
