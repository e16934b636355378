"""Somebody's things, from however many cells. Each cell goes through the game's own reader."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rules.characters.arrivals import stow
from rules.model import gear, limits
from rules.model.character import Items, Place
from rules.model.items import format_items, without
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS
from rules.russian.text import split_list
from rules.things import lists, places
from sheets_sync.importing import values
from sheets_sync.importing.accounting import Account
from sheets_sync.importing.findings import Ambiguity, Choice
from sheets_sync.importing.listings import UNHEADED_COUNT, Detail, shortened
from sheets_sync.importing.vocabulary import THINGS
from sheets_sync.tabs.grid import Cell

COUNTS = frozenset({"count", UNHEADED_COUNT})
CARRIED = THINGS | COUNTS | {"armor", "supplies", "place"}


class Belongings:
    def __init__(self, who: str, account: Account, ruleset: Ruleset) -> None:
        self._who, self._account, self._ruleset = who, account, ruleset
        self._things: dict[str, Items] = defaultdict(tuple)  # by place, or else by meaning
        self.coins: list[Detail] = []  # as if each sum had a cell of its own
        self.armor: int | None = None  # as a number

    @property
    def everything(self) -> Items:
        return tuple(item for items in self._things.values() for item in items)

    def take(self, details: Sequence[Detail]) -> None:
        things = [detail for detail in details if detail.meaning not in {*COUNTS, "place"}]
        wheres = self._paired(things, [detail for detail in details if detail.meaning == "place"])
        counts = self._paired(things, [detail for detail in details if detail.meaning in COUNTS])
        for detail in things:
            place = places.named(wheres[detail].cell.text) if detail in wheres else None
            if detail in wheres and not place:
                self._unread(wheres[detail])
            self._take(detail._replace(meaning=place or detail.meaning), counts.get(detail))

    def _paired(self, things: list[Detail], counts: list[Detail]) -> dict[Detail, Detail]:
        """Each count, or place, belongs to the nearest thing in its line."""
        bare = [values.count_in(c.cell) or 0 for c in counts if c.meaning == UNHEADED_COUNT]
        is_numbering = len(bare) > 2 and all(b == a + 1 for a, b in pairwise(bare))
        found: dict[Detail, Detail] = {}
        for count in counts:
            _, row, column = count.at
            near = {
                thing: (
                    abs(thing.at.row - row) + abs(thing.at.column - column),
                    thing.at > count.at,
                )
                for thing in things
                if thing.at.tab == count.at.tab
                and (thing.at.row == row or thing.at.column == column)
                if thing not in found
            }
            if not near or (is_numbering and count.meaning == UNHEADED_COUNT):
                self._account.leave(count)
                continue
            found[min(near, key=near.__getitem__)] = count
            if count.meaning == UNHEADED_COUNT:
                self._account.note(Choice(Ambiguity.COUNTS, count.heading.text))
        return found

    def _take(self, detail: Detail, count: Detail | None) -> None:
        meaning, text = detail.meaning, values.written(detail.cell)
        if meaning in ("armor", "armour") and (number := values.number_in(detail.cell)):
            self.armor = number.number
            text = ", ".join(split_list(text.replace("(", ",").replace(")", ""))[1:])
            if not number.is_all and not all(map(self._protects, split_list(text) or [""])):
                self._account.unread(self._who, detail, str(self.armor))
                return
        elif meaning == "shield" and values.is_yes(detail.cell):
            text = "щит"
        elif (
            values.fit("things", detail.cell) < 1
            or values.is_yes(detail.cell)
            or (meaning == "shield" and not self._protects(self._as_named(text, meaning)))
        ):
            if not values.is_no(detail.cell):
                self._unread(detail)
            return
        times = values.count_in(count.cell) if count else 1
        words = self._account.words
        is_purse = words.is_one_of("purse", text)
        if count and times is not None and (is_purse or words.meaning(text) == "coins"):
            self._add_coins(count, times)
            return
        if is_purse or len(self.everything) + len(split_list(text)) > limits.ITEMS_IN_PLACE:
            self._unread(detail)
            return
        listed = lists.read(text, self._ruleset)
        is_header = count is not None and count.at == detail.at  # which alone gives nobody a thing
        if count and (
            times is None or len(listed.items) != 1 or not 0 <= times <= limits.ITEMS_IN_PLACE
        ):
            self._unread(count)
            times = int(not is_header and (times or 0) >= 0)
        if not times and not is_header:
            self._account.leave(detail)
        self._carry(detail, "armour" if meaning == "armor" else meaning, listed, times or 0)

    def _carry(self, detail: Detail, meaning: str, listed: lists.Listed, times: int) -> None:
        if len(self.everything) + times * len(listed.items) > limits.ITEMS_IN_PLACE:
            self._unread(detail)
            return
        for unread in listed.unread:
            self._account.unread(self._who, detail, part=unread.typed)
        self._account.doubt_things(listed.doubts)
        if listed.coins:
            self._add_coins(detail, listed.coins)
        for place, items, _ in listed.by_place(None):
            named = tuple(self._as_named(item, meaning) for item in items)
            self._things[place or meaning] += named * times
            for item in filter(values.is_remark, dict.fromkeys(named)):
                self._account.note(Choice(Ambiguity.REMARK, shortened(item), who=self._who))
                self._account.doubt(self._who, detail)

    def _add_coins(self, detail: Detail, amount: int) -> None:
        self.coins.append(detail._replace(meaning="coins", cell=Cell(amount)))

    def _as_named(self, item: str, meaning: str) -> str:
        """Under «Броня», «кожаная» names armour, and under «Щит», «круглый» a shield."""
        if meaning == "shield" and item.casefold().endswith(("ый", "ий", "ой")):
            return f"{item} щит"
        if meaning == "armour" and item.casefold().endswith("ая") and " " not in item:
            return f"{item} броня" if self._is_armor(f"{item} броня") else item
        return item

    def _is_armor(self, item: str) -> bool:
        return gear.traits(item, self._ruleset).kind in ARMORS

    def _protects(self, item: str) -> bool:
        return gear.protects(self._as_named(item, "armour"), self._ruleset)

    def _unread(self, detail: Detail) -> None:
        self._account.unread(self._who, detail)

    def stowed(self) -> dict[Place, Items]:
        """What is both in the list and in a column such as «Оружие» is there once."""
        things = self._things
        apart = [item for kind in ("weapons", "armour", "shield") for item in things[kind]]
        loose = without(things["things"], [*apart, *things[Place.HANDS], *things[Place.WORN]])
        placed = {place: things[place] for place in Place}
        for place in (Place.HANDS, Place.WORN):
            placed[place] = without(placed[place], apart)
        before = things["things"] + things[Place.HANDS] + things[Place.WORN]
        if twice := without(before, loose + placed[Place.HANDS] + placed[Place.WORN]):
            self._account.note(Choice(Ambiguity.ONCE, format_items(twice), who=self._who))
        shields = tuple(i for i in things["armour"] if self._protects(i) and not self._is_armor(i))
        placed[Place.WORN] += without(things["armour"], shields)
        return stow(placed, things["weapons"] + things["shield"] + shields, loose, self._ruleset)
