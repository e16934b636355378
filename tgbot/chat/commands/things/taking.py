"""/take: a new thing, or one from the ground, the common purse, an ally or another place."""

import re

from rules.model import actions as do
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.items import without
from rules.things.lists import Listed, ListEntry
from tgbot import actions as ask
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import lookup, things
from tgbot.chat.reading.names import Quality
from tgbot.chat.reading.things import Stock
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.things import questions

_PILES = {Pile.GROUND: r"с\s+(?:земли|пола)", Pile.PURSE: rf"из\s+(?:{things.PURSE})"}
_FROM_SOMEONE = re.compile(r"(?:^|\s)(?:у|с|со|из)\s+(?![^(]*\))", re.IGNORECASE)


@command(manual.TAKE, acts=True, takes=Takes.NAMES, bare=ask.Show("ground"))
def on_take(call: Call) -> None:
    if things.peel(call.text, rf"в\s+(?:{things.PURSE})")[1]:
        raise Mistake(questions.ONLY_OWN_TO_PURSE)
    text, holder = _holder(call, call.text)
    if things.is_money(text) and not holder and call.game.ground_coins:
        text, holder = f"все {text}", Pile.GROUND
    text, usual = things.destination(text)
    text, source = things.source(text)
    if holder:
        _take_from(call, holder, text, usual or Place.BACKPACK)
    elif source:
        _move(call, things.among(call, text, Stock.of(call, call.actor, source)), usual, source)
    else:
        _take_new(call, text, usual)


def _holder(call: Call, text: str) -> tuple[str, Character | Pile | None]:
    for pile, pattern in _PILES.items():
        rest, found = things.peel(text, pattern)
        if found:
            return rest, pile
    for word in _FROM_SOMEONE.finditer(text):
        name, after = lookup.split_name(call, text[word.end() :])
        # «письмо с Мирой» is a thing. Anyone can be named after «у», and only an ally otherwise.
        sure = name and lookup.quality(call, name) >= Quality.TYPO
        if sure and ((who := lookup.character(call, name)).ally or word[0].strip() in "уУ"):
            return f"{text[: word.start()]} {after}".strip(" ,:"), who
        stranger = text[word.end() :].partition(" ")[0]
        if word[0].strip() in "уУ" and stranger[:1].isupper() and not sure:
            raise lookup.unknown(stranger)
    lying = things.lookalikes(text, call.game.ground)
    whole = things.EVERYTHING.fullmatch(things.destination(text)[0]) and not lying
    return text, Pile.GROUND if whole else None


def _take_from(call: Call, holder: Character | Pile, text: str, usual: Place) -> None:
    if not text:
        if isinstance(holder, Character):
            call.do(ask.ShowCharacter(holder.id, "things"))
        else:
            call.do(menus.Purse() if holder is Pile.PURSE else ask.Show("ground"))
        return
    of_a_hero = isinstance(holder, Character) and not holder.is_npc
    if of_a_hero and call.is_gm and not (call.stand_in or call.own_hero):
        raise Mistake(questions.HOW_A_GM_TAKES)
    by = call.actor.id
    if isinstance(holder, Character) and not holder.ally:
        call.do(do.TakeBack(by, holder.id))  # the refusal says whose things these are
    wanted = Listed(tuple(things.among(call, text, Stock.of(call, holder))))
    for place, items, coins in wanted.by_place(usual):
        if isinstance(holder, Pile):
            call.do(do.PickUp(by, holder, items, place, coins))
        else:
            call.do(do.TakeBack(by, holder.id, items, place, coins))


def _move(call: Call, entries: list[ListEntry], usual: Place | None, source: Place | None) -> None:
    for _, item, count, place in entries:
        if not item:
            raise Mistake(questions.COINS_HAVE_NO_PLACE)
        call.do(do.Put(call.actor.id, item, count, place or usual or Place.HANDS, source))


def _take_new(call: Call, text: str, usual: Place | None) -> None:
    """What lies on the ground comes first. «меч в руки» is else the sword in the backpack."""
    owner, taken = call.actor, []
    for entry in things.listed(call, text).entries:
        place = entry.place or usual
        elsewhere = tuple(item for each in Place if each is not place for item in owner.items(each))
        if lying := _as_one_of(call, entry, call.game.ground):
            taken.append(lying)
        elif place not in (None, Place.BACKPACK) and (own := _as_one_of(call, entry, elsewhere)):
            _move(call, [own], place, None)
        else:
            taken.append(entry)
    for place, items, coins in Listed(tuple(taken)).by_place(usual or Place.BACKPACK):
        things.name_leftovers(call, without(items, call.game.ground))
        call.do(do.Take(owner.id, items, place, coins))


def _as_one_of(call: Call, entry: ListEntry, items: Items) -> ListEntry | None:
    if entry.item and (alike := things.lookalikes(entry.item, items)):
        return entry._replace(item=lookup.choose(call, entry.item, alike, ""))
    return None
