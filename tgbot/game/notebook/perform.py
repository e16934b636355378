"""Each action about the notebook to the module that carries it out."""

from collections.abc import Iterator

from tgbot import actions as ask
from tgbot.campaign.reports import Fact
from tgbot.game.notebook import clocks, draws, pages, writing
from tgbot.game.request import Request


def perform(request: Request, action: ask.NotebookAction) -> Iterator[Fact]:
    if isinstance(action, ask.PageAction):
        return pages.perform(request, action)
    if isinstance(action, ask.WritingAction):
        return writing.perform(request, action)
    if isinstance(action, ask.TableAction):
        return draws.perform(request, action)
    return clocks.perform(request, action)
