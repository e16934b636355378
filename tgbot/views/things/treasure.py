"""What is granted, shared, bought and spent."""

from rules.model import events as ev
from rules.model.character import Character
from tgbot.messages.reply import Reply
from tgbot.views import words
from tgbot.views.words import things


def word(reply: Reply, event: ev.TreasureEvent) -> None:
    match event:
        case ev.Granted(who, items, place):
            reply.say(f"🎁 {who.name} получает: {things(items)} → {words.INTO[place]}")
        case ev.Shared(coins, shares, left):
            each = ", ".join(f"{who.name} +{share}{_purse(who)}" for who, share in shares)
            reply.say(f"💰 Делёж, {words.coins(coins)}: {each}")
            if left is not None:
                reply.say(f"💼 Это из общака, в нём остаётся {words.coins(left)}.")
        case ev.Bought(who, items, place, cost):
            paid = f"Цена — {cost}" if who.is_npc else f"Цена — {cost}, в кошельке {who.coins}"
            reply.say(f"🛒 {who.name} покупает: {things(items)} → {words.INTO[place]}. {paid}.")
        case ev.Spent(who, items, left):
            rest = "" if who.is_npc else f" Осталось: {left}." if left else " Больше нет."
            reply.say(f"🔥 {who.name} тратит: {things(items)}.{rest}")


def _purse(who: Character) -> str:
    return "" if who.is_npc else f" (всего {who.coins})"
