"""Treasure without bookkeeping: /split, /shop, /buy and /spend; and /ally."""

import re
from typing import NoReturn

from rules.model import actions as do
from rules.model import definitions
from rules.model.character import Place
from rules.russian.text import clip, split_list
from tgbot import actions as ask
from tgbot.campaign.reports import DiceRolled
from tgbot.chat.call import Call, Mistake
from tgbot.chat.commands.things import things
from tgbot.chat.reading import amounts, effects, leftovers, lookup, phrases
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command

_COMPANIONS = ("bandit", "guard", "archer", "knight", "wolf", "bear")


@command(
    "split",
    "поделить",
    about="Поделить найденные монеты на партию",
    example="/split 11\n/split 3д6 кроме Миры",
    section=Section.GM,
    gm=True,
)
def on_split(call: Call) -> None:
    text = re.sub(r"(?i)\b(?:между|поровну)\b", "", call.text)
    amount = amounts.read(call, text, amounts.Ways(unit=phrases.COINS))
    if not amount.given or amount.sign not in (None, 1):
        call.usage("Сколько новых монет поделить?")
    if re.match(r"(?i)и\s" if not amount.who else r"(?i)(?!за\s).", amount.reason):
        call.usage("Делю только монеты и только поровну. Остальное раздают через /give.")
    heroes, coins = tuple(who.id for who in amount.who), amount.number or 0
    call.change.check(do.Split(1, heroes))  # a refused command rolls nothing
    call.do(*leftovers.caption(call, amount.reason))
    for fact in call.change.do(ask.RollDice(amount.dice)) if amount.dice else ():
        if isinstance(fact, DiceRolled):
            coins = fact.result.throws[0].total
    if coins > 0 or not amount.dice:
        call.do(do.Split(coins, heroes))


@command(
    "shop",
    "лавка",
    "магазин",
    about="Что продаётся и почём",
    example="/shop",
    section=Section.THINGS,
    acts=True,
)
def on_shop(call: Call) -> None:
    call.require_no_words()
    buyer = call.stand_in or call.own_hero
    call.do(ask.ShowShop(buyer.id if buyer else None))


@command(
    "buy",
    "купить",
    about="Купить вещь по цене из справочника",
    example="/buy факел x3\n/buy меч в руки, 2 пайка",
    section=Section.THINGS,
    acts=True,
    takes=Takes.LIST,
)
def on_buy(call: Call) -> None:
    text, usual = phrases.placed(call.text)
    if not (entries := split_list(re.sub(r"\sи\s", ", ", text))):
        on_shop(call)
        return
    wares = [e.name for e in definitions.public(call.ruleset) if e.price is not None]
    for entry, place in map(phrases.placed, entries):
        typed, count = phrases.counted(entry)
        known = effects.entry(call, typed)
        if not known and effects.named(call, typed)[0]:
            call.usage("Покупают себе, а другому потом передают: /give.")
        missing = "«{}» не продаётся. Что есть в лавке, покажет /shop."
        name = known.name if known else lookup.choose(call, typed, wares, missing)
        count = 1 if count is None else count
        call.do(do.Buy(call.actor.id, name, count, place or usual or Place.BACKPACK))


@command(
    "spend",
    "истратить",
    "потратить",
    about="Истратить вещь: она исчезает",
    example="/spend стрела\n/spend 2 факела",
    section=Section.THINGS,
    acts=True,
    takes=Takes.LIST,
)
def on_spend(call: Call) -> None:
    if not call.text:
        things.ask_which(call, "что истратить?", "spend §")
        return
    for entry in things.own_list(call, call.text):
        name, count = phrases.counted(entry)
        if count and phrases.is_word(phrases.COINS, name):
            call.do(do.ChangeCoins(call.actor.id, -count))
        else:
            call.do(do.Spend(call.actor.id, *things.own_item(call, entry)))


@command(
    "ally",
    "союзник",
    "союзники",
    about="НПС или зверь, который идёт с партией",
    example="/ally Прохор\n/ally волк как Клык\n/ally Прохор нет",
    section=Section.GM,
    takes=Takes.TITLE,
)
def on_ally(call: Call) -> None:
    if not call.text:
        call.do(ask.Show("allies"))
        return
    call.require_gm()
    text, leaves = phrases.flag(call.text, "нет|отпустить|убрать|уходит")
    if leaves:
        call.do(do.Dismiss(lookup.character(call, text, [c.id for c in call.game.allies]).id))
        return
    typed, name = [*re.split(r"(?i)\s(?:как|по имени)\s", text, maxsplit=1), ""][:2]
    if name and not lookup.quality(call, typed, True) and lookup.quality(call, name, True):
        typed, name = name, typed  # «Клык как волк», the way /npc has it
    if not name and not lookup.quality(call, typed, templates=True):
        _ask_what_they_are(call, typed)
    leftovers.new_names(call, [name], numbers=False)
    call.do(do.Enlist(lookup.character(call, typed, templates=True).id, effects.unquoted(name)))


def _ask_what_they_are(call: Call, name: str) -> NoReturn:
    if re.search(r"\d|,|\sи\s", name):
        call.usage("Союзников берут по одному, каждого своей командой.")
    known = (call.ruleset.bestiary.get(key) for key in _COMPANIONS)
    options = (call.again(each.name, f"ally {each.name} как {name}") for each in known if each)
    raise Mistake(
        f"Имени «{clip(name, 40)}» в игре пока нет. На кого похож этот союзник? Свои числа "
        "задаёт /npc.",
        options,
    )
