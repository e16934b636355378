"""Steady ticks from APScheduler, and sound timers, whatever happens to the host's clock."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import NoReturn

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

from tgbot.campaign import calendar
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Record
from tgbot.game.door import Door
from tgbot.store import campaigns
from tgbot.transports.workers import Workers

WATCH_SECONDS = 1
# No night is set further off than this, even after a change of zone. A smaller error is waited
# out, so that no date gets two nights.
HORIZON = timedelta(days=4)


class _FromNow(IntervalTrigger):  # type: ignore[misc]
    """The plain trigger would count out every tick of a leap forward."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        interval: timedelta = self.interval
        return now + interval if previous_fire_time else now


class Ticks:
    def __init__(self) -> None:
        # A late tick still runs. What is due is stored with each campaign, so none can be missed.
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
        self._jobs = Workers()
        self._scheduler.start()
        self._jobs.start(self, self._watch)

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Beginning now."""

        async def tick() -> None:
            self._jobs.start(work, work)

        self._scheduler.add_job(tick, _FromNow(seconds=seconds, timezone=UTC))

    async def stop(self) -> None:
        self._scheduler.pause()
        await asyncio.sleep(0)  # a tick that is cancelled before it begins is logged as a fault
        self._scheduler.shutdown(wait=False)
        await self._jobs.stop()

    async def _watch(self) -> NoReturn:
        """The scheduler follows the wall clock: set back three hours, it would sleep for three."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            now = datetime.now(UTC)
            for job in self._scheduler.get_jobs():
                if job.next_run_time > now + job.trigger.interval:
                    job.modify(next_run_time=now)


class Rewinder:
    """For timers that were set while the clock was far ahead, once it is put right."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self._seen: datetime | None = None

    async def tick(self) -> None:
        door, now = self._door, self._door.clock()
        if self._seen is None or now < self._seen:
            for campaign_id in campaigns.due_after(door.db, now + HORIZON):
                with door.change(campaign_id, Origin.CLOCK) as change:
                    change.record, change.quiet = _rewound(change.record, now), True
        self._seen = now


def _rewound(record: Record, now: datetime) -> Record:
    dates, game = record.calendar, record.game
    if game.safe_since and game.safe_since > now:
        record = record.evolve(game=game.evolve(safe_since=now))
    for field in ("waiting_since", "turn_since"):
        if (since := getattr(dates, field)) and since > now:
            record = record.evolve(calendar=(dates := dates.evolve(**{field: now})))
    if dates.next_night and dates.next_night > now + HORIZON:
        record = record.evolve(calendar=(dates := dates.evolve(last_night=None, last_date=None)))
        record = record.evolve(calendar=dates.evolve(next_night=calendar.night_after(now, record)))
    return record
