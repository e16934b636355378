"""Facts of a game over days in words."""

from typing import assert_never

from tgbot.campaign import slow_reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Reply
from tgbot.views.slow import automatic, orders, private, story


def word(reply: Reply, report: rp.SlowReport, seen: Seen) -> None:
    if isinstance(report, rp.OrderReport):
        orders.word(reply, report, seen)
    elif isinstance(report, rp.AutomaticReport):
        automatic.word(reply, report, seen)
    elif isinstance(report, rp.StoryReport):
        story.word(reply, report, seen)
    elif isinstance(report, rp.PrivateReport):
        private.word(reply, report, seen)
    else:
        assert_never(report)
