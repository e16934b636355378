"""A command's list of things: what the reader of lists makes of it, matched to what is there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.items import count_of, stacks
from rules.russian.text import bare_name, fold, split_list, split_tags, tidy
from rules.things import lists, places
from rules.things.counts import is_coins
from rules.things.lists import Listed, ListEntry
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.views.things import questions

PURSE = r"общак\w{0,2}|общ\w+\s+(?:казн|кош|кот[её]?л|меш|кас)\w*|(?<=в )казну|(?<=из )казны"
EVERYTHING = re.compile(
    rf"(?:вс[её]|всю|весь)(?:\s+вещи)?(?:,?\s+(?P<but>{phrases.EXCEPT}))?(?:\s+(?P<names>.+))?",
    re.IGNORECASE | re.DOTALL,
)
# Never among tags, where «по секрету» and «по всем» mean something.
_FILLERS = re.compile(r"(^|[,;]\s*)(?:(?:ещ[её]|себе|по)\s+)+(?![^(]*\))", re.IGNORECASE)
_AND = re.compile(r"\sи\s(?![^(]*\))", re.IGNORECASE)
_SOURCES = {
    Place.HANDS: r"из\s+(?:\w+ой\s+)?руки?",
    Place.WORN: r"с\s+себя",
    Place.BELT: r"с\s+пояса|из\s+ножен",
    Place.BACKPACK: r"из\s+(?:рюкзака|сумки)",
}
_A_HEROS_NUMBER = re.compile(
    r"\W*(?:(?:очк|единиц)\w* )?(?:опыта?|здоровь[ея]|урона?|уров(?:ень|ня|ней)|хп|hp|xp)"
)
_LONGEST_PLACE = 3  # in words


class Stock(NamedTuple):
    """Things and coins to choose from."""

    items: Items
    coins: int
    missing: str  # the answer to a name that is not among them
    empty: str

    @classmethod
    def of(cls, call: Call, holder: Character | Pile, source: Place | None = None) -> "Stock":
        if isinstance(holder, Pile):
            return cls(*call.game.pile(holder), questions.MISSING[holder], questions.EMPTY[holder])
        items = holder.items(source) if source and holder.items(source) else holder.belongings
        answers = questions.not_carried(holder), questions.carries_nothing(holder)
        return cls(items, 0 if source else holder.coins, *answers)

    def fits(self, typed: str) -> Quality:
        return match(typed, [*self.items, *map(bare_name, self.items)]).quality


def peel(text: str, pattern: str) -> tuple[str, bool]:
    """Take a phrase out of the text, unless it stands in a thing's brackets."""
    rest, found = re.subn(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])(?![^(]*\))", " ", text, count=1)
    return (tidy(rest).strip(" ,:") if found else text), bool(found)


def source(text: str) -> tuple[str, Place | None]:
    """«кинжал с пояса»."""
    for place, pattern in _SOURCES.items():
        rest, found = peel(text, pattern)
        if found and rest:
            return rest, place
    return text, None


def destination(text: str, bare: bool = False) -> tuple[str, Place | None]:
    """The place that ends a command: «меч, щит в руки», or with `bare` also «меч, щит руки»."""
    words = text.split(" ")
    for length in range(min(_LONGEST_PLACE, len(words) - 1), 0, -1):
        tail = " ".join(words[-length:])
        if (place := places.named(tail)) and (bare or length > 1 or place is Place.WORN):
            return " ".join(words[:-length]).rstrip(" ,"), place
    return text, None


def listed(call: Call, text: str) -> Listed:
    found = lists.read(_FILLERS.sub(r"\1", text), call.ruleset).checked()
    if not found.entries:
        call.usage(questions.NAME_A_THING)
    return found


def name_leftovers(call: Call, new: Items) -> None:
    """Words in new things' names that speak of people or of secrecy. Numbers are the reader's."""
    names = [re.sub(r"[^\s(]*\d[^\s)]*", "", item) for item in dict.fromkeys(new)]
    for name in names:
        leftovers.refuse_unobeyed(call, bare_name(name))
        if peel(name, rf"(?<!от )(?:{PURSE})")[1]:
            raise Mistake(questions.PURSE_IS_NO_NAME)
        if _A_HEROS_NUMBER.fullmatch(fold(name)):
            raise Mistake(questions.NUMBERS_ARE_NO_THINGS)
    leftovers.new_names(call, names, numbers=False)


def is_money(typed: str) -> bool:
    """Coins, with no word of how many."""
    return is_coins(typed.rstrip("?")) or fold(typed) in ("деньги", "денег")


def lookalikes(typed: str, items: Items) -> list[str]:
    """The different things that this name surely stands for. Tags must be as they are."""
    distinct = [item for item, _ in stacks(items)]
    found = match(typed, distinct if split_tags(typed)[1] else list(map(bare_name, distinct)))
    return [distinct[index] for index in found.indexes if found.quality >= Quality.DECLINED]


def among(call: Call, text: str, stock: Stock) -> list[ListEntry]:
    """«факел», «2 факела и 5 монет», «все факелы» or «всё, кроме мела»."""
    text = lookup.bare(text)
    whole = None if stock.fits(text) is Quality.EXACT else EVERYTHING.fullmatch(text)
    if whole and (whole["but"] or not whole["names"]):
        return _all_but(call, whole["names"] or "", stock)
    if not (found := [each for typed in split_list(text) for each in _named(call, typed, stock)]):
        call.usage(questions.NAME_A_THING)
    return found


def own(call: Call, owner: Character, text: str, place: Place | None) -> list[ListEntry]:
    """Ruling: «всё» that somebody parts with is their things. Coins are named."""
    stock = Stock.of(call, owner, place)
    whole = EVERYTHING.fullmatch(text)
    unnamed = whole and (whole["but"] or not whole["names"])
    return among(call, text, stock._replace(coins=0) if unnamed else stock)


def has(call: Call, text: str, stock: Stock) -> bool:
    """Whether any of the list is among these. Nothing is asked, and nothing refused."""
    if stock.fits(text) or (EVERYTHING.fullmatch(text) and stock.items):
        return True
    entries = lists.read(_AND.sub(", ", _FILLERS.sub(r"\1", text)), call.ruleset).entries
    return any(
        stock.fits(each.item) if each.item else each.coins <= stock.coins for each in entries
    )


def _all_but(call: Call, names: str, stock: Stock) -> list[ListEntry]:
    found = [ListEntry(item, item, count) for item, count in stacks(stock.items)]
    if stock.coins:
        found.append(ListEntry("", None, stock.coins))
    if not found:
        raise Mistake(stock.empty)
    for name in split_list(_AND.sub(", ", names)):
        left_out = None if is_money(name) else _chosen(call, name, stock)
        found = [each for each in found if each.item != left_out]
    if not found:
        raise Mistake(questions.NOTHING_AFTER_EXCEPT)
    return found


def _named(call: Call, typed: str, stock: Stock) -> Iterator[ListEntry]:
    if stock.fits(typed) is Quality.EXACT:
        yield ListEntry(typed, _chosen(call, typed, stock), 1)
    elif (every := EVERYTHING.fullmatch(typed)) and every["names"]:
        for name in _AND.split(every["names"]):
            item = None if is_money(name) else _chosen(call, name, stock)
            yield ListEntry(typed, item, count_of(stock.items, item) if item else stock.coins)
    else:
        for entry in listed(call, typed).entries:
            if not entry.item:
                yield entry
            elif _AND.search(entry.typed) and not stock.fits(entry.item):
                halves = (
                    each for half in _AND.split(entry.typed) for each in _named(call, half, stock)
                )
                yield from (each._replace(place=each.place or entry.place) for each in halves)
            else:
                yield entry._replace(item=_chosen(call, entry.item, stock))


def _chosen(call: Call, typed: str, stock: Stock) -> str:
    if is_money(typed.rpartition(" ")[2]) and not stock.fits(typed):
        raise Mistake(questions.HOW_MANY_COINS)
    return lookup.choose(call, typed, [item for item, _ in stacks(stock.items)], stock.missing)
