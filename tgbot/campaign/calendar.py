"""A campaign's nights, by its own time zone, and how long its battle has waited."""

from datetime import UTC, datetime, timedelta

from rules.model.battle import Battlefield, Skirmish
from rules.model.campaign import Campaign
from tgbot.campaign.record import Record

UNATTENDED_ROUNDS = 3  # whole rounds of automatic play with no person acting


def night_after(moment: datetime, record: Record) -> datetime | None:
    """The first night later than this moment, on a local date that has had none."""
    settings, calendar = record.settings, record.calendar
    if settings.paused or not settings.nights:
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


def debtors(game: Campaign) -> dict[int, str]:
    """Who owes each roll, by its number."""
    return {owed.number: who.id for who in game.characters if who.alive for owed in who.owed}


def is_deserted(record: Record) -> bool:
    """Automatic play has gone on for too long with nobody there."""
    battle = record.game.battle
    return battle is not None and battle.round > record.calendar.attended + UNATTENDED_ROUNDS


def bears_on_battle(before: Record, after: Record) -> bool:
    def plans(record: Record) -> tuple[object, ...]:
        return record.game.battle, record.orders, record.away, _pace(record), record.settings.auto

    return after.game.battle is not None and plans(before) != plans(after)


def _pace(record: Record) -> tuple[object, ...]:
    return record.settings.deadline_hours, record.settings.paused


def follow(before: Record, after: Record, now: datetime, told: datetime, by_person: bool) -> Record:
    """Keep the calendar in step with a change, whether a command made it or an undo.

    A change that waited out downtime is dated `now`, but a turn runs from when it is `told` of.
    """
    calendar, battle = after.calendar, after.game.battle
    overdue = calendar.next_night and calendar.next_night <= now
    if before.settings is not after.settings and before.settings != after.settings and not overdue:
        calendar = calendar.evolve(next_night=night_after(now, after))
    if before.game.battle != battle:
        calendar = calendar.evolve(waiting_since=told if battle else None)
    if isinstance(battle, Battlefield) and not calendar.field_used:
        calendar = calendar.evolve(field_used=True)
    if before.game.battle or battle:
        was, waits = ((turn_of(r.game), r.game.question, _pace(r)) for r in (before, after))
        if was != waits:
            calendar = calendar.evolve(turn_since=told if battle else None)
    if after.settings.deadline_hours or calendar.owed_since:
        known = dict(calendar.owed_since) if _pace(before) == _pace(after) else {}
        since = tuple((number, known.get(number, now)) for number in debtors(after.game))
        if since != calendar.owed_since:
            calendar = calendar.evolve(owed_since=since)
    attends = by_person and bears_on_battle(before, after)
    if attends and battle and battle.round != calendar.attended:
        calendar = calendar.evolve(attended=battle.round)
    return after if calendar is after.calendar else after.evolve(calendar=calendar)
