"""A campaign's nights, by its own time zone."""

from datetime import UTC, datetime, timedelta

from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from tgbot.campaign.record import Record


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


def turn_of(game: Campaign) -> str:
    """Tells one turn from the next: a side's in a skirmish, a fighter's on the field."""
    if isinstance(battle := game.battle, Skirmish):
        return f"{battle.round}/{battle.side}/{battle.second_half:d}"
    return f"{battle.round}/{battle.current.id}" if battle else ""


def follow(before: Record, after: Record, now: datetime) -> Record:
    """Keep the calendar in step with a change, whether a command made it or an undo."""
    calendar = after.calendar
    overdue = calendar.next_night and calendar.next_night <= now
    if before.settings != after.settings and not overdue:
        calendar = calendar.evolve(next_night=night_after(now, after))
    if before.game.battle != after.game.battle:
        calendar = calendar.evolve(waiting_since=now if after.game.battle else None)
    return after if calendar is after.calendar else after.evolve(calendar=calendar)
