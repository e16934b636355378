"""The one reader of lists of things, for a cell, a command, a form, a kit and an import.

It is closed: every entry comes back as things, as coins or as unread, and every number in it is
a count, a tag, a measure or a doubt. What `format_items` writes of its things reads back the same.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

from rules.model import limits
from rules.model.character import Items, Place
from rules.model.items import is_nothing, is_open, without_uses
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, counted, fold, split_list
from rules.things import known, places
from rules.things.counts import is_coins, split_count
from rules.things.doubts import Doubt, doubts

P = TypeVar("P", Place, Place | None)

_BULLET = re.compile(r"^(?:(?:[-–—•·*▪●◦✓✔☐]++|\d{1,2}[.)])(?: |(?=[^\W\d])))++")
_FULL_STOP = re.compile(r"(?:(?<=[^\W\d]{4})|(?<=[\d)]))\.$")
_OUTSIDE_BRACKETS = r"(?![^(\[]*[)\]])"
_SIGN = re.compile(rf"(?<=\S) [+|•·/] (?=[^\W\d]){_OUTSIDE_BRACKETS}")
_AND = re.compile(rf"(?i) и (?!надеть){_OUTSIDE_BRACKETS}")
_ONE_COIN = re.compile(r"(?:золот\w+ )?монетк?[ау]")
_LONGEST_ENTRY = limits.ITEM_LENGTH + 40  # with its count, place and what is left of its uses
_MOST_UNREAD = 20  # one by one. The rest of such a text is not worth the time.
_AT = {
    Place.HANDS: "в руках",
    Place.WORN: "надето",
    Place.BELT: "на поясе",
    Place.BACKPACK: "в рюкзаке",
}


class ListEntry(NamedTuple):
    typed: str  # without its place
    item: str | None  # None: coins
    times: int
    place: Place | None = None  # if it says where

    @property
    def items(self) -> Items:
        return (self.item,) * self.times if self.item else ()

    @property
    def coins(self) -> int:
        return 0 if self.item else self.times


class Unread(NamedTuple):
    typed: str
    refusal: Refusal


@dataclass(frozen=True)
class Listed:
    entries: tuple[ListEntry, ...] = ()
    unread: tuple[Unread, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about things that were taken all the same

    @property
    def items(self) -> Items:
        return tuple(item for entry in self.entries for item in entry.items)

    @property
    def coins(self) -> int:
        return sum(entry.coins for entry in self.entries)

    def by_place(self, usual: P) -> list[tuple[Place | P, Items, int]]:
        """What one action each takes: a place, its things, and for the first the coins."""
        found: dict[Place | P, Items] = {}
        for entry in self.entries:
            found[entry.place or usual] = found.get(entry.place or usual, ()) + entry.items
        coins = [self.coins] + [0] * len(found)
        return [
            (place, items, n)
            for (place, items), n in zip(found.items(), coins, strict=False)
            if items or n
        ]

    def parts(self, own: Place | None = None) -> tuple[str, ...]:
        """For merging a cell: a text for each single thing and for each sum of coins, with its
        place unless that is the cell's `own`. `sort_out` makes fields of them."""
        found: list[str] = []
        for _, item, count, place in self.entries:
            if not item:
                found.append(counted(count, "монета", "монеты", "монет"))
            else:
                where = f" {_AT[place]}" if place and own and place is not own else ""
                found += [item + where] * count
        return tuple(found)

    def checked(self) -> Self:
        """For callers that take all or nothing."""
        for _, refusal in self.unread:
            raise Refusal(refusal.why, **refusal.facts)
        return self


def read(text: str, ruleset: Ruleset) -> Listed:
    entries: list[ListEntry] = []
    unread: list[Unread] = []
    heading, total = None, 0
    for typed in (parts := _split(text)):
        if len(unread) == _MOST_UNREAD:
            unread.append(Unread(", ".join([typed, *parts]), unread[-1].refusal))
            break
        rest, named = places.split_heading(typed)
        heading = named or heading
        try:
            found = _read_entry(rest, ruleset) if rest else ()
            count = sum(entry.times for entry in found if entry.item)
            if total + count > limits.ITEMS_IN_PLACE:
                raise Refusal(Why.TOO_MANY_ITEMS, limit=limits.ITEMS_IN_PLACE)
        except Refusal as refusal:
            unread.append(Unread(typed, refusal))
            continue
        total += count
        entries += [entry._replace(place=entry.place or heading) for entry in found]
    distinct = dict.fromkeys(entry.item for entry in entries if entry.item)
    doubted = tuple(doubt for item in distinct for doubt in doubts(item, ruleset))
    return Listed(tuple(entries), tuple(unread), doubted)


def sort_out(
    cells: Mapping[Place, Iterable[str]], ruleset: Ruleset
) -> tuple[dict[Place, Items], int]:
    """The things of these `parts` by place, and their coins. A place that is not among `cells`
    has only what is sent there. A part that cannot be read stays as it is."""
    found: dict[Place, list[str]] = {place: [] for place in cells}
    coins = 0
    for own, parts in cells.items():
        for part in parts:
            listed = _read_part(part, ruleset)
            if listed.unread or not listed.entries:
                found[own].append(part)
                continue
            coins += listed.coins
            for entry in listed.entries:
                if entry.item:
                    found.setdefault(entry.place or own, []).extend(entry.items)
    return {place: tuple(items) for place, items in found.items()}, coins


_read_part = lru_cache(maxsize=4096)(read)


def _split(text: str) -> Iterator[str]:
    for entry in split_list(text):
        for part in _SIGN.split(entry) if len(entry) <= limits.TEXT_LENGTH else [entry]:
            if (part := _bare(part)) and not is_nothing(part):
                yield part


def _bare(entry: str) -> str:
    """Without its bullet, its number in the list and its full stop."""
    return _FULL_STOP.sub("", _BULLET.sub("", entry))


@lru_cache(maxsize=4096)
def _read_entry(typed: str, ruleset: Ruleset) -> tuple[ListEntry, ...]:
    if is_open(typed):
        raise Refusal(Why.OPEN_BRACKET)
    if len(typed) > _LONGEST_ENTRY:
        raise Refusal(Why.ITEM_TOO_LONG, limit=limits.ITEM_LENGTH)
    entries = _entries(typed, ruleset)
    for entry in entries:
        _require_storable(entry, ruleset)
    return entries


def _entries(typed: str, ruleset: Ruleset) -> tuple[ListEntry, ...]:
    whole = _one(typed, ruleset)
    halves = [] if known.is_listed(bare_name(whole.item or ""), ruleset) else _AND.split(typed)
    if len(halves) > 1 and _are_apart(parts := [_one(half, ruleset) for half in halves], ruleset):
        return tuple(part._replace(place=part.place or whole.place) for part in parts)
    return (whole,)


def _one(typed: str, ruleset: Ruleset) -> ListEntry:
    typed, place = places.split_place(_bare(typed), ruleset)
    item, count = split_count(typed, ruleset)
    if is_coins(item):
        if count is not None or _ONE_COIN.fullmatch(fold(item)):
            return ListEntry(typed, None, 1 if count is None else count)
        item += "?"  # or a stack of two would be two coins
    if not place and count is not None:  # «кинжал на поясе x2»
        item, place = places.split_place(item, ruleset)
    return ListEntry(typed, item, 1 if count is None else count, place)


def _are_apart(parts: list[ListEntry], ruleset: Ruleset) -> bool:
    """«меч и щит» and «2 факела и крюк» are two things, while «трут и кремень» may well be one."""
    *first, last = parts
    if any(part.times != 1 or part.place or part.typed.endswith(")") for part in first):
        return True
    if last.times != 1 and not re.search(r"[\d)]\.?$|шт\w*\.?$", last.typed):
        return True
    return all(not part.item or known.is_known(part.item, ruleset) for part in parts)


def _require_storable(entry: ListEntry, ruleset: Ruleset) -> None:
    """Whatever would read otherwise once it is written down is too tangled to guess at."""
    if not entry.times:
        raise Refusal(Why.BAD_COUNT)
    if not (item := entry.item):
        return
    if len(without_uses(item)) > limits.ITEM_LENGTH:
        raise Refusal(Why.ITEM_TOO_LONG, limit=limits.ITEM_LENGTH)
    plain = [*_split(item)] == [item] and places.split_heading(item) == (item, None)
    for written, count in ((item, 1), (f"{item} x2", 2)):
        if not plain or _entries(written, ruleset) != (ListEntry(written, item, count),):
            raise Refusal(Why.TANGLED_ENTRY, what=entry.typed)
