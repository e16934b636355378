"""Plain, saved and secret rolls."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.model.character import Character
from rules.notation import Result


@dataclass(frozen=True)
class Remarked:
    text: str


@dataclass(frozen=True)
class DiceRolled:
    by: str  # the person's name
    result: Result


@dataclass(frozen=True)
class SecretOpened:
    """Heads what only the GM is told."""


@dataclass(frozen=True)
class RolledInSecret:
    by: str


@dataclass(frozen=True)
class Specialised:
    who: Character
    specialisation: str


@dataclass(frozen=True)
class RollSaved:
    name: str
    formula: str | None  # None: deleted


@dataclass(frozen=True)
class RollsListed:
    user: int
    saved: Mapping[str, str]


RollReport = (
    Remarked | DiceRolled | SecretOpened | RolledInSecret | Specialised | RollSaved | RollsListed
)
