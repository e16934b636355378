"""When a campaign next needs the clock: a night, the end of a safe day, a reminder."""

from datetime import UTC, datetime, time, timedelta

from rules.model.ruleset import Ruleset
from tgbot.campaign.record import Record

# Reminders wait out these local hours.
QUIET_FROM, QUIET_UNTIL = time(22), time(9)


def night_after(moment: datetime, record: Record) -> datetime | None:
    """The first night later than this moment, on a local date that has had none."""
    settings, calendar = record.settings, record.calendar
    if settings.paused:
        return None
    day = moment.astimezone(settings.tz).date()
    if calendar.last_night and calendar.last_date:
        # After a change of zone the last night has two dates, and both are taken.
        taken = max(calendar.last_date, calendar.last_night.astimezone(settings.tz).date())
        day = max(day, taken + timedelta(days=1))
    while (
        night := datetime.combine(day, settings.night_at, settings.tz).astimezone(UTC)
    ) <= moment:
        day += timedelta(days=1)
    return night


def safe_day_end(record: Record, ruleset: Ruleset) -> datetime | None:
    since = record.game.safe_since
    return since and since + timedelta(hours=ruleset.healing.safe_hours)


def after_quiet_hours(moment: datetime, record: Record) -> datetime:
    local = moment.astimezone(record.settings.tz)
    if QUIET_UNTIL <= local.time() < QUIET_FROM:
        return moment
    day = local.date() + timedelta(days=local.time() >= QUIET_FROM)
    return datetime.combine(day, QUIET_UNTIL, record.settings.tz).astimezone(UTC)


def reminder_time(record: Record) -> datetime | None:
    since, settings = record.calendar.waiting_since, record.settings
    if not since or not settings.remind_hours or settings.paused:
        return None
    return after_quiet_hours(since + timedelta(hours=settings.remind_hours), record)


def next_due(record: Record, ruleset: Ruleset) -> datetime | None:
    times = (record.calendar.next_night, safe_day_end(record, ruleset), reminder_time(record))
    return min(filter(None, times), default=None)


def follow(before: Record, after: Record, now: datetime) -> Record:
    """Keep the calendar in step with a change, whether a command made it or an undo."""
    calendar = after.calendar
    overdue = calendar.next_night and calendar.next_night <= now
    if before.settings != after.settings and not overdue:
        calendar = calendar.evolve(next_night=night_after(now, after))
    if before.game.battle != after.game.battle:
        calendar = calendar.evolve(waiting_since=now if after.game.battle else None)
    return after if calendar is after.calendar else after.evolve(calendar=calendar)
