"""Making and moving clocks, by hand and by nights."""

from collections.abc import Iterator

from rules.model import limits
from rules.model.refusal import Refusal, Why
from rules.russian.text import fold, tidy
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook.clocks import MOST_CLOCKS, MOST_STEPS, Clock
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game.notebook import pages
from tgbot.game.request import Request


def perform(request: Request, action: ask.GmClockAction) -> Iterator[Fact]:
    day = request.record.day
    match action:
        case ask.ListClocks():
            yield rp.ClocksListed(pages.audience(request) is Audience.GM)
        case ask.SetClock():
            yield from _set(request, action)
        case ask.MoveClock(which, steps):
            clock = _named(request, which)
            filled = min(max(clock.filled(day) + steps, 0), clock.steps)
            yield from _put(request, clock.evolve(moved=filled, since=clock.since and day), clock)
        case ask.RevealClock(which):
            clock = _named(request, which)
            yield from _put(request, clock.evolve(secret=False), clock)
        case ask.RemoveClock(which):
            clock = _named(request, which)
            request.update(clocks=tuple(c for c in request.record.clocks if c is not clock))
            yield rp.ClockRemoved(clock)


def since(request: Request, day: int, each_step: bool) -> Iterator[Fact]:
    """What the nights since that day have done to the clocks."""
    for clock in request.record.clocks:
        if (filled := clock.filled(request.record.day)) == clock.filled(day):
            continue
        if filled == clock.steps or (each_step and not clock.secret):
            yield rp.ClockMoved(clock, filled, by_night=True)
        if filled == clock.steps:
            yield from _filled(request, clock)


def _named(request: Request, clock_id: str) -> Clock:
    if not (clock := next((c for c in request.record.clocks if c.id == clock_id), None)):
        raise Denied(Denial.NO_SUCH_CLOCK)
    return clock


def _set(request: Request, action: ask.SetClock) -> Iterator[Fact]:
    name, day, clocks = tidy(action.name), request.record.day, request.record.clocks
    if len(name) > limits.NAME_LENGTH or not any(map(str.isalpha, name)):
        raise Refusal(Why.BAD_NAME, limit=limits.NAME_LENGTH)
    if not 1 <= action.steps <= MOST_STEPS or not 0 <= (action.filled or 0) <= action.steps:
        raise Denied(Denial.BAD_CLOCK, limit=MOST_STEPS)
    clock_id = fold(name.replace("/", " "))  # it is a part of the journal's paths
    old = next((clock for clock in clocks if clock.id == clock_id), None)
    secret = old.secret if old else bool(action.secret)
    if not old and sum(clock.secret == secret for clock in clocks) >= MOST_CLOCKS:
        raise Denied(Denial.TOO_MANY_CLOCKS, limit=MOST_CLOCKS)
    kept = old.filled(day) if old and old.filled(day) < old.steps else 0  # a full one starts anew
    moved = min(kept if action.filled is None else action.filled, action.steps)
    start = day if action.nightly else None
    clock = Clock(
        id=clock_id, name=name, steps=action.steps, moved=moved, since=start, secret=secret
    )
    yield from _put(request, clock, old)


def _put(request: Request, clock: Clock, old: Clock | None) -> Iterator[Fact]:
    day, by_id = request.record.day, {each.id: each for each in request.record.clocks}
    request.update(clocks=tuple((by_id | {clock.id: clock}).values()))
    yield rp.ClockMoved(clock, clock.filled(day))
    if clock.filled(day) == clock.steps and not (old and old.filled(day) == old.steps):
        yield from _filled(request, clock)


def _filled(request: Request, clock: Clock) -> Iterator[Fact]:
    yield rp.ClockFilled(clock)
    if page := request.notebook.page(fold(clock.name)):
        yield pages.opened(request, page)
