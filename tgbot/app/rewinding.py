"""Timers that were set while the host's clock was far ahead, once that clock is put right."""

from datetime import datetime, timedelta

from tgbot.campaign import calendar
from tgbot.campaign.journal import Origin
from tgbot.campaign.record import Record
from tgbot.game.door import Door
from tgbot.store import campaigns

# No night is set further off than this, even after a change of zone. A smaller error is waited
# out, so that no date gets two nights.
HORIZON = timedelta(days=4)


class Rewinder:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._seen: datetime | None = None

    async def tick(self) -> None:
        door, now = self._door, self._door.clock()
        if self._seen is None or now < self._seen:
            for campaign_id in campaigns.due_after(door.db, now + HORIZON):
                with door.change(campaign_id, Origin.CLOCK) as change:
                    change.record, change.quiet = _rewound(change.record, now), True
        self._seen = now


def _rewound(record: Record, now: datetime) -> Record:
    dates, game = record.calendar, record.game
    if game.safe_since and game.safe_since > now:
        record = record.evolve(game=game.evolve(safe_since=now))
    for field in ("waiting_since", "turn_since"):
        if (since := getattr(dates, field)) and since > now:
            record = record.evolve(calendar=(dates := dates.evolve(**{field: now})))
    if dates.next_night and dates.next_night > now + HORIZON:
        record = record.evolve(calendar=(dates := dates.evolve(last_night=None, last_date=None)))
        record = record.evolve(calendar=dates.evolve(next_night=calendar.night_after(now, record)))
    return record
