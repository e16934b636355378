"""Each report about the notebook to the view that words it."""

from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.reply import Reply
from tgbot.views.notebook import clocks, draws, pages, writing


def word(reply: Reply, report: rp.NotebookReport, seen: Seen) -> None:
    if isinstance(report, rp.PageReport):
        pages.word(reply, report, seen)
    elif isinstance(report, rp.WritingReport):
        writing.word(reply, report)
    elif isinstance(report, rp.TableReport):
        draws.word(reply, report)
    else:
        clocks.word(reply, report, seen)
