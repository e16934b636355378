"""The speed and memory of the real process. docs/performance.md has the method.

python -m tests.benchmarks.speed [echo] [google] [growth] [memory]
"""

import os
import platform
import sys
from statistics import median

from tests.benchmarks.stage import COMMAND, GM, PLAYERS, stage

SAMPLES = 600
BURSTS = 5


def side_by_side(measure, stages, rounds):
    """Medians of measurements taken in turn, so that a busy moment falls on all alike."""
    warm_up = max(1, rounds // 10)
    samples = [[measure(one) for one in stages] for _ in range(warm_up + rounds)][warm_up:]
    return [median(column) for column in zip(*samples, strict=True)]


def answer_times(*stages, command=COMMAND, samples=SAMPLES):
    return side_by_side(lambda one: one.answer_time(command) * 1000, stages, samples)


def report(what, ours, theirs, unit):
    print(f"{what}: {ours / theirs:.2f}x ({ours:.2f} against {theirs:.2f} {unit})")


def echo():
    with stage(200) as prival, stage(200, echo=True) as bare:
        times = answer_times(prival, bare)
        began = [one.cpu_seconds() for one in (prival, bare)]
        rates = side_by_side(lambda one: one.burst(each=5), [prival, bare], BURSTS)
        spent = [one.cpu_seconds() - at for one, at in zip((prival, bare), began, strict=True)]
    report("Time to answer, against an echo bot", *times, "ms")
    report("Commands over 200 chats, against an echo bot", *rates, "a second")
    report("CPU time for those, against an echo bot", *spent, "s")


def google():
    with (
        stage(5, google=True) as healthy,
        stage(5, google=True) as slow,
        stage(5, google=True) as down,
    ):
        for one in (healthy, slow, down):
            one.link_sheets(5)
        slow.google.latency, down.google.down = 5, True
        usual, *troubled = answer_times(healthy, slow, down)
    for state, time in zip(("slow", "down"), troubled, strict=True):
        report(f"Time to answer, Google {state} against healthy", time, usual, "ms")


def growth():
    with stage(1000, journal=500) as large, stage(100, journal=50) as small:
        times = answer_times(large, small)
    report("Time to answer, 10x the campaigns with 10x the journal each", *times, "ms")


def memory():
    with stage(1000, google=True) as prival:
        prival.link_sheets(20)
        # These load the dictionary of names, the picture and the workbook.
        for line in ("/hp Торина -1", "/field 2 гоблина", "/stop", "/export"):
            prival.chats[-1].ask(GM, line)
        prival.chats[-1].ask(PLAYERS[0], "/r 2д6")
        sizes = []
        for _ in range(4):
            prival.burst(each=5)
            sizes.append(f"{prival.megabytes():.0f}")
    print(f"Memory with 1,000 campaigns, after each 5,000 commands: {', '.join(sizes)} MB")


if __name__ == "__main__":
    measures = {f.__name__: f for f in (echo, google, growth, memory)}
    machine = f"{os.cpu_count()} cores, {platform.machine()}, load {os.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, {machine}")
    for name in sys.argv[1:] or measures:
        measures[name]()
