"""The clock's way in. A scheduler only ticks; the campaign's own timers say what is due."""

from tgbot.campaign.journal import Kind
from tgbot.campaign.reports import TimePassed
from tgbot.game.actions import PassTime, Remind
from tgbot.game.door import AUTOMATIC, Door
from tgbot.game.slow.actions import PlayOverdue

AUTHOR = "ночь"


def run_due(door: Door, campaign_id: int) -> None:
    with door.db.transaction():
        with door.change(campaign_id, Kind.CLOCK, AUTHOR) as change:
            passed = change.do(PassTime())
            change.reply.silent = True
            change.quiet = all(isinstance(f, TimePassed) and not f.eventful for f in passed)
        if door.listening:
            with door.change(campaign_id, Kind.AUTO, AUTOMATIC) as change:
                change.do(PlayOverdue())
        with door.change(campaign_id, Kind.CLOCK) as change:
            change.do(Remind())
