"""The clock's way in. A scheduler only ticks; the campaign's own timers say what is due."""

from datetime import datetime

from tgbot.actions import PassTime, PlayOverdue, Remind
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import TimePassed
from tgbot.game.door import AUTOMATIC, Door

AUTHOR = "ночь"


def pass_time(door: Door, campaign_id: int, until: datetime | None = None) -> None:
    with door.change(campaign_id, Origin.CLOCK, AUTHOR) as change:
        passed = change.do(PassTime(until))
        change.reply.silent = True
        change.quiet = all(isinstance(f, TimePassed) and not f.eventful for f in passed)


def run_due(door: Door, campaign_id: int) -> None:
    with door.db.transaction():
        pass_time(door, campaign_id)
        with door.change(campaign_id, Origin.AUTO, AUTOMATIC) as change:
            change.do(PlayOverdue())
        with door.change(campaign_id, Origin.CLOCK) as change:
            change.do(Remind())
