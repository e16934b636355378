"""Giving an order, and running it when its owner's turn comes."""

from collections.abc import Iterator

from rules.battle import system
from rules.forecast import orders
from rules.forecast.orders import Order
from rules.model.refusal import Refusal
from tgbot import actions as ask
from tgbot.campaign import calendar
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact
from tgbot.game.battle import menu
from tgbot.game.request import Request


def of(record: Record, fighter_id: str) -> Order | None:
    return next((order for order in record.orders if order.id == fighter_id), None)


def perform(request: Request, action: ask.OrderAction) -> Iterator[Fact]:
    who, standing = request.character(action.by), of(request.record, action.by)
    match action:
        case ask.GiveOrder(by, ordered, more):
            earlier = standing.deeds if standing and more else ()
            yield from _give(request, Order(id=by, deeds=(*earlier, *ordered)))
        case ask.CancelOrder(by):
            _drop(request, by)
            yield rp.OrderStands(who, None, cancelled=bool(standing))
        case ask.ShowOrders(by, more, recall):
            offer = _offer(request, by, more)
            recall = recall or request.seat.private
            yield rp.OrderStands(who, standing if recall else standing and Order(id=by, deeds=()))
            yield offer


def _give(request: Request, order: Order) -> Iterator[Fact]:
    """One that is illegal now is taken with a warning: much can change before its turn."""
    game, ruleset, who = request.game, request.ruleset, request.character(order.id)
    if (left := orders.actions_left(game, order, ruleset)) < 0:
        raise Denied(Denial.ORDER_TOO_LONG)
    doubt = None
    try:
        orders.check(orders.rehearsal(game, order.id, ruleset), order.id, order.deeds, ruleset)
    except Refusal as refusal:
        if orders.is_hopeless(refusal) or _runs_now(request.record, order.id):
            raise
        doubt = refusal
    _drop(request, order.id)
    request.update(orders=(*request.record.orders, order))
    if _runs_now(request.record, order.id):
        yield from run(request, order)
        return
    yield rp.OrderGiven(who, order, left, doubt)
    if left:
        yield _offer(request, order.id, more=True)


def _runs_now(record: Record, fighter_id: str) -> bool:
    return fighter_id in system.awaited(record.game) and not record.game.question


def _offer(request: Request, fighter_id: str, more: bool) -> rp.MovesListed:
    asked = ask.ShowMoves(fighter_id, when=rp.When.MORE if more else rp.When.ORDER)
    return menu.part(request.record, asked, request.ruleset)


def _drop(request: Request, fighter_id: str) -> None:
    if of(request.record, fighter_id):
        request.update(orders=tuple(o for o in request.record.orders if o.id != fighter_id))


def run(request: Request, order: Order) -> Iterator[Fact]:
    """It is used up whatever comes of it. What is left of the turn stays its owner's."""
    _drop(request, order.id)
    turn, begun = calendar.turn_of(request.game), False
    try:
        orders.check(request.game, order.id, order.deeds, request.ruleset)
        yield rp.OrderBegun(request.character(order.id))
        for move in order.deeds:
            if calendar.turn_of(request.game) != turn or not _runs_now(request.record, order.id):
                return
            orders.require_targets(request.game, move)
            yield from request.play(move)
            begun = True
    except Refusal as refusal:
        yield rp.OrderFailed(request.character(order.id), refusal, begun)
