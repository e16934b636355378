"""A person's own dice."""

from rules.model.actions.base import BaseAction, Manner, May
from rules.notation import RollLine


class RollDice(BaseAction, may=May.STRANGER, manner=Manner.QUIET):
    request: RollLine


class SaveRoll(BaseAction, may=May.STRANGER, manner=Manner.QUIET):
    name: str
    formula: str | None  # None: delete it


class ListRolls(BaseAction, may=May.STRANGER, manner=Manner.QUIET):
    pass


DiceAction = RollDice | SaveRoll | ListRolls
