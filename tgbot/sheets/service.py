"""Every linked campaign's sync, in one process and within one quota."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple

from sheets_sync.google.client import Fault, Google, GoogleError
from sheets_sync.google.links import address
from tgbot.game.door import Door
from tgbot.sheets import answers, linking, troubles
from tgbot.sheets.gateway import PROMPT_SECONDS, Gateway
from tgbot.sheets.live import LiveSheet, Outcome, Unlinked
from tgbot.sheets.pacing import Schedule
from tgbot.store import imports, sheets
from tgbot.store.sheets import Request

log = logging.getLogger(__name__)

POLLS_AT_ONCE = 4
NIGHT_WAIT_SECONDS = 15
LINK_RETRY_POLLS = 5


class _Running(NamedTuple):
    task: asyncio.Task[Outcome]
    merged: asyncio.Event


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
        self._answering: dict[int, asyncio.Task[None]] = {}
        self._retry_at: dict[int, float] = {}  # by request
        # A transport that can ask whether a person is still in a campaign's chat sets this.
        self.is_member: Callable[[int, int], Awaitable[bool]] | None = None
        if gateway := self._gateway:
            known, now = sheets.links(door.db), door.clock().timestamp()
            self._links = {c: LiveSheet(door, gateway, c, s, clock) for c, s, _ in known}
            self._schedule.load({c: now - used for c, _, used in known}, clock())
            door.on_change.append(self._changed)

    @property
    def busy(self) -> bool:
        return bool(self._running or self._answering)

    async def tick(self) -> None:
        """Start whatever is due, and return at once."""
        waiting = sheets.requests(self._door.db)
        self._retry_at = {r.id: self._retry_at[r.id] for r in waiting if r.id in self._retry_at}
        for request in waiting:
            due = self._retry_at.get(request.id, 0) <= self._clock()
            if due and request.campaign_id not in self._answering:
                self._answering[request.campaign_id] = asyncio.create_task(self._answer(request))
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
        tasks = [*self._answering.values(), *(running.task for running in self._running.values())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _changed(self, campaign_id: int) -> None:
        if campaign_id in self._links:
            self._schedule.hurry(campaign_id, self._clock())

    def _poll(self) -> None:
        while self._gateway and self._gateway.reads.free and len(self._running) < POLLS_AT_ONCE:
            if (campaign_id := self._schedule.next(self._clock())) is None:
                return
            self._start(campaign_id)

    def _start(self, campaign_id: int) -> _Running:
        if campaign_id not in self._running:
            self._schedule.begin(campaign_id, self._clock())
            merged = self._awaited.pop(campaign_id, None) or asyncio.Event()
            task = asyncio.create_task(self._pass(self._links[campaign_id], merged))
            self._running[campaign_id] = _Running(task, merged)
        return self._running[campaign_id]

    async def _pass(self, link: LiveSheet, merged: asyncio.Event) -> Outcome:
        campaign_id, outcome = link.campaign_id, Outcome(Fault.AWAY)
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
        if self._links.get(campaign_id) is link:
            if outcome.edited:
                self._schedule.activate(campaign_id, self._clock())
            self._schedule.end(campaign_id, self._clock(), bool(outcome.fault), outcome.unfinished)
            if outcome.fault is Fault.QUOTA:
                self._schedule.pause(campaign_id)
        return outcome

    async def _answer(self, request: Request) -> None:
        door, campaign_id = self._door, request.campaign_id
        try:
            linked = sheets.spreadsheet_of(door.db, campaign_id)
            if not (gateway := self._gateway):
                answers.answer(door, request, troubles.NO_KEY)
            elif request.kind in ("link", "adopt"):
                await self._link(gateway, request)
            elif not linked:
                how = troubles.how_to_link(gateway.email)
                answers.answer(door, request, f"Таблица не привязана. {how}\nБез Google: /export")
            elif request.kind == "import":
                await self._seek(gateway, request, linked)
            elif request.kind == "status":
                answers.answer(door, request, f"📊 Таблица этой игры: {address(linked)}")
            else:
                if running := self._running.get(campaign_id):
                    await running.task  # it may have read the sheet before the command
                outcome = await self._start(campaign_id).task
                answers.answer(door, request, _verdict(outcome, gateway.email))
        except Exception:
            log.exception("No answer to /sheet in campaign %d yet", campaign_id)
            self._retry_later(request)
        finally:
            del self._answering[campaign_id]

    async def _seek(self, gateway: Gateway, request: Request, spreadsheet: str) -> None:
        try:
            look = await linking.look_for_party(self._door, gateway, spreadsheet)
        except GoogleError as error:
            self._failed(gateway, request, error.fault, writing=False)
        else:
            answers.answer(self._door, request, look.offer or answers.no_party(look))

    async def _link(self, gateway: Gateway, request: Request) -> None:
        """The old link stays until the new spreadsheet has been both read and written."""
        door, campaign_id, spreadsheet = self._door, request.campaign_id, request.spreadsheet
        writing = False
        try:
            look = await linking.look_before_linking(door, gateway, request)
            if request not in sheets.requests(door.db):
                return  # called off meanwhile, so no tab may be renamed
            writing = True
            await gateway.write(spreadsheet, look.first_write)
        except GoogleError as error:
            self._failed(gateway, request, error.fault, writing)
            return
        with door.db.transaction():
            if sheets.linked_elsewhere(door.db, campaign_id, spreadsheet):
                answers.answer(door, request, answers.TAKEN)
                return
            said = look.offer or answers.linked(look, spreadsheet)
            if not answers.answer(door, request, said) or look.offer:
                return
            if request.kind == "link":
                imports.call_off_link(door.db, campaign_id)
            sheets.link(door.db, campaign_id, spreadsheet, door.clock())
            if look.ours:
                state = sheets.LinkState(places=look.ours)
                sheets.save_link_state(door.db, campaign_id, state, door.clock())
        while running := self._running.get(campaign_id):
            await running.task
        self._links[campaign_id] = LiveSheet(door, gateway, campaign_id, spreadsheet, self._clock)
        self._schedule.add(campaign_id, self._clock())
        self._poll()

    def _failed(self, gateway: Gateway, request: Request, fault: Fault, writing: bool) -> None:
        door, text = self._door, troubles.sentence(troubles.explain(fault, writing, gateway.email))
        if fault not in (Fault.AWAY, Fault.QUOTA):
            again = "" if "/sheet" in text else "\nПотом повторите /sheet со ссылкой."
            answers.answer(door, request, text + again)
            return
        if request.id not in self._retry_at and request in sheets.requests(door.db):
            answers.say(door, request, text)
        self._retry_later(request)

    def _retry_later(self, request: Request) -> None:
        self._retry_at[request.id] = self._clock() + LINK_RETRY_POLLS * self._interval


async def _within(seconds: float, wait: Coroutine[Any, Any, Any]) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(wait, seconds)
        return True
    return False


def _verdict(outcome: Outcome, email: str) -> str:
    if not outcome.fault:
        return "✅ Таблица сверена с игрой."
    return troubles.sentence(troubles.explain(outcome.fault, outcome.writing, email))
