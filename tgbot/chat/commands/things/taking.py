"""/take: a new thing, one from the ground, or one's own into another place."""

import re

from rules.model import actions as do
from rules.model import definitions
from rules.model.character import Character, Items, Place
from rules.model.items import count_of, is_measure, parse_items, without
from rules.russian.nominative import nominative
from rules.russian.text import bare_name, split_list, split_tags
from tgbot.chat.call import Call, Mistake
from tgbot.chat.reading import leftovers, lookup, phrases
from tgbot.chat.reading.names import Quality, match
from tgbot.chat.reading.story import Takes
from tgbot.chat.registry import Section, command
from tgbot.views import buttons

_ALL = re.compile(
    rf"(?:вс[её]|всю|весь)(?:\s+(?:вещи|с\s+земли))*(?:,?\s+(?P<but>{phrases.EXCEPT}))?"
    r"(?:\s+(?P<names>.+))?",
    re.IGNORECASE | re.DOTALL,
)


@command(
    "take",
    "взять",
    about="Взять вещь: новую или с земли",
    example="/take факел x3\n/take меч в руки\n/take всё — с земли\n"
    "/take Коготь зари (тяжёлое, 1д8)",
    section=Section.THINGS,
    acts=True,
    takes=Takes.NAMES,
)
def on_take(call: Call) -> None:
    text, usual = phrases.placed(call.text)
    if not (entries := split_list(text)):
        call.usage("Назовите вещь.", buttons.for_items(call.game.ground, "take §", None))
    owner = call.actor
    if (everything := _ALL.fullmatch(text)) and not _lying(call, text):
        call.do(do.Take(owner.id, _pile(call, everything), usual or Place.BACKPACK))
        return
    taken: dict[Place, Items] = {}
    for entry, own_place in (each for listed in entries for each in _joined(call, listed)):
        place = own_place or usual or Place.BACKPACK
        name, count = (entry, None) if entry in call.game.ground else phrases.counted(entry)
        if count and phrases.is_word(phrases.COINS, name):
            call.do(do.ChangeCoins(owner.id, count))
        elif count and entry[0].isdigit() and is_measure(name):
            taken[place] = taken.get(place, ()) + parse_items(entry)
        elif carried := _carried(call, owner, name, place):
            call.do(do.Put(owner.id, carried, 1 if count is None else count, place))
        else:
            spelt = f"{item_name(call, name, count or 1)} x{1 if count is None else count}"
            taken[place] = taken.get(place, ()) + parse_items(spelt)
    for place, items in taken.items():
        leftovers.new_names(call, without(items, call.game.ground))
        call.do(do.Take(owner.id, items, place))


def _joined(call: Call, entry: str) -> list[tuple[str, Place | None]]:
    """«меч и щит» is two things that we know. «трут и кремень» may well be one."""
    text, place = phrases.placed(entry)
    parts = re.split(r"\sи\s(?![^(]*\))", text)
    names = (bare_name(phrases.counted(part)[0]) for part in parts)
    apart = parts[1:] and all(match(n, _known(call)).quality >= Quality.DECLINED for n in names)
    return [(part, place) for part in (parts if apart and not _lying(call, text) else [text])]


def _known(call: Call) -> list[str]:
    return [*call.ruleset.catalogue, *(each.name for each in definitions.public(call.ruleset))]


def _fitting(typed: str, items: Items) -> list[str]:
    """The different things that this name stands for, in any case. Tags must be as they are."""
    listed = list(dict.fromkeys(items))
    found = match(typed, listed if split_tags(typed)[1] else [bare_name(item) for item in listed])
    return [listed[index] for index in found.indexes if found.quality >= Quality.DECLINED]


def _lying(call: Call, typed: str) -> list[str]:
    return _fitting(typed, call.game.ground)


def _pile(call: Call, everything: re.Match[str]) -> Items:
    """«всё», «все факелы» or «всё, кроме мела»."""
    if not (ground := call.game.ground):
        raise Mistake("На земле ничего нет. Новую вещь берут по названию: /take факел")
    missing = "На земле нет «{}». Что там лежит, покажет /loot."
    names = split_list(re.sub(r"\sи\s", ", ", everything["names"] or ""))
    named = dict.fromkeys(lookup.choose(call, name, ground, missing) for name in names)
    chosen = tuple(item for item in named for _ in range(count_of(ground, item)))
    if not (items := without(ground, chosen) if everything["but"] else chosen or ground):
        raise Mistake("После «кроме» ничего не осталось. Что лежит на земле, покажет /loot.")
    return items


def _carried(call: Call, owner: Character, typed: str, place: Place) -> str | None:
    """«меч в руки» is the sword in the backpack, unless one lies on the ground."""
    if place is Place.BACKPACK or _lying(call, typed):
        return None
    elsewhere = tuple(item for other in Place if other is not place for item in owner.items(other))
    own = _fitting(typed, elsewhere)
    return lookup.choose(call, typed, own, "") if own else None


def item_name(call: Call, typed: str, count: int) -> str:
    """«верёвку» is the «верёвка» on the ground, or the catalogue's, or just its nominative."""
    if typed == buttons.THING:
        return lookup.thing(call, typed)
    name, tags = split_tags(typed)
    if not tags and (lying := _lying(call, name)):
        return lookup.choose(call, name, lying, "")
    catalogue = _known(call)
    known = match(name, catalogue)
    if known.quality is Quality.EXACT and count == 1:
        return typed
    plain = nominative(name, count)
    if plain == name and known.quality is Quality.DECLINED:
        plain = catalogue[known.indexes[0]]
    return plain + typed[len(name) :]
