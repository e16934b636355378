"""Whose sheet is read next. Times are seconds on any steady clock."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from tgbot.store.sheets import Link

ACTIVE_SECONDS = 15 * 60
IDLE_FACTOR = 5
LONGEST_BACK_OFF = 20  # in polling intervals
# The rest of the quota is for campaigns that wake.
POLLING_SHARE = 0.9
# While both wait, idle campaigns get one poll in three, so neither kind can starve the other.
IDLE_EVERY = 3
ASKING_GAPS = 9  # /sync brings a pass forward at most once in so many polls' time
# A campaign's surveys of a whole spreadsheet: so many at once, then one in so many polls' time.
SURVEYS_AT_ONCE, SURVEY_GAPS = 2, 18
READS_IN_A_SURVEY = 2


class Job(NamedTuple):
    key: Link
    survey: bool = False  # for /sheet or /import, and not a pass


@dataclass
class _Entry:
    due: float
    active_until: float = -inf
    started: float = -inf
    not_before: float = -inf
    failures: int = 0
    running: bool = False
    eager: bool = False  # the campaign has changed since the running pass began
    asked: bool = False  # and so for /sync
    last_asked: float = -inf


class Schedule:
    """One queue for all requests to Google, in which a campaign holds one place for its passes
    and one for its surveys, however often it asks."""

    def __init__(self, sync_seconds: float, per_minute: int) -> None:
        self._interval = sync_seconds
        self._gap = 60 / (per_minute * POLLING_SHARE) if per_minute else 0
        self._entries: dict[Link, _Entry] = {}
        self._surveys: dict[Link, float] = {}  # when each is due
        self._rested: dict[Link, float] = {}  # when a campaign's past surveys cease to count
        self._next_slot = -inf
        self._active_run = 0

    def load(self, unused_for: dict[Link, float], now: float) -> None:
        """After a restart: those in recent use at once, and the others spread out, in order."""
        self._entries = {key: _Entry(now) for key in unused_for}
        step = self._idle_interval / max(len(unused_for), 1)
        for number, (key, seconds) in enumerate(unused_for.items()):
            entry = self._entries[key]
            entry.active_until = now - seconds + ACTIVE_SECONDS
            entry.due = now if entry.active_until > now else now + number * step

    def add(self, key: Link, now: float, active: bool = True) -> None:
        self._entries[key] = _Entry(now, now + ACTIVE_SECONDS if active else -inf)

    def remove(self, key: Link) -> None:
        self._entries.pop(key, None)

    def activate(self, key: Link, now: float) -> bool:
        """People are playing. Whether the campaign was idle until now."""
        entry = self._entries[key]
        was_idle, entry.active_until = entry.active_until <= now, now + ACTIVE_SECONDS
        self.hurry(key, now)
        return was_idle

    def glance(self, key: Link, now: float) -> bool:
        """One pass, which leaves it idle. Whether it has gone unread for an idle one's time."""
        self.hurry(key, now)
        return now - self._entries[key].started >= IDLE_FACTOR * self._interval

    def hurry(self, key: Link, now: float) -> None:
        """There is something to write. Changes within one interval share a pass."""
        entry = self._entries[key]
        entry.eager = True
        entry.due = min(entry.due, max(now, entry.started + self._interval, entry.not_before))

    def ask(self, key: Link, now: float) -> None:
        """For /sync: a pass that begins after now, even for a campaign that is backing off."""
        entry = self._entries[key]
        entry.asked = True
        entry.due = min(entry.due, max(now, entry.last_asked + ASKING_GAPS * self._gap))

    def ask_survey(self, key: Link, now: float) -> None:
        allowance = (SURVEYS_AT_ONCE - 1) * SURVEY_GAPS * self._gap
        self._surveys.setdefault(key, max(now, self._rested.get(key, now) - allowance))

    def put_first(self, key: Link) -> None:
        self._entries[key].due = -inf

    def backing_off(self, key: Link, now: float) -> bool:
        return self._entries[key].not_before > now

    def pause(self, key: Link) -> None:
        """Google says that the quota is spent: everyone waits as long as this campaign does."""
        self._next_slot = max(self._next_slot, self._entries[key].not_before)

    def next(self, now: float) -> Job | None:
        if now < self._next_slot:
            return None
        due = [(e, k) for k, e in self._entries.items() if e.due <= now and not e.running]
        urgent = [(e.due, Job(k)) for e, k in due if e.active_until > now or e.asked]
        urgent += [(at, Job(k, survey=True)) for k, at in self._surveys.items() if at <= now]
        calm = [(e.due, Job(k)) for e, k in due if e.active_until <= now and not e.asked]
        active, idle = min(urgent, default=None), min(calm, default=None)
        chosen = idle if idle and (not active or self._active_run >= IDLE_EVERY - 1) else active
        if not chosen:
            return None
        self._active_run = self._active_run + 1 if chosen is active else 0
        key, survey = job = chosen[1]
        # A slot that a tick came late for is not lost, but unused ones are not saved up.
        self._next_slot = max(self._next_slot, now - self._gap / 2)
        self._next_slot += self._gap * (READS_IN_A_SURVEY if survey else 1)
        if survey:
            del self._surveys[key]
            # Its reads come out of the campaign's own turns, as far as others wait for theirs.
            if entry := self._entries.get(key):
                others = sum(other.key != key for _, other in urgent)
                entry.not_before = max(
                    entry.not_before, self._next_slot + (READS_IN_A_SURVEY + 1) * others * self._gap
                )
                entry.due = max(entry.due, entry.not_before)
            self._rested = {k: at for k, at in self._rested.items() if at > now}
            self._rested[key] = self._rested.get(key, now) + SURVEY_GAPS * self._gap
        return job

    def begin(self, key: Link, now: float) -> None:
        entry = self._entries[key]
        entry.last_asked = now if entry.asked else entry.last_asked
        entry.running, entry.eager, entry.asked, entry.started = True, False, False, now

    def end(self, key: Link, now: float, failed: bool, unfinished: bool, reads: int = 1) -> None:
        """`unfinished`: a write is to be confirmed, or an announcement is held."""
        entry = self._entries[key]
        soon = unfinished or entry.eager or entry.active_until > now
        entry.running, entry.failures = False, entry.failures + 1 if failed else 0
        wait = min(2 ** min(entry.failures, 10), LONGEST_BACK_OFF) * self._interval
        entry.not_before = now + wait if failed else -inf
        if self._gap and reads > 1:  # a pass that had to look for its tabs counts as several
            self._next_slot += (reads - 1) * self._gap
            entry.not_before = max(entry.not_before, entry.started + reads * self._interval)
        interval = self._interval if soon else self._idle_interval
        entry.due = max(entry.started + interval, entry.not_before)
        if entry.asked:
            self.ask(key, now)

    @property
    def _idle_interval(self) -> float:
        return max(IDLE_FACTOR * self._interval, len(self._entries) * IDLE_EVERY * self._gap)
