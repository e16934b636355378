"""Time to draw the battlefield, PNG included: python -m tests.benchmarks.picture"""

import statistics
import timeit
from functools import partial

from tests.tgbot.picture.fields import CROWD, SKIRMISH
from tgbot.picture.draw import draw

RUNS = 50


def main():
    for picture in (CROWD, SKIRMISH):
        first, *rest = (
            1000 * s for s in timeit.repeat(partial(draw, picture), repeat=RUNS + 1, number=1)
        )
        print(
            f"picture of {len(picture.tokens)} fighters: median {statistics.median(rest):.0f} ms, "
            f"slowest {max(rest):.0f} ms, first {first:.0f} ms, {len(draw(picture)) // 1024} KB"
        )


if __name__ == "__main__":
    main()
