import asyncio
from datetime import datetime, timedelta

import pytest
from apscheduler.executors import base as executors
from apscheduler.schedulers import base as schedulers

from tgbot.app import ticks


@pytest.mark.parametrize("leap", [timedelta(hours=-3), timedelta(days=365)], ids=["back", "on"])
def test_ticks_go_on_when_the_hosts_clock_is_set(monkeypatch, leap):
    class Host(datetime):
        error = timedelta()

        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + cls.error

    for module in (ticks, schedulers, executors):
        monkeypatch.setattr(module, "datetime", Host)
    monkeypatch.setattr(ticks, "WATCH_SECONDS", 0.01)

    async def ticks_around_the_leap():
        clock, heard = ticks.Ticks(), asyncio.Queue()
        clock.every(0.01, lambda: heard.put(Host.error))
        seen = [await heard.get()]
        Host.error = leap
        seen += [await asyncio.wait_for(heard.get(), 10) for _ in range(5)]
        await clock.stop()
        return seen

    assert asyncio.run(ticks_around_the_leap())[-3:] == [leap] * 3
