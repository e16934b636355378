"""What the clock brings."""

from datetime import datetime

from rules.model.actions.base import BaseAction, Manner, May, Via


class PassTime(BaseAction, may=May.CLOCK, manner=Manner.ALOUD, via=Via.NONE):
    """The nights and the safe day that are due."""

    until: datetime | None = None  # None: now


class Remind(BaseAction, may=May.CLOCK, manner=Manner.ALOUD, via=Via.NONE):
    pass


ClockAction = PassTime | Remind
