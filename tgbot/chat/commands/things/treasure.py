"""Treasure without bookkeeping: /purse, /split, /shop, /buy and /sell."""

import re

from rules.model import actions as do
from rules.model import definitions
from rules.model.character import Place
from rules.russian.numerals import with_digits
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import amounts, effects, leftovers, lookup, phrases, things
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.things import questions

_PRICE = re.compile(r"(?i)\s(?P<how>за|по)\s+(?P<sum>(?!.*\sза\s)[^()]+)$")


@command(manual.PURSE)
def on_purse(call: Call) -> None:
    if call.text:
        raise Mistake(questions.PURSE_TAKES_NO_WORDS)
    call.do(menus.Purse())


@command(manual.SPLIT)
def on_split(call: Call) -> None:
    text, pooled = things.peel(call.text, rf"(?:весь\s+|вс[её]\s+|из\s+)*(?:{things.PURSE})")
    if text and not pooled:
        call.require_gm()
    text = re.sub(r"(?i)\b(?:между|поровну)\b|\bна(?=\s+(?:всех|парти))", "", text)
    amount = amounts.read(call, text, amounts.Ways(unit=phrases.COINS))
    if (
        not (amount.number or amount.dice or pooled)
        or amount.sign not in (None, 1)
        or (pooled and amount.dice)
    ):
        raise Mistake(questions.HOW_MUCH_TO_SPLIT)
    if re.match(r"(?i)и\s" if not amount.who else r"(?i)(?!за\s).", amount.reason):
        raise Mistake(questions.SPLIT_EVENLY)
    heroes = tuple(who.id for who in amount.who)
    if pooled:
        call.do(*leftovers.caption(call, amount.reason), do.SplitPurse(amount.number, heroes))
        return
    call.change.check(do.Split(1, heroes))  # a refused command rolls nothing
    call.do(*leftovers.caption(call, amount.reason))
    if (coins := amounts.total(call, amount)) > 0:
        call.do(do.Split(coins, heroes))


@command(manual.SHOP, acts=True)
def on_shop(call: Call) -> None:
    call.require_no_words()
    buyer = call.stand_in or call.own_hero
    call.do(ask.ShowShop(buyer.id if buyer else None))


@command(manual.BUY, acts=True, takes=Takes.LIST)
def on_buy(call: Call) -> None:
    if not call.text:
        on_shop(call)
        return
    text, usual = things.destination(lookup.bare(call.text))
    wares = [each.name for each in definitions.public(call.ruleset) if each.price is not None]
    for _, typed, count, place in things.listed(call, text).entries:
        if not typed:
            raise Mistake(questions.COINS_ARE_NO_WARE)
        known = effects.entry(call, typed)
        if not known and effects.named(call, typed)[0]:
            call.usage(questions.BUY_FOR_ONESELF)
        name = known.name if known else lookup.choose(call, typed, wares, questions.NOT_FOR_SALE)
        call.do(do.Buy(call.actor.id, name, count, place or usual or Place.BACKPACK))


@command(manual.SELL, acts=True, takes=Takes.LIST)
def on_sell(call: Call) -> None:
    seller = call.actor
    if not call.text:
        call.do(menus.Things(seller.id, "sell"))
        return
    text, price, apiece = call.text, None, False
    if (named := _PRICE.search(text)) and not things.lookalikes(text, seller.belongings):
        if found := re.fullmatch(
            rf"(?i)(\d{{1,9}}) ?(?:{phrases.COINS})?", with_digits(named["sum"])
        ):
            text, price, apiece = text[: named.start()], int(found[1]), named["how"].lower() == "по"
        elif re.search(r"\d", named["sum"]):
            raise Mistake(questions.ONE_PRICE)
    text, source = things.source(text)
    entries = things.own(call, seller, text, source)
    if price is not None and entries[1:]:
        raise Mistake(questions.ONE_PRICE)
    for _, item, count, place in entries:
        if not item:
            raise Mistake(questions.COINS_ARE_NO_WARE)
        if price is None:
            call.do(do.Sell(seller.id, item, count, source or place))
        else:
            coins = price * count if apiece else price
            call.do(do.SellFor(seller.id, item, count, coins, source or place))
