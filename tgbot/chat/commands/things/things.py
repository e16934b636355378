"""Inventory, coins and loot."""

import re

from rules.model import actions as do
from rules.model.campaign import Pile
from rules.model.character import Place
from rules.model.items import count_of, without
from rules.things import piles
from rules.things.inventory import SPARE_FIRST
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.commands.things import giving
from tgbot.chat.reading import amounts, lookup, phrases, things
from tgbot.chat.reading.things import Stock
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.things import questions


@command(manual.INV, acts=True)
def on_inv(call: Call) -> None:
    if phrases.is_word(things.PURSE, call.text):
        call.do(menus.Purse())
    else:
        call.do(ask.ShowCharacter(lookup.one(call).id, "things"))


@command(manual.PUT, acts=True, takes=Takes.LIST)
def on_put(call: Call) -> None:
    if not call.text:
        call.do(menus.Things(call.actor.id, "put"))
        return
    if things.peel(call.text, rf"в\s+(?:{things.PURSE})")[1]:
        call.stand_in = call.actor
        giving.on_give(call)
        return
    owner = call.actor
    text, source, usual = _way(call, Stock.of(call, owner))
    stock = Stock.of(call, owner, source)._replace(coins=0)
    if usual and not source and things.EVERYTHING.fullmatch(text):  # all that is not there yet
        stock = stock._replace(items=without(stock.items, owner.items(usual)) or stock.items)
    entries = things.among(call, text, stock)
    for _, item, count, place in entries:
        if not item:
            raise Mistake(questions.COINS_HAVE_NO_PLACE)
        if to := place or usual:
            call.do(do.Put(owner.id, item, count, to, source))
        elif entries[1:]:
            call.usage(questions.WHERE_TO)
        else:
            held = (each for each in SPARE_FIRST if count_of(owner.items(each), item))
            call.do(menus.Thing(owner.id, item, source or next(held)))


def _way(call: Call, stock: Stock) -> tuple[str, Place | None, Place | None]:
    """«нож из рюкзака в руку», «убрать меч» or «/надеть кожаный пояс»: what, whence and whither."""
    text, verb = call.text, None
    if re.match(r"(?i)(?:\w+\s+)?надеть\s", call.line):
        text, verb = re.sub(r"(?i)^надеть\s+", "", text), Place.WORN
    elif found := re.match(r"(?i)(?:снять|убрать)\s+", text):
        text, verb = text[found.end() :], Place.BACKPACK
    if things.lookalikes(text, stock.items):
        return text, None, verb
    text, place = things.destination(text, bare=True)
    return *things.source(text), place or verb


@command(manual.DROP, acts=True, takes=Takes.LIST)
def on_drop(call: Call) -> None:
    by = call.actor.id
    if not call.text:
        call.do(menus.Things(by, "drop"))
        return
    text, pooled = things.peel(call.text, rf"в\s+(?:{things.PURSE})")
    text, source = things.source(things.peel(text, r"на\s+(?:землю|пол)")[0])
    pile = Pile.PURSE if pooled else Pile.GROUND
    for _, item, count, at in things.own(call, call.actor, text, source):
        call.do(
            do.Drop(by, item, count, source or at, pile) if item else do.DropCoins(by, count, pile)
        )


@command(manual.SPEND, acts=True, takes=Takes.LIST)
def on_spend(call: Call) -> None:
    by = call.actor.id
    if not call.text:
        call.do(menus.Things(by, "spend"))
        return
    text, source = things.source(call.text)
    for _, item, count, at in things.own(call, call.actor, text, source):
        call.do(do.Spend(by, item, count, source or at) if item else do.ChangeCoins(by, -count))


@command(manual.COINS, acts=True)
def on_coins(call: Call) -> None:
    if things.peel(call.text, things.PURSE)[1]:
        _coins_and_purse(call)
    elif (amount := amounts.read(call, call.text, amounts.COINS)).given:
        amounts.apply(call, amount, do.ChangeCoins)
    else:
        call.do(*(ask.ShowCharacter(who.id, "coins") for who in call.whom(amount.who)))


def _coins_and_purse(call: Call) -> None:
    """«-5 в общак» or «+5 из общака». Whatever is less plain would lose or make coins."""
    number = rf"(\d{{1,9}})\s*(?:{phrases.COINS})?"
    if phrases.is_word(rf"(?:в\s+)?(?:{things.PURSE})", call.text):
        call.do(menus.Purse())
    elif put := re.fullmatch(rf"(?i)[-–—−]?\s*{number}\s+в\s+(?:{things.PURSE})", call.text):
        call.do(do.DropCoins(call.actor.id, int(put[1]), Pile.PURSE))
    elif got := re.fullmatch(rf"(?i)\+?\s*{number}\s+из\s+(?:{things.PURSE})", call.text):
        call.do(do.PickUp(call.actor.id, Pile.PURSE, coins=int(got[1])))
    else:
        raise Mistake(questions.PURSE_IS_NO_NAME)


@command(manual.LOOT, acts=True)
def on_loot(call: Call) -> None:
    if phrases.is_word("очистить|убрать", call.text):
        call.do(do.ClearGround())
    elif phrases.is_word(phrases.EVERYONE, call.text):
        call.do(do.Loot(call.actor.id))
    elif call.text:
        bodies = [body.id for body in piles.lootable(call.game, call.ruleset)]
        call.do(do.Loot(call.actor.id, (lookup.character(call, call.text, bodies).id,)))
    else:
        call.do(ask.Show("ground"))
