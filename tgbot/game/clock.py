"""What the clock brings a campaign: nights, the end of a safe day, and reminders.

The scheduler only ticks. The stored calendar decides what is due, in the same transaction as the
healing, so a restart or a second tick can neither lose nor double a night.
"""

from collections import Counter
from datetime import datetime, timedelta

from rules.adventure import healing
from rules.model.events import Slept
from tgbot.campaign import calendar
from tgbot.game.door import Change, Door
from tgbot.messages.reply import Reply
from tgbot.store.journal import Kind
from tgbot.views.characters import health
from tgbot.views.follow_up import prompt_turn
from tgbot.views.words import plural


def run_due(door: Door, campaign_id: int) -> None:
    now = door.clock()
    with door.db.transaction():
        with door.change(campaign_id, Kind.CLOCK, "ночь") as change:
            note = _rest(change, now)
        if note:
            door.send(change.chat_id, Reply([note], silent=True), change.thread_id)
        with door.change(campaign_id, Kind.CLOCK) as change:
            _remind(change, now)


def _rest(change: Change, now: datetime) -> str | None:
    """Everything that is due, in its order in time. The note is for the chat, if anyone healed."""
    nights, sheltered = 0, False
    while True:
        night = change.record.calendar.next_night
        safe = calendar.safe_day_end(change.record, change.ruleset)
        if night and night <= min(now, safe or now):
            _sleep(change, night)
            nights += 1
        elif safe and safe <= now:
            change.apply(healing.full_rest(change.game), worded=False)
            sheltered = True
        else:
            break
    gains = Counter[str]()
    for event in change.events:
        if isinstance(event, Slept) and event.gained:
            gains[event.who.id] += event.gained
    title = "🌙 Ночной отдых" + (f", {plural(nights, 'ночь', 'ночи', 'ночей')}" * (nights > 1))
    title = "🏕 Сутки в безопасном месте" if sheltered else title
    healed = [(change.game.character(each), gain) for each, gain in gains.items()]
    listed = ", ".join(f"{c.name} +{gain} ({health(c, change.record)})" for c, gain in healed)
    change.reply.say(f"{title}: {listed or 'без лечения'}.")
    change.events.clear()  # a night that changes nothing is not worth a journal entry
    change.quiet = True
    return change.reply.text if listed else None


def _sleep(change: Change, night: datetime) -> None:
    settings = change.record.settings
    change.apply(healing.night(change.game, change.ruleset, settings.rations), worded=False)
    dates = change.record.calendar
    dates = dates.evolve(last_night=night, last_date=night.astimezone(settings.tz).date())
    following = calendar.night_after(night, change.record.evolve(calendar=dates))
    change.record = change.record.evolve(calendar=dates.evolve(next_night=following))


def _remind(change: Change, now: datetime) -> None:
    record = change.record
    if not (due := calendar.reminder_time(record)) or due > now:
        return
    if calendar.after_quiet_hours(now, record) > now:
        # It fell due while the bot was down, and now it is night there.
        waited = timedelta(hours=record.settings.remind_hours)
        change.record = record.evolve(calendar=record.calendar.evolve(waiting_since=now - waited))
        return
    change.record = record.evolve(calendar=record.calendar.evolve(waiting_since=None))
    change.reply.say("⏰ Бой ждёт вашего хода.")
    prompt_turn(change.reply, change.record, change.ruleset, whole=False)
