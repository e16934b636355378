"""Parse and roll `2d6+1` beside the d20 package: python -m tests.benchmarks.notation

Ours draws from the operating system, and d20 from Python's own generator. Neither words the
result. The two take turns, and each figure is the median of the turns.
"""

import statistics
import timeit

import d20

from rules.notation import parse, roll
from rules.notation.line import _parse
from tgbot.game.dice import SystemDice

TEXT = "2d6+1"
TURNS = 21
CALLS = 1000


def side_by_side(*calls):
    turns = [[timeit.timeit(call, number=CALLS) for call in calls] for _ in range(TURNS)]
    return [statistics.median(seconds) / CALLS * 1e6 for seconds in zip(*turns, strict=True)]


def main():
    dice, roller = SystemDice(), d20.Roller()

    def ours():
        return roll(parse(TEXT), dice).throws[0].total

    def theirs():
        return roller.roll(TEXT).total

    def ours_uncached():
        _parse.cache_clear()
        return ours()

    def theirs_uncached():
        # Not `roller.roll` after clearing its cache, which would charge d20 for the clearing.
        return roller.roll(d20.diceast.parser.parse(TEXT, start="expr")).total

    for name, calls in (("cached", (ours, theirs)), ("uncached", (ours_uncached, theirs_uncached))):
        our_time, their_time = side_by_side(*calls)
        print(
            f"{TEXT} {name}: {our_time:.1f} µs, d20 {their_time:.1f} µs, "
            f"{their_time / our_time:.1f} times as fast"
        )


if __name__ == "__main__":
    main()
