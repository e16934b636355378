"""A clock: something that draws near, step by step or night by night."""

from pydantic import NonNegativeInt, PositiveInt

from rules.model.value import Value

MOST_STEPS, MOST_CLOCKS = 12, 20  # open ones, and as many secret ones


class Clock(Value):
    id: str
    name: str
    steps: PositiveInt
    moved: NonNegativeInt = 0  # by the GM
    # From this day of the game on, each night is a step. So a night writes nothing here, and
    # taking a night back winds the clock back.
    since: int | None = None
    secret: bool = False

    def filled(self, day: int) -> int:
        nights = 0 if self.since is None else max(day - self.since, 0)
        return min(self.moved + nights, self.steps)
