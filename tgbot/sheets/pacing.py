"""Whose sheet is read next. Times are seconds on any steady clock."""

from dataclasses import dataclass
from math import inf

ACTIVE_SECONDS = 15 * 60
IDLE_FACTOR = 5
LONGEST_BACK_OFF = 20  # in polling intervals
# The rest of the quota is for campaigns that wake, for /sheet, and for finding a missing tab.
POLLING_SHARE = 0.9
# While both wait, idle campaigns get one poll in three, so neither kind can starve the other.
IDLE_TURN = 3


@dataclass
class _Entry:
    due: float
    active_until: float = -inf
    started: float = -inf
    not_before: float = -inf
    failures: int = 0
    running: bool = False
    eager: bool = False  # the campaign has changed since the running pass began


class Schedule:
    def __init__(self, sync_seconds: float, per_minute: int) -> None:
        self._interval = sync_seconds
        self._gap = 60 / (per_minute * POLLING_SHARE) if per_minute else 0
        self._entries: dict[int, _Entry] = {}
        self._next_slot = -inf
        self._active_run = 0

    def load(self, unused_for: dict[int, float], now: float) -> None:
        """After a restart: those in recent use at once, and the others spread out, in order."""
        self._entries = {key: _Entry(now) for key in unused_for}
        step = self._idle_interval / max(len(unused_for), 1)
        for number, (key, seconds) in enumerate(unused_for.items()):
            entry = self._entries[key]
            entry.active_until = now - seconds + ACTIVE_SECONDS
            entry.due = now if entry.active_until > now else now + number * step

    def add(self, key: int, now: float) -> None:
        self._entries[key] = _Entry(now, now + ACTIVE_SECONDS)

    def remove(self, key: int) -> None:
        self._entries.pop(key, None)

    def activate(self, key: int, now: float) -> bool:
        """People are playing. Whether the campaign was idle until now."""
        entry = self._entries[key]
        was_idle, entry.active_until = entry.active_until <= now, now + ACTIVE_SECONDS
        self.hurry(key, now)
        return was_idle

    def hurry(self, key: int, now: float) -> None:
        """There is something to write. Changes within one interval share a pass."""
        entry = self._entries[key]
        entry.eager = True
        entry.due = min(entry.due, max(now, entry.started + self._interval, entry.not_before))

    def put_first(self, key: int) -> None:
        self._entries[key].due = -inf

    def backing_off(self, key: int, now: float) -> bool:
        return self._entries[key].not_before > now

    def pause(self, key: int) -> None:
        """Google says that the quota is spent: everyone waits as long as this campaign does."""
        self._next_slot = max(self._next_slot, self._entries[key].not_before)

    def next(self, now: float) -> int | None:
        if now < self._next_slot:
            return None
        due = [(e.due, k, e.active_until > now) for k, e in self._entries.items() if not e.running]
        active = min((item for item in due if item[0] <= now and item[2]), default=None)
        idle = min((item for item in due if item[0] <= now and not item[2]), default=None)
        chosen = idle if idle and (not active or self._active_run >= IDLE_TURN - 1) else active
        if not chosen:
            return None
        self._active_run = self._active_run + 1 if chosen is active else 0
        # A slot that a tick came late for is not lost, but unused ones are not saved up.
        self._next_slot = max(self._next_slot, now - self._gap / 2) + self._gap
        return chosen[1]

    def begin(self, key: int, now: float) -> None:
        entry = self._entries[key]
        entry.running, entry.eager, entry.started = True, False, now

    def end(self, key: int, now: float, failed: bool, unfinished: bool) -> None:
        """`unfinished`: a write is to be confirmed, or an announcement is held."""
        entry = self._entries[key]
        soon = unfinished or entry.eager or entry.active_until > now
        entry.running, entry.failures = False, entry.failures + 1 if failed else 0
        wait = min(2 ** min(entry.failures, 10), LONGEST_BACK_OFF) * self._interval
        entry.not_before = now + wait if failed else -inf
        interval = self._interval if soon else self._idle_interval
        entry.due = max(entry.started + interval, entry.not_before)

    @property
    def _idle_interval(self) -> float:
        return max(IDLE_FACTOR * self._interval, len(self._entries) * IDLE_TURN * self._gap)
