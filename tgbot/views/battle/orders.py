"""Orders in words, and the buttons that give them."""

from rules.forecast.orders import Order, Orderable
from rules.model import actions as do
from rules.model.character import Character
from rules.russian.text import bare_name
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import mention
from tgbot.views import refusals, words
from tgbot.views.words import player_of


def word(reply: Reply, report: rp.OrderReport, seen: Seen) -> None:
    match report:
        case rp.OrderGiven(who, order, left, doubt):
            reply.say(f"📌 {who.name}, приказ: {describe(order, seen)}. Выполню в свой ход.")
            if doubt:
                reply.say(f"⚠️ Сейчас так не вышло бы. {refusals.explain(doubt)}")
            if left:
                spare = words.plural(left, "действие", "действия", "действий")
                reply.say(f"В запасе ещё {spare}: добавьте кнопкой, иначе дождусь вас.")
            reply.offer([cancel(who)])
        case rp.OrderStands(who, Order() as order):
            what = f": {describe(order, seen)}" if order.deeds else " уже отдан"
            reply.say(f"📌 {who.name}, приказ{what}.")
            reply.offer([cancel(who)])
        case rp.OrderStands(who, _, cancelled):
            reply.say(f"📌 {who.name}: {'приказ отменён' if cancelled else 'приказа нет'}.")
        case rp.OrderBegun(who):
            reply.say(f"📌 {who.name} действует по приказу.")
        case rp.OrderFailed(who, refusal, begun):
            fate = "выполнен не до конца" if begun else "не выполнен, ничего не потрачено"
            owner = mention(player_of(who, seen))
            reply.say([f"📌 {who.name} (", owner, f"): приказ {fate}. {refusals.explain(refusal)}"])


def cancel(who: Character) -> Control:
    seen = (f"orders/{who.id}", f"orders/{who.id}/deeds")
    return Control("✖️ Отменить приказ", ask.CancelOrder(who.id), seen=seen)


def describe(order: Order, seen: Seen) -> str:
    return "; ".join(describe_action(move, seen) for move in order.deeds)


def describe_action(move: Orderable, seen: Seen) -> str:
    match move:
        case do.Attack(_, target, weapon, advantage, aimed, then):
            kind = "прицельный удар" if aimed else "атака с преимуществом" if advantage else "атака"
            means = "" if weapon is None else f" ({bare_name(weapon) or 'кулаком'})"
            return f"{kind}{means} → {_name(target, seen)}{_then(then, seen)}"
        case do.Cast(_, power, target, then, more):
            at = f" → {', '.join(_name(each, seen) for each in (target, *more))}" if target else ""
            return f"«{power}»{at}{_then(then, seen)}"
        case do.Drink(_, item, then):
            return f"выпить «{bare_name(item)}»{_then(then, seen)}"
        case do.Fetch(_, item, then):
            return f"достать «{bare_name(item)}»{_then(then, seen)}"
        case do.Move(_, other, away, metres):
            far = "" if metres is None else f" на {metres} м"
            whom = f" ({_name(other, seen)})" if other else ""
            return f"{'отойти' if away else 'подойти'}{far}{whom}"
        case do.Step(_, slot):
            return f"шаг на слот {slot}"
        case do.Defend():
            return "глухая оборона"
        case do.Flee():
            return "бежать"
        case do.EndTurn():
            return "конец хода"


def _then(move: do.Move | None, seen: Seen) -> str:
    return f", затем {describe_action(move, seen)}" if move else ""


def _name(character_id: str, seen: Seen) -> str:
    return who.name if (who := seen.game.find(character_id)) else "кого уже нет"
