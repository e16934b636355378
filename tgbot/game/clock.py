"""The clock's way in. A scheduler only ticks; the campaign's own timers say what is due."""

from datetime import datetime

from rules.model.events import Died
from tgbot.actions import PassTime, PlayOverdue, Remind
from tgbot.campaign.journal import Origin
from tgbot.campaign.reports import TimePassed, Withheld
from tgbot.game.door import AUTOMATIC, Door

AUTHOR = "ночь"


def pass_time(door: Door, campaign_id: int, until: datetime | None = None) -> None:
    with door.change(campaign_id, Origin.CLOCK, AUTHOR) as change:
        passed = change.seen.told(change.do(PassTime(until)))
        change.reply.silent = not any(isinstance(fact, Died) for fact in passed)
        change.quiet = all(
            isinstance(fact, Withheld) or (isinstance(fact, TimePassed) and not fact.eventful)
            for fact in passed
        )


def run_due(door: Door, campaign_id: int) -> None:
    with door.db.transaction():
        pass_time(door, campaign_id)
        with door.change(campaign_id, Origin.AUTO, AUTOMATIC) as change:
            change.do(PlayOverdue())
        with door.change(campaign_id, Origin.CLOCK) as change:
            change.do(Remind())
