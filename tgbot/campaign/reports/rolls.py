"""Plain, saved and secret rolls."""

from collections.abc import Mapping

from rules.model.character import Character
from rules.model.fact import BaseFact
from rules.notation import Result


class Remarked(BaseFact):
    text: str


class DiceRolled(BaseFact):
    by: str  # the person's name
    result: Result


class SecretOpened(BaseFact):
    """Heads what only the GM is told."""


class RolledInSecret(BaseFact):
    by: str


class Specialised(BaseFact):
    who: Character
    specialisation: str


class RollSaved(BaseFact):
    name: str
    formula: str | None  # None: deleted


class RollsListed(BaseFact):
    user: int
    saved: Mapping[str, str]


RollReport = (
    Remarked | DiceRolled | SecretOpened | RolledInSecret | Specialised | RollSaved | RollsListed
)
