"""Danger rolls and opposed rolls."""

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.character import Ability


class Check(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    """A danger roll."""

    by: str
    ability: Ability
    advantage: bool = False
    specialisation: str = ""
    bonus: int = 0  # for the circumstances, on top of the ability
    needed: int | None = None  # None: the usual threshold


class Oppose(BaseAction, may=May.ANYONE, manner=Manner.ALOUD, via=Via.WORDS):
    actor: Check
    defender: Check


RollAction = Check | Oppose
