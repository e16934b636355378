"""Inventory, coins and loot."""

import re

from rules.model import actions as do
from rules.model.actions import Grant
from rules.model.character import Character, Place
from rules.model.items import count_of, parse_items
from rules.russian.text import split_list
from rules.things import piles
from tgbot import actions as ask
from tgbot.chat.call import Call, Mistake
from tgbot.chat.commands.things.taking import item_name
from tgbot.chat.reading import amounts, effects, leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command
from tgbot.views import buttons
from tgbot.views.buttons import act


def ask_which(call: Call, question: str, line: str) -> None:
    owner = call.actor
    if not owner.belongings:
        raise Mistake(f"{owner.name}: вещей пока нет. Взять: /take факел, целый набор: /kit.")
    call.reply.say(f"{owner.name}: {question}")
    call.reply.offer(buttons.for_items(owner.belongings, line, owner), per_row=3)


def own_item(call: Call, text: str) -> tuple[str, int]:
    """«факел», «2 факела», «факел x2» or «все факелы»."""
    owner, text = call.actor, text.strip()
    if match(text, owner.belongings).quality is Quality.EXACT:
        return lookup.item(call, text, owner), 1
    first, _, rest = text.partition(" ")
    if rest and phrases.is_word("вс[еюя]|весь", first):
        item = lookup.item(call, rest, owner)
        return item, count_of(owner.belongings, item)
    name, count = phrases.counted(text)
    return lookup.item(call, name, owner), 1 if count is None else count


def own_list(call: Call, text: str) -> tuple[str, ...]:
    if not lookup.carries(call.actor, text):
        text = re.sub(r"\sи\s(?![^(]*\))", ", ", text)
    if not (entries := split_list(text)):
        call.usage("Назовите вещь.")
    return entries


@command(
    "inv",
    "инвентарь",
    "вещи",
    about="Что где лежит",
    example="/inv\n/inv Мира",
    section=Section.THINGS,
    acts=True,
)
def on_inv(call: Call) -> None:
    call.do(ask.ShowCharacter(lookup.one(call).id, "things"))


@command(
    "put",
    "переложить",
    "надеть",
    about="Переложить вещь: руки, пояс, рюкзак, надето",
    example="/put меч руки\n/put латы надето",
    section=Section.THINGS,
    acts=True,
    takes=Takes.LIST,
)
def on_put(call: Call) -> None:
    if not call.text:
        ask_which(call, "что переложить?", "put §")
        return
    text, place = phrases.placed(call.text)
    if not place and re.match(r"(?i)(?:\w+\s+)?надеть\s", call.line):
        text, place = re.sub(r"(?i)^надеть\s+", "", text), Place.WORN
    if not place:
        owner, (item, _) = call.actor, own_item(call, text)
        call.reply.say(f"{owner.name}: {item}. Что с этим сделать?")
        call.reply.offer(buttons.for_item(owner, item, call.ruleset), per_row=3)
        return
    for entry in own_list(call, text):
        item, count = own_item(call, entry)
        call.do(do.Put(call.actor.id, item, count, place))
    _offer_inventory(call)


@command(
    "drop",
    "выбросить",
    about="Выбросить вещь на землю",
    example="/drop факел",
    section=Section.THINGS,
    acts=True,
    takes=Takes.LIST,
)
def on_drop(call: Call) -> None:
    if not call.text:
        ask_which(call, "что выбросить?", "drop §")
        return
    for entry in own_list(call, call.text):
        call.do(do.Drop(call.actor.id, *own_item(call, entry)))
    _offer_inventory(call)


def _offer_inventory(call: Call) -> None:
    """The buttons that led here have gone stale with the move."""
    if call.incoming.press and not call.game.battle:
        call.reply.offer([act("🎒 Вещи", "inv", call.actor)])


@command(
    "give",
    "отдать",
    "дать",
    about="Отдать вещь или монеты",
    example="/give факел Мире\n/give 5 монет Мире\n/give кубок Мире — мастер даёт и новую вещь",
    section=Section.THINGS,
    acts=True,
    takes=Takes.LIST,
)
def on_give(call: Call) -> None:
    if not call.text:
        ask_which(call, "что отдать?", "give §")
        return
    text, place = phrases.placed(call.text)
    if call.is_gm and not call.stand_in and _grant(call, text, place):
        return
    owner = call.actor
    readings = [lookup.split_name(call, text, from_end, spare=1) for from_end in (True, False)]
    name, what = max(readings, key=lambda reading: lookup.quality(call, reading[0]))
    if not name:
        _ask_recipient(call, owner, text)
    to = lookup.character(call, name)
    for entry in own_list(call, what):
        thing, count = phrases.counted(entry)
        if phrases.is_word(phrases.COINS, thing):
            coins = 1 if count is None else count
            call.do(do.Pay(owner.id, to.id, coins))
            continue
        item, count = own_item(call, entry)
        call.do(do.Give(owner.id, to.id, item, count, place or Place.BACKPACK))


def _grant(call: Call, text: str, place: Place | None) -> bool:
    """The GM gives from nowhere, unless their own hero has the thing."""
    who, what = effects.named(call, text)
    entries = [phrases.counted(entry) for entry in split_list(what)]
    if (hero := call.own_hero) and (not who or any(_has(hero, *entry) for entry in entries)):
        return False
    if not who:
        listed = (call.game.party + call.game.allies)[: buttons.MOST_IN_A_LIST]
        options = (call.again(c.name, f"give #{c.id} {call.text}") for c in listed)
        call.usage("Кому?", options)
    if not entries:
        call.usage("Назовите вещь.")
    for name, count in entries:
        if phrases.is_word(phrases.COINS, name) and count != 0:
            call.do(*(do.ChangeCoins(each.id, count or 1) for each in who))
            continue
        items = parse_items(f"{item_name(call, name, count or 1)} x{1 if count is None else count}")
        leftovers.new_names(call, items)
        call.do(*(Grant(each.id, items, place) for each in who))
    return True


def _has(hero: Character, name: str, count: int | None) -> bool:
    if phrases.is_word(phrases.COINS, name):
        return hero.coins >= (count or 1)
    return lookup.carries(hero, re.sub(r"(?i)^вс[еюя]\s|\sи\s.*", "", name))


def _ask_recipient(call: Call, owner: Character, text: str) -> None:
    if not phrases.is_word(phrases.COINS, phrases.counted(text)[0]):
        try:
            own_item(call, text)
        except Mistake as mistake:
            if mistake.reply.rows or " " not in text:
                raise
            call.usage("Не узнаю вещь или получателя.")
    others = [hero for hero in call.game.party if hero.id != owner.id][: buttons.MOST_IN_A_LIST]
    options = (call.again(h.name, f"give {text} #{h.id} за #{owner.id}") for h in others)
    call.usage("Кому отдать?", options)


@command(
    "coins",
    "монеты",
    about="Получить или потратить монеты",
    example="/coins +5\n/coins -3\n/coins 20 — ровно 20",
    section=Section.THINGS,
    acts=True,
)
def on_coins(call: Call) -> None:
    if (amount := amounts.read(call, call.text, amounts.COINS)).given:
        amounts.apply(call, amount, do.ChangeCoins)
    else:
        call.do(*(ask.ShowCharacter(who.id, "coins") for who in call.whom(amount.who)))


@command(
    "loot",
    "обыскать",
    "добыча",
    about="Обыскать павших, посмотреть, что на земле",
    example="/loot\n/loot орка\n/loot всех",
    section=Section.THINGS,
    acts=True,
)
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
