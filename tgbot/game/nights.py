"""What the clock brings a campaign: nights, the end of a safe day, and reminders.

The stored calendar decides what is due, in the same transaction as the healing, so a restart or a
second tick can neither lose nor double a night.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from rules.model.actions import FullRest, Night, Shelter
from rules.model.events import Event, Slept
from tgbot import actions as ask
from tgbot.campaign import calendar, timers
from tgbot.campaign import reports as rp
from tgbot.campaign.reports import Fact
from tgbot.campaign.timers import Alarm, Timer
from tgbot.game.battle import turns
from tgbot.game.notebook import clocks
from tgbot.game.request import Request


def tick(request: Request, action: ask.ClockAction) -> Iterator[Fact]:
    match action:
        case ask.PassTime(until):
            day = request.record.day
            yield from _rest(request, min(until or request.now, request.now))
            yield from clocks.since(request, day, each_step=False)
        case ask.Remind():
            yield from _remind(request)


def by_hand(request: Request, rest: Night | FullRest) -> Iterator[Fact]:
    """Ruling: a rest of some characters only is no night of the game."""
    events, is_full = request.play(rest), isinstance(rest, FullRest)
    slept = [event for event in events if isinstance(event, Slept)]
    count = rest.count if isinstance(rest, Night) else int(rest.night)
    day = request.record.day
    if not rest.only:
        request.update(rests=request.record.rests + count)
    yield _summed_up(count, False, slept) if count > 1 else rp.Rested(is_full, tuple(slept))
    yield from (event for event in events if not isinstance(event, Slept))
    yield from clocks.since(request, day, each_step=True)


def _due(request: Request, by: datetime, *alarms: Alarm) -> Timer | None:
    pending = timers.pending(request.record, request.ruleset)
    return next((t for t in pending if t.alarm in alarms and t.at <= by), None)


def _rest(request: Request, until: datetime) -> Iterator[Fact]:
    """Everything that is due, in its order in time."""
    nights, slept = 0, list[Slept]()
    while timer := _due(request, until, Alarm.NIGHT, Alarm.SAFE_DAY):
        sheltered = timer.alarm is Alarm.SAFE_DAY
        if sheltered and nights:
            yield _summed_up(nights, False, slept)
            nights, slept = 0, []
        events = _end_safe_day(request) if sheltered else _sleep(request, timer.at)
        nights += not sheltered
        slept += (event for event in events if isinstance(event, Slept))
        others = [event for event in events if not isinstance(event, Slept)]
        # Nights in a row are told as one, up to the first in which the group saw anything else.
        if sheltered or not all(isinstance(f, rp.Withheld) for f in request.seen.told(others)):
            yield _summed_up(nights, sheltered, slept)
            nights, slept = 0, []
        yield from others
    if nights:
        yield _summed_up(nights, False, slept)


def _summed_up(nights: int, sheltered: bool, slept: list[Slept]) -> rp.TimePassed:
    gains, rations = Counter[str](), Counter[str]()
    rested = {event.who.id: event.who for event in slept}
    for event in slept:
        gains[event.who.id] += event.gained
        rations[event.who.id] += event.ate
    healed, fed = (tuple((rested[k], n) for k, n in c.items() if n) for c in (gains, rations))
    return rp.TimePassed(nights, sheltered, healed, fed)


def _end_safe_day(request: Request) -> tuple[Event, ...]:
    named = request.game.safe_for
    alive = tuple(c.id for c in request.game.characters if c.id in named and c.alive)
    rested = request.play(FullRest(alive)) if alive or not named else ()
    return rested + request.play(Shelter(None))


def _sleep(request: Request, night: datetime) -> tuple[Event, ...]:
    settings = request.record.settings
    events = request.play(Night(settings.rations))
    _set_dates(request, last_night=night, last_date=night.astimezone(settings.tz).date())
    _set_dates(request, next_night=calendar.night_after(night, request.record))
    _set_dates(request, nights=request.record.calendar.nights + 1)
    return events


def _remind(request: Request) -> Iterator[Fact]:
    if not _due(request, request.now, Alarm.REMINDER):
        return
    record, now = request.record, request.now
    if timers.after_quiet_hours(now, record) > now:
        # It fell due while the bot was down, and now it is night there.
        _set_dates(request, waiting_since=now - timedelta(hours=record.settings.remind_hours))
        return
    _set_dates(request, waiting_since=None)
    yield rp.Reminded()
    yield turns.turn(request.game, request.ruleset, whole=False)


def _set_dates(request: Request, **dates: object) -> None:
    request.update(calendar=request.record.calendar.evolve(**dates))
