"""Carrying out a permitted action of a game over days."""

from collections.abc import Iterable
from typing import assert_never

from tgbot.campaign.reports import Fact
from tgbot.game.request import Request
from tgbot.game.slow import actions as slow
from tgbot.game.slow import automatic, orders, private, story


def perform(request: Request, action: slow.SlowAction) -> Iterable[Fact]:
    if isinstance(action, slow.OrderAction):
        return orders.perform(request, action)
    if isinstance(action, slow.AutomaticAction):
        return automatic.perform(request, action)
    if isinstance(action, slow.StoryAction):
        return story.perform(request, action)
    if isinstance(action, slow.SeatAction):
        return private.games(request, action)
    if isinstance(action, slow.Whisper):
        return private.whisper(request, action)
    assert_never(action)
