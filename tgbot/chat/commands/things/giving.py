"""/give: to one, to several or to the common purse; one's own, or the GM's from nowhere."""

import re
from collections.abc import Iterator

from rules.characters import bestiary
from rules.model import actions as do
from rules.model.campaign import Pile
from rules.model.character import Character, Place
from rules.russian.morphology import readings
from rules.things import treasure
from rules.things.lists import Listed, ListEntry
from tgbot.actions import Action
from tgbot.campaign import menus
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import effects, lookup, phrases, things
from tgbot.chat.reading.names import Quality
from tgbot.chat.reading.things import Stock
from tgbot.chat.registry import Takes, command
from tgbot.views import manual
from tgbot.views.things import questions

_PURSE = "purse"  # as an answer beside characters' ids
_EACH = re.compile(r"(?i)(?:^|\s)(?:каждому|по)(?:\s|$)")


@command(manual.GIVE, acts=True, takes=Takes.LIST)
def on_give(call: Call) -> None:
    if not call.text:
        call.do(menus.Things(call.actor.id, "give"))
        return
    text, pooled = things.peel(call.text, rf"(?:в\s+)?(?:{things.PURSE})")
    text, usual = things.destination(text)
    text, source = things.source(text)
    who, what = _recipients(call, text)
    if pooled and who and not what:
        raise Mistake(questions.ONE_RECIPIENT)
    who, what = ([], text) if pooled else (who, what)
    what, place = things.destination(what)
    if what.isdecimal():  # «/give 10 в общак»
        what += " монет"
    giver = _giver(call, what, bool(who) or pooled)
    if not what:
        call.usage(questions.NAME_A_THING)
    if giver:
        entries = _own(call, giver, what, source, named=bool(who) or pooled)
    else:
        entries = list(things.listed(call, what).entries)
    gift = Listed(tuple(each._replace(place=each.place or place or usual) for each in entries))
    if not who and not pooled:
        _refuse_the_absent(call, what)
        who = _asked_whom(call, giver, what)
    way = "each" if who else _PURSE
    if len(who) > 1 and not (_EACH.match(what) or re.search(r"(?i)\bкаждому\b", call.text)):
        divides = all(each.times > 1 for each in gift.entries)
        ways = questions.ways_to_give(gift.items, gift.coins, divides)
        way = call.ask("?way", questions.for_several(who), ways, per_row=1)
    if not giver:
        things.name_leftovers(call, gift.items)
    if way == _PURSE:
        call.do(*_pooling(giver, gift, source))
        return
    for to, share in _shares(gift, who, way == "share"):
        if not giver or to.id != giver.id or len(who) == 1:
            call.do(*_handing(giver, to, share, source))


def _recipients(call: Call, text: str) -> tuple[list[Character], str]:
    """Those named at either end of the text, and the rest of it."""
    if things.EVERYTHING.fullmatch(text):  # «все факелы» is not everybody
        return effects.trailing(call, text)
    last, first = (lookup.split_name(call, text, end, spare=1) for end in (True, False))
    ends_with_one = lookup.quality(call, last[0]) >= max(lookup.quality(call, first[0]), 1)
    plain = not phrases.peel(text, phrases.EXCEPT)[1]
    who, what = (effects.trailing if ends_with_one and plain else effects.named)(call, text)
    name, rest = last if ends_with_one else first
    return ([lookup.character(call, name)], rest) if name and not who else (who, what)


def _giver(call: Call, what: str, named: bool) -> Character | None:
    """The GM gives from nowhere, unless their own hero has the thing."""
    if not call.is_gm or call.stand_in:
        return call.actor
    hero = call.own_hero
    return hero if hero and (not named or things.has(call, what, Stock.of(call, hero))) else None


def _own(
    call: Call, giver: Character, what: str, source: Place | None, named: bool
) -> list[ListEntry]:
    """With no recipient found, the words beside a thing are an unknown name."""
    stock = Stock.of(call, giver, source)
    try:
        return things.own(call, giver, what, source)
    except Mistake as mistake:
        words = what.split()
        cuts = [] if named or mistake.reply.rows else range(1, min(len(words), 4))
        for cut in cuts:
            for thing, name in ((words[:-cut], words[-cut:]), (words[cut:], words[:cut])):
                if things.has(call, " ".join(thing), stock):
                    absent = lookup.character(call, " ".join(name), templates=True)
                    bestiary.on_scene(call.game, absent.id, call.ruleset)
        raise


def _refuse_the_absent(call: Call, what: str) -> None:
    """«барону меч» names an entry of the bestiary, where «клык волка» only names a thing."""
    words = what.split()
    for word in (words[0], words[-1]) if words[1:] else ():
        dative = any(each.tag.case == "datv" for each in readings(word.lower()))
        if dative and lookup.quality(call, word, templates=True) >= Quality.DECLINED:
            absent = lookup.character(call, word, templates=True)
            bestiary.on_scene(call.game, absent.id, call.ruleset)


def _asked_whom(call: Call, giver: Character | None, what: str) -> list[Character]:
    """Nobody, if it is the common purse."""
    others = [c for c in call.game.party + call.game.allies if not giver or c.id != giver.id]
    options = {_PURSE: questions.TO_PURSE} | {each.id: each.name for each in others}
    answer = call.ask("?to", questions.to_whom(what), options)
    return [each for each in others if each.id == answer]


def _shares(
    gift: Listed, who: list[Character], divided: bool
) -> Iterator[tuple[Character, Listed]]:
    """What does not divide goes one each, to the first."""
    for number, to in enumerate(who):
        entries = [
            each._replace(times=treasure.shares(each.times, len(who))[number]) if divided else each
            for each in gift.entries
        ]
        yield to, Listed(tuple(each for each in entries if each.times or not divided))


def _handing(
    giver: Character | None, to: Character, gift: Listed, source: Place | None
) -> Iterator[Action]:
    if not giver:
        for place, items, coins in gift.by_place(None):
            yield do.Grant(to.id, items, place, coins)
        return
    for _, item, count, place in gift.entries:
        if item:
            yield do.Give(giver.id, to.id, item, count, place, source)
        else:
            yield do.Pay(giver.id, to.id, count)


def _pooling(giver: Character | None, gift: Listed, source: Place | None) -> Iterator[Action]:
    if not giver:
        yield do.FillPurse(gift.items, gift.coins)
        return
    for _, item, count, _ in gift.entries:
        if item:
            yield do.Drop(giver.id, item, count, source, Pile.PURSE)
        else:
            yield do.DropCoins(giver.id, count, Pile.PURSE)
