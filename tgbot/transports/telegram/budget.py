"""How much may be sent, and how much one person may ask for."""

from collections import Counter, deque
from collections.abc import Hashable


class Budget:
    """At most `limit` sends in any `seconds`; a limit of 0 allows any number.

    The last `reserve` sends of a window are spread out until the oldest one expires. So after a
    burst a chat is answered every few seconds, instead of not at all for most of a minute.
    """

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit, self._seconds = limit, seconds
        self._spent: deque[float] = deque()

    def covers(self, count: int, now: float, reserve: int = 0) -> bool:
        """Whether this many sends could go with no wait."""
        return not self._limit or count <= self._left(now) - reserve

    def delay(self, now: float, reserve: int = 0) -> float:
        if self.covers(1, now, reserve):
            return 0
        renewal, last = self._spent[0] + self._seconds, self._spent[-1]
        return max(0, last + (renewal - last) / (self._left(now) + 1) - now)

    def spend(self, now: float) -> None:
        if self._limit:
            self._spent.append(now)

    def _left(self, now: float) -> int:
        while self._spent and self._spent[0] <= now - self._seconds:
            self._spent.popleft()
        return max(0, self._limit - len(self._spent))


class MinuteTally:
    """Counts requests within a calendar minute, and remembers only the latest few minutes."""

    def __init__(self) -> None:
        self._minutes: dict[int, Counter[Hashable]] = {}

    def count(self, who: Hashable, timestamp: float) -> int:
        """Note one more request and return its number in that minute."""
        tally = self._minutes.setdefault(int(timestamp // 60), Counter())
        tally[who] += 1
        if len(self._minutes) > 3:
            del self._minutes[next(iter(self._minutes))]
        return tally[who]
