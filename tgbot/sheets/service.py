"""Every linked campaign's sync, in one process and within one quota."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sheets_sync.google.client import Fault, Google
from sheets_sync.google.links import address
from tgbot.game.door import Door
from tgbot.sheets import answers, linker, troubles
from tgbot.sheets.gateway import PROMPT_SECONDS, Gateway
from tgbot.sheets.live import LiveSheet, PassResult, Unlinked
from tgbot.sheets.pacing import Schedule
from tgbot.store import sheets
from tgbot.store.sheets import SheetRequest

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
        self._links: dict[int, LiveSheet] = {}
        self._running: dict[int, _Running] = {}
        self._awaited: dict[int, asyncio.Event] = {}  # for passes that have not begun
        self._asked: dict[int, SheetRequest] = {}  # /sync, until its pass begins
        self._queued: dict[int, SheetRequest] = {}  # until their surveys begin
        self._surveying: dict[int, asyncio.Task[None]] = {}
        self._retry_at: dict[int, float] = {}  # by request
        # A transport that can ask whether a person is still in a campaign's chat sets this.
        self.is_member: linker.IsMember | None = None
        if gateway := self._gateway:
            known, now = sheets.links(door.db), door.clock().timestamp()
            self._links = {c: LiveSheet(door, gateway, c, s, clock) for c, s, _ in known}
            self._schedule.load({c: now - used for c, _, used in known}, clock())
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
            behind = request.campaign_id in self._surveying or request.campaign_id in self._queued
            if not behind and self._retry_at.get(request.id, 0) <= self._clock():
                with self._retried(request):
                    self._take_up(request)
        self._poll()

    async def wake(self, chat_id: int) -> None:
        """Before a command: an idle campaign's sheet may hold edits that are minutes old."""
        campaign_id, now = self._door.campaign_in(chat_id), self._clock()
        if not (gateway := self._gateway) or campaign_id is None or campaign_id not in self._links:
            return
        if not self._schedule.activate(campaign_id, now) or gateway.failing:
            return
        if gateway.reads.free and not self._schedule.backing_off(campaign_id, now):
            merged = self._start(campaign_id).merged
            if not gateway.slow and not await _within(PROMPT_SECONDS, merged.wait()):
                gateway.slow = True

    async def refresh(self, campaign_id: int) -> None:
        """Before a night: somebody may have unticked «Ужин»."""
        if not self._gateway or self._gateway.failing or campaign_id not in self._links:
            return
        if running := self._running.get(campaign_id):
            await _within(NIGHT_WAIT_SECONDS, running.merged.wait())
            return
        merged = self._awaited.setdefault(campaign_id, asyncio.Event())
        self._schedule.put_first(campaign_id)
        self._poll()
        await _within(NIGHT_WAIT_SECONDS, merged.wait())

    async def close(self) -> None:
        """A write that is cut short is safe: its plan is stored, and the next read decides."""
        tasks = [*self._surveying.values(), *(running.task for running in self._running.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _changed(self, campaign_id: int) -> None:
        if campaign_id in self._links:
            self._schedule.hurry(campaign_id, self._clock())

    def _take_up(self, request: SheetRequest) -> None:
        door, campaign_id = self._door, request.campaign_id
        linked = sheets.spreadsheet_of(door.db, campaign_id)
        if not (gateway := self._gateway):
            answers.answer(door, request, troubles.NO_KEY)
        elif request.kind in ("link", "adopt") or (linked and request.kind == "import"):
            self._queued[campaign_id] = request
            self._schedule.ask_survey(campaign_id, self._clock())
        elif not linked:
            how = troubles.how_to_link(gateway.email)
            answers.answer(door, request, f"Таблица не привязана. {how}\nБез Google: /export")
        elif request.kind == "status":
            answers.answer(door, request, f"📊 Таблица этой игры: {address(linked)}")
        elif not (running := self._running.get(campaign_id)) or running.asked != request:
            self._asked[campaign_id] = request
            self._schedule.ask(campaign_id, self._clock())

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

    def _start(self, campaign_id: int) -> _Running:
        if campaign_id not in self._running:
            self._schedule.begin(campaign_id, self._clock())
            merged = self._awaited.pop(campaign_id, None) or asyncio.Event()
            asked = self._asked.pop(campaign_id, None)
            task = asyncio.create_task(self._pass(self._links[campaign_id], merged, asked))
            self._running[campaign_id] = _Running(task, merged, asked)
        return self._running[campaign_id]

    async def _pass(
        self, link: LiveSheet, merged: asyncio.Event, asked: SheetRequest | None
    ) -> None:
        campaign_id, outcome = link.campaign_id, PassResult(Fault.AWAY)
        try:
            outcome = await link.sync(merged)
        except Unlinked:
            if self._links[campaign_id] is link:
                del self._links[campaign_id]
                self._schedule.remove(campaign_id)
        except Exception:
            log.exception("The sheet of campaign %d failed, and will be tried again", campaign_id)
        finally:
            merged.set()
            del self._running[campaign_id]
        if self._links.get(campaign_id) is not link:
            return
        now, failed = self._clock(), bool(outcome.fault)
        if outcome.edited:
            self._schedule.activate(campaign_id, now)
        self._schedule.end(campaign_id, now, failed, outcome.unfinished, outcome.reads)
        if outcome.fault is Fault.QUOTA:
            self._schedule.pause(campaign_id)
        if asked and self._gateway:
            with self._retried(asked):
                answers.answer(self._door, asked, _verdict(outcome, self._gateway.email))

    async def _survey(self, gateway: Gateway, request: SheetRequest) -> None:
        door, campaign_id, spreadsheet = self._door, request.campaign_id, request.spreadsheet
        try:
            with self._retried(request):
                if request.kind == "import":
                    if linked := sheets.spreadsheet_of(door.db, campaign_id):
                        await linker.seek(door, gateway, request, linked)
                elif await linker.link(door, gateway, request, self.is_member):
                    link = LiveSheet(door, gateway, campaign_id, spreadsheet, self._clock)
                    await self._follow(link)
        finally:
            del self._surveying[campaign_id]

    async def _follow(self, link: LiveSheet) -> None:
        """After any pass that is under way in its campaign, or over its spreadsheet."""
        while tasks := [
            running.task
            for key, running in self._running.items()
            if key == link.campaign_id or self._links[key].spreadsheet == link.spreadsheet
        ]:
            await asyncio.wait(tasks)
        self._links[link.campaign_id] = link
        self._schedule.add(link.campaign_id, self._clock())
        self._poll()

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
                answers.say(self._door, request, error.text)


async def _within(seconds: float, wait: Coroutine[Any, Any, Any]) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(wait, seconds)
        return True
    return False


def _verdict(outcome: PassResult, email: str) -> str:
    if not outcome.fault:
        return "✅ Таблица сверена с игрой."
    return troubles.sentence(troubles.explain(outcome.fault, outcome.writing, email))
