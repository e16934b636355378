"""Setting what a character is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.character import Role, ShieldHabit


class SetFields(
    BaseAction, may=May.PLAYER | May.SHEET, manner=Manner.ALOUD, via=Via.WORDS | Via.APP
):
    who: str
    values: Mapping[str, object]
    spill: bool = False  # what overfills a place drops to the ground, instead of being refused
    secret: bool = False  # a creature becomes so

    def prepared(self) -> Self:
        return replace(self, secret=True)

    def actors(self) -> tuple[str, ...]:
        return (self.who,)


class IssueId(BaseAction, may=May.GM | May.SHEET, manner=Manner.ALOUD, via=Via.NONE):
    """Reserve the next id, for a row of the sheet that is not a character yet."""

    secret: bool = False

    def prepared(self) -> Self:
        return replace(self, secret=True)


class Admit(BaseAction, may=May.GM | May.SHEET, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    """Make a character of values as they stand."""

    values: Mapping[str, object]
    role: Role = Role.HERO
    id: str | None = None  # None: a fresh one
    secret: bool = False  # if it is a creature

    def prepared(self) -> Self:
        return replace(self, secret=True)


@dataclass(frozen=True, slots=True)
class Newcomer:
    values: Mapping[str, object]
    replaces: str | None = None  # the id of a hero who has not played


class Bring(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.NONE):
    """Heroes who were made elsewhere. One who is replaced keeps what is not among `fields`."""

    newcomers: tuple[Newcomer, ...]
    fields: tuple[str, ...]


class Remove(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    who: str


class ChangeHealth(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    by: str
    amount: int
    relative: bool = True
    kind: str = ""  # of a loss, as it was said: «огнём»


class SetShieldHabit(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.CHAT):
    by: str
    habit: ShieldHabit


class RevealCreature(BaseAction, may=May.GM, manner=Manner.ALOUD):
    who: str


class Enlist(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    who: str  # an NPC, or an entry of the bestiary to copy
    name: str = ""


class Dismiss(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.CHAT):
    who: str


CharacterAction = (
    SetFields
    | IssueId
    | Admit
    | Bring
    | Remove
    | ChangeHealth
    | SetShieldHabit
    | Enlist
    | Dismiss
    | RevealCreature
)
