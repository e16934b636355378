"""Nights, safe places, dinner and medicine."""

from datetime import datetime

from rules.model.actions.base import BaseAction, Manner, May, Via

MOST_NIGHTS = 30  # that a GM lets pass at once


class Night(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    rations: bool
    only: tuple[str, ...] = ()  # none: everybody
    count: int = 1


class FullRest(BaseAction, may=May.GM, manner=Manner.ALOUD):
    only: tuple[str, ...] = ()  # none: everybody
    night: bool = False  # it counts as one for conditions; the clock's own nights need no help


class Shelter(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    since: datetime | None  # None: the party leaves
    only: tuple[str, ...] = ()  # none: everybody


class Dine(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    by: str
    had: bool


class GiveMedicine(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    patient: str


HealingAction = Night | FullRest | Shelter | Dine | GiveMedicine
