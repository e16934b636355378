"""A simulation within its time. It runs as a program, and imports little to start fast."""

import gc
import pickle
import random
import sys
import time

from rules.forecast.simulation import OutOfTime, simulate
from rules.model import house
from rules.model.actions import Recruit, StartBattle
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.messages.envelopes import Simulation
from tgbot.views.battle.forecasts import simulated

MOST_RUNS = 2000
MOST_SECONDS, LEAST_SECONDS = 1.4, 0.2


class TimedDice:
    """Quick dice that also stop a single long battle at the deadline.

    On a busy host the deadline may pass with little done, so some processor time is always given.
    """

    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        seconds = min(seconds, MOST_SECONDS)
        self._random, self._deadline = random.Random(), time.monotonic() + seconds
        self._least = time.thread_time() + LEAST_SECONDS

    def roll(self, sides: int) -> int:
        if time.monotonic() > self._deadline and time.thread_time() > self._least:
            raise OutOfTime
        return int(self._random.random() * sides) + 1


def report(
    plan: Simulation, ruleset: Ruleset, dice: Dice | None = None, most_runs: int = MOST_RUNS
) -> str:
    counts = iter(plan.counts)
    sides = tuple(
        tuple(Recruit(each, slot, count=next(counts, "")) for each, slot in side)
        for side in plan.sides
    )
    fight = StartBattle(sides, plan.on_field, plan.distance, plan.ambush) if sides else None
    tally = simulate(
        plan.game, fight, house.in_force(plan.game, ruleset), dice or TimedDice(), most_runs
    )
    return simulated(tally, plan.on_field)


if __name__ == "__main__":
    gc.freeze()  # what is loaded need not be searched for garbage again and again
    plan, ruleset, deadline = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(report(plan, ruleset, TimedDice(deadline - time.monotonic())).encode())
