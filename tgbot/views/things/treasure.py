"""What is granted, shared, bought and spent."""

from rules.model.character import Character
from rules.model.effects import events as fx
from tgbot.messages.reply import Reply
from tgbot.views import words
from tgbot.views.words import things


def word(reply: Reply, event: fx.TreasureEvent) -> None:
    match event:
        case fx.Granted(who, items, place):
            reply.say(f"🎁 {who.name} получает: {things(items)} → {words.INTO[place]}")
        case fx.Shared(coins, shares, left):
            each = ", ".join(f"{who.name} +{share}{_purse(who)}" for who, share in shares)
            reply.say(f"💰 Делёж, {words.coins(coins)}: {each}")
            if left is not None:
                reply.say(f"💼 Это из общака, в нём остаётся {words.coins(left)}.")
        case fx.Bought(who, items, place, cost):
            paid = f"Цена — {cost}" if who.is_npc else f"Цена — {cost}, в кошельке {who.coins}"
            reply.say(f"🛒 {who.name} покупает: {things(items)} → {words.INTO[place]}. {paid}.")
        case fx.Spent(who, items, left):
            rest = "" if who.is_npc else f" Осталось: {left}." if left else " Больше нет."
            reply.say(f"🔥 {who.name} тратит: {things(items)}.{rest}")


def _purse(who: Character) -> str:
    return "" if who.is_npc else f" (всего {who.coins})"
