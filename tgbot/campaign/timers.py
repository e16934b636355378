"""What a campaign waits for from the clock. Each timer follows from stored values alone."""

from datetime import UTC, datetime, time, timedelta
from enum import IntEnum, auto
from typing import NamedTuple

from rules.model.ruleset import Ruleset
from tgbot.campaign import calendar
from tgbot.campaign.record import Record

# Reminders wait out these local hours.
QUIET_FROM, QUIET_UNTIL = time(22), time(9)


class Alarm(IntEnum):
    """Of two at one moment, the one listed first goes first."""

    NIGHT = auto()
    SAFE_DAY = auto()
    DEADLINE = auto()
    OWED_ROLL = auto()
    REMINDER = auto()


class Timer(NamedTuple):
    at: datetime
    alarm: Alarm


def pending(record: Record, ruleset: Ruleset) -> list[Timer]:
    """The earliest first."""
    times = {
        Alarm.NIGHT: record.calendar.next_night,
        Alarm.SAFE_DAY: safe_day_end(record, ruleset),
        Alarm.DEADLINE: deadline(record),
        Alarm.OWED_ROLL: min(roll_deadlines(record).values(), default=None),
        Alarm.REMINDER: _reminder_time(record),
    }
    return sorted(Timer(at, alarm) for alarm, at in times.items() if at)


def next_due(record: Record, ruleset: Ruleset) -> datetime | None:
    return next((timer.at for timer in pending(record, ruleset)), None)


def safe_day_end(record: Record, ruleset: Ruleset) -> datetime | None:
    since = record.game.safe_since
    return since and since + timedelta(hours=ruleset.healing.safe_hours)


def deadline(record: Record) -> datetime | None:
    since, settings = record.calendar.turn_since, record.settings
    if not since or not settings.deadline_hours or settings.paused or calendar.is_deserted(record):
        return None
    return since + timedelta(hours=settings.deadline_hours)


def roll_deadlines(record: Record) -> dict[int, datetime]:
    """By the number of each owed roll."""
    hours = 0 if record.settings.paused else record.settings.deadline_hours
    return {n: since + timedelta(hours=hours) for n, since in record.calendar.owed_since if hours}


def after_quiet_hours(moment: datetime, record: Record) -> datetime:
    local = moment.astimezone(record.settings.tz)
    if QUIET_UNTIL <= local.time() < QUIET_FROM:
        return moment
    day = local.date() + timedelta(days=local.time() >= QUIET_FROM)
    return datetime.combine(day, QUIET_UNTIL, record.settings.tz).astimezone(UTC)


def _reminder_time(record: Record) -> datetime | None:
    since, settings = record.calendar.waiting_since, record.settings
    if not since or not settings.remind_hours or settings.paused:
        return None
    return after_quiet_hours(since + timedelta(hours=settings.remind_hours), record)
