"""Google from the event loop: in threads, and within the quota that all campaigns share."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from sheets_sync.google import addresses
from sheets_sync.google.client import Contents, Fault, Google, GoogleError, Json

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Google counts a request when it arrives, which is a little after we send it.
WINDOW_SECONDS = 62
PROMPT_SECONDS = 1.0


async def in_thread(work: Callable[[*Args], T], *arguments: *Args) -> T:
    """A pool's threads are joined at exit, so a silent Google would hold up a shutdown."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="sheets", daemon=True).start()
    return await asyncio.wrap_future(future)


class Quota:
    """At most so many requests in any minute; 0 is no limit."""

    def __init__(self, per_minute: int, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._spent: deque[float] = deque(maxlen=per_minute)

    @property
    def free(self) -> bool:
        if not self._spent or len(self._spent) != self._spent.maxlen:
            return True
        return self._clock() - self._spent[0] >= WINDOW_SECONDS

    async def spend(self) -> None:
        while not self.free:
            await asyncio.sleep(0.05)
        self._spent.append(self._clock())


class Gateway:
    def __init__(self, google: Google, per_minute: int, clock: Callable[[], float]) -> None:
        self._google, self._clock, self.email = google, clock, google.email
        self.reads, self._writes = Quota(per_minute, clock), Quota(per_minute, clock)
        # As of the latest request.
        self.failing = False
        self.slow = False

    async def read(
        self,
        spreadsheet: str,
        own: Sequence[str],
        known: addresses.Addresses,
        formats: bool,
        others: Mapping[int, str] = {},
    ) -> tuple[Contents, int]:
        """Those of our tabs that exist, by our own titles for them, and how many requests that
        took: one while all are where they were, otherwise up to three.

        `others` are people's own tabs to read along with them: titles as last seen, by id.
        """

        async def read(titles: list[str], more: Iterable[str]) -> Contents:
            titles += [title for title in more if title not in titles]
            found = await self._call(self.reads, self._google.read, spreadsheet, titles, formats)
            theirs = tuple(sheet for sheet in found.sheets.values() if sheet.id in others)
            return replace(found, sheets=addresses.ours(found.sheets, own, known), others=theirs)

        try:
            found = await read([known[t].title if t in known else t for t in own], others.values())
            missing = {a.id for a in known.values()} - {s.id for s in found.sheets.values()}
            if not missing and len(found.others) == len(others):
                return found, 1
        except GoogleError as error:
            if error.fault is not Fault.INVALID:
                raise
        listed = await self._call(self.reads, self._google.list_tabs, spreadsheet)
        present = [sheet.title for sheet in addresses.ours(listed.sheets, own, known).values()]
        more = [sheet.title for sheet in listed.sheets.values() if sheet.id in others]
        if present or more:
            return await read(present, more), 3
        return Contents(listed.title, {}), 2

    async def look(self, work: Callable[[Google, *Args], T], *arguments: *Args) -> T:
        """One read of any kind."""
        return await self._call(self.reads, work, self._google, *arguments)

    async def write(self, spreadsheet: str, batch: Sequence[Json]) -> None:
        await self._call(self._writes, self._google.write, spreadsheet, batch)

    async def _call(self, budget: Quota, work: Callable[[*Args], T], *arguments: *Args) -> T:
        await budget.spend()
        started, failed = self._clock(), False
        try:
            return await in_thread(work, *arguments)
        except GoogleError as error:
            failed = error.fault in (Fault.AWAY, Fault.QUOTA, Fault.KEY, Fault.CLOCK)
            raise
        finally:
            self.failing = failed
            if budget is self.reads:
                self.slow = self._clock() - started > PROMPT_SECONDS
