"""From what is written about somebody to a character's fields."""

from rules.characters.arrivals import stow
from rules.model import gear, limits
from rules.model.character import Items, Place
from rules.model.effects import conditions
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS
from rules.russian.text import clip, split_list
from sheets_sync.importing import values
from sheets_sync.importing.blocks import Entry, Fact, is_bonus_of
from sheets_sync.importing.party import Hero
from sheets_sync.importing.vocabulary import ABILITIES, LISTS, NUMBERS, THINGS, Vocabulary
from sheets_sync.tabs.grid import Cell

_BOUNDS = limits.BOUNDS | {"health": (0, limits.BOUNDS["max_health"][1])}


def hero_of(entry: Entry, words: Vocabulary, ruleset: Ruleset, one_list: bool) -> Hero:
    """With `one_list`, a «Рюкзак» is all that the sheet has for things, and is sorted too."""
    reader = _Reader(entry, words, ruleset)
    for fact in _in_order(entry.facts, words):
        if values.written(fact.cell) or fact.meaning == "dinner":
            reader.take(
                fact._replace(meaning="things") if one_list and fact.meaning == "backpack" else fact
            )
    return reader.finish()


def _in_order(facts: list[Fact], words: Vocabulary) -> list[Fact]:
    """The first figure for a field counts. Gold goes before silver; a bonus replaces its score."""
    abilities = [fact for fact in facts if fact.meaning in ABILITIES]
    kept = (fact for fact in facts if not any(is_bonus_of(other, fact) for other in abilities))
    return sorted(kept, key=lambda fact: words.is_one_of("small_change", fact.header))


class _Reader:
    def __init__(self, entry: Entry, words: Vocabulary, ruleset: Ruleset) -> None:
        name, aside = values.split_name(entry.name)
        self._hero = Hero({"name": clip(name, limits.NAME_LENGTH)})
        self._dead = any(
            words.is_one_of("dead", mark)
            for mark in (aside, entry.name.split()[-1])
            if mark and mark != name
        )
        self._hero.unread += [("имя", aside)] * bool(aside and not words.is_one_of("dead", aside))
        self._words, self._ruleset = words, ruleset
        self._numbers: dict[str, int] = {}
        self._things: dict[str, Items] = {}
        self._borne: tuple[str, ...] = ()

    def take(self, fact: Fact) -> None:
        hero, meaning, text = self._hero, fact.meaning, values.written(fact.cell)
        if meaning in NUMBERS:
            self._number(fact)
        elif meaning == "abilities":
            bonuses = values.three_bonuses(fact.cell)
            if not bonuses or not all(map(self._set, ABILITIES, bonuses)):
                self._unread(fact)
        elif (
            meaning in LISTS
            and text.startswith(("=", "#"))
            and (fact.cell.formula or fact.cell.broken)
        ):
            self._unread(fact)
        elif meaning in ("armor", "armour") and (figure := values.figure(fact.cell)):
            hero.armor = figure.number
            named = split_list(text.replace("(", ",").replace(")", ""))[1:]
            self._carry(
                "armour",
                tuple(i for i in map(self._as_armor, named) if gear.protects(i, self._ruleset)),
            )
        elif meaning in THINGS or meaning == "armor":
            self._list_things(fact, text)
        elif meaning == "conditions":
            self._conditions(fact, text)
        elif meaning in LISTS:
            self._text(fact, text)
        elif meaning == "dinner":
            hero.values["dinner"] = values.is_yes(fact.cell)
        elif meaning == "player":
            hero.player = hero.player or clip(" ".join(text.split()), limits.NAME_LENGTH)
        elif meaning == "status":
            self._dead |= self._words.is_one_of("dead", text)

    def _number(self, fact: Fact) -> None:
        field = fact.meaning
        if not (figure := values.figure(fact.cell, field)):
            self._unread(fact)
            return
        if figure.out_of is not None and self._words.puts_maximum_first(fact.header):
            figure = values.Figure(figure.out_of, figure.number, figure.whole)
        # Of «1/2» slots one is spent, and two is how many there are.
        is_top = figure.out_of is not None and field in ("spell_slots", "max_health")
        taken = self._set(field, (figure.out_of or 0) if is_top else figure.number)
        if taken and field == "health" and figure.out_of is not None:
            taken = self._set("max_health", figure.out_of)
        if not (taken and figure.whole):
            self._unread(fact)

    def _set(self, field: str, number: int) -> bool:
        low, high = _BOUNDS.get(field) or (1, self._ruleset.growth.top_level)
        return low <= number <= high and self._numbers.setdefault(field, number) == number

    def _list_things(self, fact: Fact, text: str) -> None:
        meaning = "armour" if fact.meaning == "armor" else fact.meaning
        if values.is_yes(fact.cell) and meaning == "shield":
            self._carry(meaning, ("щит",))
            return
        if values.fit("things", fact.cell) < 0 or values.is_yes(fact.cell):
            if text != "0":
                self._unread(fact)
            return
        items, refused = values.things(text)
        self._hero.unread += [(fact.header, clip(entry, 60)) for entry in refused]
        if meaning == "armour":
            items = tuple(map(self._as_armor, items))
        if meaning == "shield":
            items = tuple(i if gear.protects(i, self._ruleset) else f"{i} щит" for i in items)
        if meaning in ("weapons", "hands", "things"):
            items = tuple(part for item in items for part in self._halves(item))
        if fact.times is not None and len(items) == 1 and 0 <= fact.times <= limits.ITEMS_IN_PLACE:
            items *= fact.times
        if sum(map(len, self._things.values())) + len(items) > limits.ITEMS_IN_PLACE:
            self._unread(fact)
        else:
            self._carry(meaning, items)

    def _halves(self, item: str) -> list[str]:
        """«меч и щит» is two things, and «трут и огниво» one."""
        parts = item.split(" и ")
        arms = (gear.traits(part, self._ruleset) != gear.UNARMED.traits for part in parts)
        if len(parts) == 1 or "(" in item or not all(arms):
            return [item]
        return list(values.things(", ".join(parts))[0]) or [item]

    def _as_armor(self, item: str) -> str:
        """Under «Броня», «кожаная» and «тяжёлая» name armour."""
        fuller = f"{item} броня"
        adjective = item.casefold().endswith("ая") and " " not in item
        return fuller if adjective and gear.traits(fuller, self._ruleset).kind in ARMORS else item

    def _carry(self, meaning: str, items: Items) -> None:
        self._things[meaning] = self._things.get(meaning, ()) + items

    def _conditions(self, fact: Fact, text: str) -> None:
        for entry in values.entries(text):
            try:
                found = () if self._words.is_one_of("well", entry) else conditions.parse(entry)
            except Refusal:
                found = None
            if (
                found is None
                or len({*map(conditions.key, self._borne + found)}) > limits.CONDITIONS
            ):
                self._hero.unread.append((fact.header, clip(entry, 60)))
            else:
                self._borne += found

    def _text(self, fact: Fact, text: str) -> None:
        field, is_notes = fact.meaning, fact.meaning == "notes"
        if not is_notes and values.fit(field, fact.cell) < 0:
            self._unread(fact)
            return
        parts = [
            str(self._hero.values.get(field, "")),
            text if is_notes else ", ".join(values.entries(text)),
        ]
        joined = ("\n" if is_notes else ", ").join(filter(None, parts))
        if len(joined) > limits.TEXT_LENGTH:
            self._hero.unread.append(
                (fact.header, "…" + clip(joined[limits.TEXT_LENGTH - 1 :], 40))
            )
        self._hero.values[field] = clip(joined, limits.TEXT_LENGTH)

    def _unread(self, fact: Fact) -> None:
        self._hero.unread.append(
            (fact.header, clip(" ".join(values.written(fact.cell).split()), 60))
        )

    def _count_money(self) -> None:
        """With no figure for coins, «35 золотых» among the things is that figure."""
        for place, items in self._things.items():
            for item in items:
                purse = values.figure(Cell(item)) if values.is_money(Cell(item)) else None
                if purse and "coins" not in self._numbers and self._set("coins", purse.number):
                    index = items.index(item)
                    self._things[place] = items[:index] + items[index + 1 :]

    def finish(self) -> Hero:
        self._count_money()
        hero, numbers, things = self._hero, self._numbers, self._things
        if numbers.get("health"):
            numbers.setdefault("max_health", numbers["health"])
            if numbers["health"] > numbers["max_health"]:
                hero.unread.append(("здоровье выше максимума", str(numbers["health"])))
                numbers["health"] = numbers["max_health"]
        if self._dead:
            numbers["health"] = 0
        if spells := split_list(str(hero.values.get("spells", ""))):
            numbers.setdefault("spell_slots", min(len(spells), _BOUNDS["spell_slots"][1]))
        placed = {place: things.get(place.value, ()) for place in Place}
        placed[Place.WORN] += tuple(i for i in things.get("armour", ()) if not self._is_shield(i))
        shields = things.get("shield", ()) + tuple(
            filter(self._is_shield, things.get("armour", ()))
        )
        stowed = stow(
            placed, things.get("weapons", ()) + shields, things.get("things", ()), self._ruleset
        )
        hero.values |= numbers
        if self._borne:
            hero.values["conditions"] = self._borne
        hero.values |= {place.value: items for place, items in stowed.items() if items}
        return hero

    def _is_shield(self, item: str) -> bool:
        return (
            gear.protects(item, self._ruleset)
            and gear.traits(item, self._ruleset).kind not in ARMORS
        )
