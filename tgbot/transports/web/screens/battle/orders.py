"""The standing order."""

from rules.battle import system
from rules.forecast.orders import actions_left
from rules.model.character import Character
from tgbot import actions as ask
from tgbot.campaign.reports import When
from tgbot.game.battle import orders
from tgbot.transports.web.parts import Block, strip
from tgbot.transports.web.viewer import Viewer
from tgbot.views.battle.orders import describe


def when(viewer: Viewer, me: Character) -> When:
    if not viewer.game.fighter(me.id) or me.id in system.awaited(viewer.game):
        return When.NOW
    order = orders.of(viewer.seen, me.id)
    return (
        When.MORE if order and actions_left(viewer.game, order, viewer.ruleset) > 0 else When.ORDER
    )


def standing(viewer: Viewer, me: Character) -> list[Block]:
    if not (order := orders.of(viewer.seen, me.id)):
        return []
    cancel, seen = ask.CancelOrder(me.id), (f"orders/{me.id}",)
    said = describe(order, viewer.seen)
    buttons = viewer.offer("Отменить приказ", cancel, tone="bad", seen=seen)
    return strip("Приказ", buttons, f"{said[0].upper()}{said[1:]}")
