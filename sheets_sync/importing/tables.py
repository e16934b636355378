"""A hero in each row under a header. On a turned plane, that is a hero in each column."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.model import gear
from rules.model.ruleset import Ruleset
from rules.model.tags import Kind
from rules.russian.text import fold
from sheets_sync.importing import values
from sheets_sync.importing.blocks import Block, Entry, Fact
from sheets_sync.importing.headers import Head, Header, headers_at
from sheets_sync.importing.plane import Plane
from sheets_sync.importing.vocabulary import HALVES, LISTS, NAMES, NUMBERS, TAKEN, THINGS, words_of
from sheets_sync.tabs.grid import Cell

MOST_HEADERS = 150  # rows tried on one tab, the likeliest first
MOST_ENTRIES = 100  # more than a game takes, so a longer list is still known to be too long
_WIDEST_GAP = 12
_SAMPLE = 8
_MONEY = re.compile(r"\d[\d ]* ?(?:зм|зол\w*|монет\w*|gp|gold)\.?")


def tables(plane: Plane, ruleset: Ruleset) -> Iterator[Block]:
    def promise(row: int) -> int:
        said = set(plane.labels[row].values())
        return len(said & TAKEN) + 2 * bool(said & (NAMES | {"holder"}))

    rows = sorted((row for row in plane.labels if promise(row) >= 2), key=promise, reverse=True)
    for row in sorted(rows[:MOST_HEADERS]):
        for header in headers_at(plane, row):
            if name := _name_head(plane, header):
                block = _Table(plane, header, name, ruleset).read()
                if block.entries or block.strangers:
                    yield block


def _sample(plane: Plane, header: Header, column: int) -> list[Cell]:
    return [plane.cell(row, column) for row in header.body if plane.text(row, column)][:_SAMPLE]


def _name_head(plane: Plane, header: Header) -> Head | None:
    """«Персонаж» before «Имя»; without either, the column that looks most like names."""

    def likeness(head: Head) -> float:
        texts = [cell.text for cell in _sample(plane, header, head.column)]
        good = [t for t in texts if values.is_namelike(t) and not plane.words.meaning(t)]
        return len({text for text in good if not text.islower()}) / (len(texts) + 0.5)

    first = {head.meaning: head for head in reversed(header.heads)}
    if "character" in first and "name" in first and not likeness(first["character"]):
        return first["name"] if likeness(first["name"]) else first["character"]
    if named := first.get("character") or first.get("name"):
        return named
    edge = next((h.column for h in header.heads if h.meaning in NUMBERS | LISTS), 0)
    free = [h for h in header.heads if h.meaning in ("", "group", "holder") and h.column < edge]
    best = max(free, key=likeness, default=None)
    if best and likeness(best) > 0.35:
        return best
    return first.get("holder") or first.get("player")


class _Table:
    def __init__(self, plane: Plane, header: Header, name: Head, ruleset: Ruleset) -> None:
        self._plane, self._header, self._name, self._ruleset = plane, header, name, ruleset
        self._words = plane.words
        self._heads = self._by_contents([head for head in header.heads if head is not name])
        used = [name.column, *(h.column for h in self._heads if h.text or h.meaning)]
        self._columns = range(min(used), max(used) + 1)
        self._block = Block(
            plane.page.title,
            "columns" if plane.turned else "rows",
            [],
            {plane.spot(r, c) for r in range(header.top, header.bottom + 1) for c in used},
            name.text,
            name.meaning if name.meaning in (*NAMES, "holder") else "",
            self._caption(),
            sum(head.meaning == "foreign" for head in self._heads),
            places=any(head.meaning in ("hands", "worn") for head in self._heads),
        )
        self._open: Entry | None = None  # whom a row without a name continues
        self._bare: list[Entry] = []  # names with nothing beside them, next to a hero
        self._others = False  # under a caption such as «НПС»

    def _caption(self) -> str:
        plane, header = self._plane, self._header
        if self._words.of_others(self._name.text):
            return self._name.text
        if not plane.turned:
            return plane.caption(
                header.top, range(max(self._columns.start - 1, 0), self._columns.stop)
            )
        for column in range(self._name.column - 1, self._columns.start - 1, -1):
            if plane.text(header.bottom, column) and not _sample(plane, header, column):
                return plane.text(header.bottom, column)
        upright = replace(plane, turned=False)
        return upright.caption(self._columns.start, range(header.top, header.bottom + 3))

    def _by_contents(self, heads: list[Head]) -> list[Head]:
        """Meanings for columns whose headers say nothing, or say «Имя» beside «Персонаж»."""
        said = {head.meaning for head in heads}
        result: list[Head] = []
        for head in heads:
            meaning, before = head.meaning, result[-1] if result else None
            if meaning in NAMES:
                meaning = "player" if meaning == "name" and "player" not in said else "other"
            elif not meaning and (cells := _sample(self._plane, self._header, head.column)):
                beside = before if before and before.column == head.column - 1 else None
                if not head.text and beside and beside.meaning in LISTS:
                    numeric = all(values.fit("things", cell) < 0 for cell in cells)
                    head, meaning = (
                        replace(head, text=beside.text),
                        "count" if numeric else beside.meaning,
                    )
                elif not head.text and beside and beside.meaning == "health":
                    meaning = "max_health" if values.figure(cells[0]) else ""
                    head = replace(head, text=f"{beside.text} (справа)" if meaning else "")
                else:
                    meaning = self._held(cells, said)
                meaning = "" if meaning in said & NUMBERS else meaning
                said.add(meaning)
            result.append(replace(head, meaning=meaning))
        return result

    def _held(self, cells: list[Cell], said: set[str]) -> str:
        def most(found: Iterator[object]) -> bool:
            return 2 * sum(map(bool, found)) > len(cells)

        def is_gear(cell: Cell) -> bool:
            items = values.things(cell.text[:200])[0]
            known = any(gear.traits(item, self._ruleset).kind is not Kind.GEAR for item in items)
            return known and all(len(item.split()) <= 4 for item in items)

        figures = (values.figure(cell, "health") for cell in cells if len(cell.text) < 9)
        if "health" not in said and most(f and f.out_of and f.number <= f.out_of for f in figures):
            return "health"
        if "coins" not in said and most(_MONEY.fullmatch(fold(cell.text)) for cell in cells):
            return "coins"
        return "things" if not said & THINGS and most(map(is_gear, cells)) else ""

    def read(self) -> Block:
        plane, block, last = self._plane, self._block, self._header.bottom
        for row in range(last + 1, plane.height):
            if not (filled := list(plane.filled(row, self._columns))):
                if row - last > _WIDEST_GAP:
                    break
                continue
            if self._is_header(row, filled) or len(block.entries) >= MOST_ENTRIES:
                break
            if row > last + 1 and not plane.merged_from(row, self._name.column):
                self._open = None
            self._take(row, filled)
            last = row
        self._weed()
        return block

    def _is_header(self, row: int, filled: list[int]) -> bool:
        """Of the next table, or a line of a form's labels."""
        plane = self._plane
        said = {c: plane.label(row, c) for c in filled if plane.label(row, c)}
        if not said:
            return False
        first, meanings = said.get(self._name.column), set(said.values())
        if first in NUMBERS or (first in ("other", "player") and meanings & NUMBERS):
            return True
        figures = (said.get(head.column) for head in self._heads if head.meaning in NUMBERS)
        if not NUMBERS.isdisjoint(figures) and not self._words.is_total(plane.text(row, filled[0])):
            return True
        if Entry("", self._facts(row)).numbers:  # «Герой 1» may be somebody
            return first is None and bool(meanings & NAMES)
        elsewhere = (said.get(head.column) for head in self._heads if head.meaning not in LISTS)
        if "things" in elsewhere:
            return True
        if first in TAKEN | {"holder", "foreign", "other"}:
            return len(filled) > 1 or first not in NAMES
        return len(meanings & (NUMBERS | {"foreign", "count", "holder"})) >= 2 or bool(
            meanings & NAMES
        )

    def _facts(self, row: int) -> list[Fact]:
        plane, facts = self._plane, list[Fact]()
        for head in self._heads:
            cell = plane.cell(row, head.column)
            shared = head.meaning in ("level", "xp", "player") and plane.text(
                row, self._name.column
            )
            if cell.blank and shared and (first := plane.merged_from(row, head.column)):
                cell = plane.cell(*first) if first[1] == head.column else cell
            if head.meaning == "count":
                count = values.figure(cell)
                if count and facts and facts[-1].cell is plane.cell(row, head.column - 1):
                    facts[-1] = facts[-1]._replace(times=count.number)
            elif not cell.blank or (head.meaning == "dinner" and cell.value is False):
                facts.append(Fact(head.meaning, head.text, cell))
        return facts

    def _take(self, row: int, filled: list[int]) -> None:
        plane, block = self._plane, self._block
        name, first = plane.text(row, self._name.column), plane.text(row, filled[0])
        entry = Entry(name, self._facts(row))
        alone = len(filled) == 1
        namesake = next((e for e in block.entries if fold(e.name) == fold(name)), None)
        if alone and filled[0] <= self._name.column and self._turns_section(first):
            self._open = None
            return
        if words_of(name) == [] and self._continues(entry, first):
            pass
        elif self._words.is_total(name or first) or not values.is_namelike(name):
            block.skipped.append(name or first)
            self._open = None
        elif self._others or self._is_npc(entry):
            block.strangers += [name] * bool(entry.facts)
            self._open = None
        elif namesake and not _contradicts(namesake, entry):
            namesake.facts += [
                f for f in entry.facts if f.meaning in LISTS or f not in namesake.facts
            ]
            self._open = namesake
        elif namesake or plane.label(row, self._name.column) in ("group", *HALVES):
            block.skipped.append(name)
            block.foreign += bool(namesake and len(block.skipped) == 3)  # a log names people often
            self._open = None
        else:
            if alone and self._open and not plane.merged_from(row, self._name.column + 1):
                self._bare.append(entry)
            block.entries.append(entry)
            self._open = entry
        if self._open:
            labelled = (c for c in filled if plane.label(row, c) in TAKEN - NAMES)
            block.strays += sum(not plane.text(row, column).islower() for column in labelled)
        if self._open or self._others:
            block.spots |= {plane.spot(row, column) for column in filled}

    def _turns_section(self, caption: str) -> bool:
        if self._words.of_others(caption):
            self._others = True
        elif self._words.speaks_of("party", caption) and len(caption.split()) <= 3:
            self._others = False
        else:
            return False
        return True

    def _continues(self, entry: Entry, first: str) -> bool:
        """A row without a name holds more of the hero's lists, unless it holds sums."""
        if not (hero := self._open) or (entry.numbers and self._words.is_total(first)):
            return False
        lists = [fact for fact in entry.facts if fact.meaning in LISTS]
        if not hero.numbers:  # the name stands over the hero's figures, as a caption would
            hero.facts += entry.facts
        elif entry.numbers == {"health"} and self._is_doubled(hero, entry):
            hero.facts += [
                f._replace(meaning="max_health") if f.meaning == "health" else f
                for f in entry.facts
            ]
        elif lists or not entry.numbers:
            hero.facts += entry.facts
        else:
            return False
        return True

    def _is_doubled(self, hero: Entry, entry: Entry) -> bool:
        """In columns, a hero may take two: one for health and one for its maximum."""
        return (
            self._plane.turned
            and "max_health" not in hero.numbers
            and len(self._block.entries) > 0
            and not any(f.cell.formula for f in entry.facts)
        )

    def _is_npc(self, entry: Entry) -> bool:
        marks = [fact.cell.text for fact in entry.facts if fact.meaning in ("player", "status")]
        aside = values.split_name(entry.name)[1]
        return any(self._words.is_one_of("npc", mark) for mark in (*marks, aside))

    def _weed(self) -> None:
        """A line that says far less than the others do is a caption or a remark, unless a name."""
        block = self._block
        usual = max((len(entry.numbers) for entry in block.entries), default=0)
        kept = []
        for entry in block.entries:
            told = entry.fitting - {"coins", "notes", "status", *THINGS}
            if not entry.fitting - {"notes", "status"}:
                known = any(f.meaning == "other" for f in entry.facts) or entry in self._bare
                is_hero = known and entry.fit >= 0 and values.is_proper(entry.name)
            elif entry.fit <= 0 or entry.name.rstrip().endswith(":"):
                is_hero = entry.fit > 0 and bool(told)
            else:
                is_hero = bool(told) or usual < 2 or values.is_proper(entry.name)
            if is_hero:
                kept.append(entry)
            else:
                block.skipped.append(entry.name)
        block.entries = kept
        facts = (fact for entry in kept for fact in entry.facts if fact.meaning not in TAKEN)
        block.unused = list(dict.fromkeys(fact.header for fact in facts))


def _contradicts(one: Entry, other: Entry) -> bool:
    known = {fact.meaning: fact.cell.text for fact in one.facts if fact.meaning in NUMBERS}
    return any(known.get(f.meaning, f.cell.text) != f.cell.text for f in other.facts)
