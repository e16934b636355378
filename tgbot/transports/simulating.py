"""A simulation as a program of its own. It imports little, so that it starts fast."""

import gc
import pickle
import sys
import time

from tgbot.transports.simulation import TimedDice, report

if __name__ == "__main__":
    gc.freeze()  # what is loaded need not be searched for garbage again and again
    plan, ruleset, deadline = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(report(plan, ruleset, TimedDice(deadline - time.monotonic())).encode())
