"""Steady ticks from APScheduler, whatever happens to the host's clock."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import NoReturn

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

from tgbot.transports.workers import Workers

WATCH_SECONDS = 1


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
