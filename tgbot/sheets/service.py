"""Every linked campaign's sync, in one process and within one quota."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from typing import NamedTuple

from sheets_sync.google.client import Fault, Google
from sheets_sync.tabs.cards import Losses
from tgbot.campaign.seen import Audience
from tgbot.game.door import Door
from tgbot.sheets import answers, linker
from tgbot.sheets.gateway import PROMPT_SECONDS, Gateway
from tgbot.sheets.live import LinkLost, LiveSheet, PassResult
from tgbot.sheets.pacing import Schedule
from tgbot.store import sheets
from tgbot.store.sheets import Link, SheetRequest
from tgbot.views.sheet import links, troubles

log = logging.getLogger(__name__)

POLLS_AT_ONCE = 4
NIGHT_WAIT_SECONDS = 15
LINK_RETRY_POLLS = 5


class _Running(NamedTuple):
    task: asyncio.Task[None]
    merged: asyncio.Event
    asked: SheetRequest | None  # the /sync that it will answer


class SheetSync:
    def __init__(
        self,
        door: Door,
        google: Google | None,
        sync_seconds: float,
        requests_per_minute: int,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.tick_seconds = min(0.25, max(sync_seconds / 2, 0.02))
        self._door, self._clock, self._interval = door, clock, sync_seconds
        self._gateway = Gateway(google, requests_per_minute, clock) if google else None
        self._schedule = Schedule(sync_seconds, requests_per_minute)
        self._links: dict[Link, LiveSheet] = {}
        self._running: dict[Link, _Running] = {}
        self._awaited: dict[Link, asyncio.Event] = {}  # for passes that have not begun
        self._asked: dict[Link, SheetRequest] = {}  # /sync, until its pass begins
        self._queued: dict[Link, SheetRequest] = {}  # until their surveys begin
        self._surveying: dict[Link, asyncio.Task[None]] = {}
        self._retry_at: dict[int, float] = {}  # by request
        self._played: set[Link] = set()  # GMs' own, whose campaigns have changed since the tick
        # A transport that can ask whether a person is still in a campaign's chat sets this.
        self.is_member: linker.IsMember | None = None
        if gateway := self._gateway:
            known, now = sheets.links(door.db), door.clock().timestamp()
            self._links = {k: LiveSheet(door, gateway, k, s, clock) for k, s, _ in known}
            unused = {
                k: now - used if k.audience is Audience.GROUP else inf for k, _, used in known
            }
            self._schedule.load(unused, clock())
            door.on_change.append(self._changed)

    @property
    def busy(self) -> bool:
        return bool(self._running or self._surveying)

    async def tick(self) -> None:
        """Start whatever is due, and return at once."""
        waiting = sheets.requests(self._door.db)
        self._retry_at = {r.id: self._retry_at[r.id] for r in waiting if r.id in self._retry_at}
        self._queued = {}
        for request in waiting:
            behind = request.link in self._surveying or request.link in self._queued
            if not behind and self._retry_at.get(request.id, 0) <= self._clock():
                with self._retried(request):
                    self._take_up(request)
        played, self._played = self._played, set()
        for key in played:
            if key in self._links and self._links[key].is_behind():
                self._schedule.hurry(key, self._clock())
        self._poll()

    async def wake(self, chat_id: int, in_private: int | None = None) -> None:
        """Before a command: an idle campaign's sheet may hold edits that are minutes old.

        So may the GM's own, which matters when the one who speaks `in_private` is a GM.
        """
        gateway, now = self._gateway, self._clock()
        if not (gateway and self._links and (campaign_id := self._door.campaign_in(chat_id))):
            return
        shared, own = Link(campaign_id, Audience.GROUP), Link(campaign_id, Audience.GM)
        woken = [shared] if shared in self._links and self._schedule.activate(shared, now) else []
        gms = self._door.record(campaign_id).gms if in_private and own in self._links else ()
        if in_private in gms and self._schedule.glance(own, now):
            woken.append(own)
        if gateway.failing or not gateway.reads.free:
            return
        merged = [self._start(k).merged for k in woken if not self._schedule.backing_off(k, now)]
        if merged and not gateway.slow and not await _within(PROMPT_SECONDS, *merged):
            gateway.slow = True

    async def refresh(self, campaign_id: int) -> None:
        """Before a night: somebody may have unticked «Ужин»."""
        key = Link(campaign_id, Audience.GROUP)
        if not self._gateway or self._gateway.failing or key not in self._links:
            return
        if running := self._running.get(key):
            await _within(NIGHT_WAIT_SECONDS, running.merged)
            return
        merged = self._awaited.setdefault(key, asyncio.Event())
        self._schedule.put_first(key)
        self._poll()
        await _within(NIGHT_WAIT_SECONDS, merged)

    async def close(self) -> None:
        """A write that is cut short is safe: its plan is stored, and the next read decides."""
        tasks = [*self._surveying.values(), *(running.task for running in self._running.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _changed(self, campaign_id: int) -> None:
        if (shared := Link(campaign_id, Audience.GROUP)) in self._links:
            self._schedule.hurry(shared, self._clock())
        if (own := Link(campaign_id, Audience.GM)) in self._links:
            self._played.add(own)

    def _take_up(self, request: SheetRequest) -> None:
        door, key, kind = self._door, request.link, request.kind
        linked, gateway = sheets.spreadsheet_of(door.db, *key), self._gateway
        if kind in ("cards", "rows") and not (gateway and linked):
            answers.turn(door, request, Losses())
        elif not gateway:
            answers.answer(door, request, troubles.NO_KEY)
        elif kind in ("link", "adopt") or (linked and kind in ("import", "cards", "rows")):
            self._queued[key] = request
            self._schedule.ask_survey(key, self._clock())
        elif not linked or kind == "status":
            answers.status(door, request, gateway.email)
        elif key in self._links and (not (now := self._running.get(key)) or now.asked != request):
            self._asked[key] = request
            self._schedule.ask(key, self._clock())

    def _poll(self) -> None:
        while (gateway := self._gateway) and gateway.reads.free:
            if len(self._running) >= POLLS_AT_ONCE:
                return
            if not (job := self._schedule.next(self._clock())):
                return
            if not job.survey:
                self._start(job.key)
            elif request := self._queued.pop(job.key, None):
                self._surveying[job.key] = asyncio.create_task(self._survey(gateway, request))

    def _start(self, key: Link) -> _Running:
        if key not in self._running:
            self._schedule.begin(key, self._clock())
            merged = self._awaited.pop(key, None) or asyncio.Event()
            asked = self._asked.pop(key, None)
            task = asyncio.create_task(self._pass(self._links[key], merged, asked))
            self._running[key] = _Running(task, merged, asked)
        return self._running[key]

    async def _pass(
        self, sheet: LiveSheet, merged: asyncio.Event, asked: SheetRequest | None
    ) -> None:
        key, outcome = sheet.link, PassResult(Fault.AWAY)
        try:
            outcome = await sheet.sync(merged)
        except LinkLost:
            if self._links[key] is sheet:
                del self._links[key]
                self._schedule.remove(key)
        except Exception:
            log.exception(
                "The sheet of campaign %d failed, and will be tried again", key.campaign_id
            )
        finally:
            merged.set()
            del self._running[key]
        if self._links.get(key) is not sheet:
            return
        now, failed = self._clock(), bool(outcome.fault)
        if outcome.edited:
            self._schedule.activate(key, now)
        self._schedule.end(key, now, failed, outcome.unfinished, outcome.reads)
        if outcome.fault is Fault.QUOTA:
            self._schedule.pause(key)
        if asked and self._gateway:
            with self._retried(asked):
                verdict = _verdict(outcome, key.audience, self._gateway.email)
                answers.answer(self._door, asked, verdict)

    async def _survey(self, gateway: Gateway, request: SheetRequest) -> None:
        door, key = self._door, request.link
        try:
            with self._retried(request):
                if request.kind in ("link", "adopt"):
                    if await linker.link(door, gateway, request, self.is_member):
                        sheet = LiveSheet(door, gateway, key, request.spreadsheet, self._clock)
                        await self._follow(sheet)
                elif linked := sheets.spreadsheet_of(door.db, *key):
                    await linker.look(door, gateway, request, linked)
        finally:
            del self._surveying[key]
        self._poll()

    async def _follow(self, sheet: LiveSheet) -> None:
        """After any pass that is under way for its link, or over its spreadsheet."""
        while tasks := [
            running.task
            for key, running in self._running.items()
            if key == sheet.link or self._links[key].spreadsheet == sheet.spreadsheet
        ]:
            await asyncio.wait(tasks)
        self._links[sheet.link] = sheet
        self._schedule.add(sheet.link, self._clock(), sheet.link.audience is Audience.GROUP)

    @contextmanager
    def _retried(self, request: SheetRequest) -> Iterator[None]:
        """A request that fails here stays open. An outage is told once."""
        try:
            yield
        except Exception as error:
            first = request.id not in self._retry_at
            self._retry_at[request.id] = self._clock() + LINK_RETRY_POLLS * self._interval
            if not isinstance(error, linker.Later):
                log.exception("No answer to /sheet in campaign %d yet", request.campaign_id)
            elif first and request in sheets.requests(self._door.db):
                answers.say(self._door, request, str(error))


async def _within(seconds: float, *events: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(event.wait() for event in events)), seconds)
    return all(event.is_set() for event in events)


def _verdict(outcome: PassResult, audience: Audience, email: str) -> str:
    if not outcome.fault:
        return links.IN_STEP[audience]
    cause = troubles.sentence(troubles.explain(outcome.fault, outcome.writing, email))
    return links.for_audience(cause, audience)
