"""A hero in each row under a header. On a turned plane, that is a hero in each column."""

from collections.abc import Iterator
from dataclasses import replace

from rules.model.ruleset import Ruleset
from rules.russian.nominative import nominative
from rules.russian.text import fold
from sheets_sync.importing import values
from sheets_sync.importing.blocks import Block, Entry, Fact, is_bonus_of
from sheets_sync.importing.inline import facts_within
from sheets_sync.importing.plane import Plane
from sheets_sync.importing.table.contents import name_head, other_heads, sample
from sheets_sync.importing.table.headers import Head, Header, headers_at
from sheets_sync.importing.table.weeding import weed
from sheets_sync.importing.vocabulary import ABILITIES, LISTS, NAMES, NUMBERS, TAKEN, words_of
from sheets_sync.tabs.grid import Cell

MOST_HEADERS = 150  # rows tried on one tab, the likeliest first
MOST_ENTRIES = 100  # more than a game takes, so a longer list is still known to be too long
_WIDEST_GAP = 12


def tables(plane: Plane, ruleset: Ruleset) -> Iterator[Block]:
    def promise(row: int) -> int:
        said = set(plane.labels[row].values())
        return len(said & TAKEN) + 2 * bool(said & (NAMES | {"holder"}))

    rows = sorted((row for row in plane.labels if promise(row) >= 2), key=promise, reverse=True)
    for row in sorted(rows[:MOST_HEADERS]):
        for header in headers_at(plane, row):
            if name := name_head(plane, header):
                block = _Table(plane, header, name, ruleset).read()
                if block.entries or block.strangers:
                    yield block


class _Table:
    def __init__(self, plane: Plane, header: Header, name: Head, ruleset: Ruleset) -> None:
        self._plane, self._header, self._name = plane, header, name
        self._words = plane.words
        self._heads = other_heads(plane, header, name, ruleset)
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
        self._has_lines = False  # see `_adds_to_hero`
        self._labels = [head.column for head in self._heads if head.meaning == "labels"]
        self._others = False  # under a caption such as «НПС»

    def _caption(self) -> str:
        plane, header = self._plane, self._header
        if self._words.of_others(self._name.text):
            return self._name.text
        if not plane.turned:
            over = plane.caption(header.bottom, self._columns)
            if self._words.speaks_of("edition", over):
                return over  # «Сессия 2» is a header's word too
            return plane.caption(
                header.top, range(max(self._columns.start - 1, 0), self._columns.stop)
            )
        for column in range(self._name.column - 1, self._columns.start - 1, -1):
            if plane.text(header.bottom, column) and not sample(plane, header, column):
                return plane.text(header.bottom, column)
        upright = replace(plane, turned=False)
        return upright.caption(self._columns.start, range(header.top, header.bottom + 3))

    def read(self) -> Block:
        plane, block, last = self._plane, self._block, self._header.bottom
        for row in range(last + 1, plane.height):
            if not (filled := list(plane.filled(row, self._columns))):
                if row - last > _WIDEST_GAP:
                    break
                continue
            if plane.text(row, self._name.column).startswith("("):
                continue  # hints such as «(впишите имя)»
            if row == self._header.bottom + 1 and self._holds_units(row, filled):
                continue
            if row == last + 1 and self._adds_to_hero(row, filled):
                last = row
                continue
            if self._is_header(row, filled) or len(block.entries) >= MOST_ENTRIES:
                break
            if row > last + 1 and not plane.merged_from(row, self._name.column):
                self._open = None
            self._take(row, filled)
            last = row
        weed(block, self._bare, self._words)
        return block

    def _holds_units(self, row: int, filled: list[int]) -> bool:
        """«ед.», «бонус», «зм» under the header, beside no name."""
        plane = self._plane
        texts = [text for column in filled if (text := values.written(plane.cell(row, column)))]
        named = values.written(plane.cell(row, self._name.column))
        return not named and all(text.islower() and not text[0].isdigit() for text in texts)

    def _adds_to_hero(self, row: int, filled: list[int]) -> bool:
        """A line of its own under each hero, such as «Вещи: меч». The first hero sets the pattern:
        one under the last alone is everybody's."""
        plane, first = self._plane, self._plane.text(row, filled[0])
        if not self._open or not (self._has_lines or len(self._block.entries) == 1):
            return False
        if (meaning := plane.label(row, filled[0])) in LISTS and filled[0] <= self._name.column:
            rest = [column for column in filled[1:] if plane.label(row, column) in ("", "shield")]
            facts = [Fact(meaning, first, plane.cell(row, column)) for column in rest]
            facts *= len(rest) == len(filled) - 1
        else:
            facts = facts_within(first, self._words) if len(filled) == 1 else []
        if facts:
            self._has_lines = True
            self._open.facts += facts
            self._block.spots |= {plane.spot(row, column) for column in filled}
        return bool(facts)

    def _is_header(self, row: int, filled: list[int]) -> bool:
        """Of the next table, or a line of a form's labels."""
        plane = self._plane
        said = {c: plane.label(row, c) for c in filled if plane.label(row, c)}
        said = {column: meaning for column, meaning in said.items() if column not in self._labels}
        if not said:
            return False
        first, meanings = said.get(self._name.column), set(said.values())
        if len(said) == 1 and first and self._is_like_the_rest(row):
            return False  # a hero called «Воля»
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

    def _is_like_the_rest(self, row: int) -> bool:
        """Under a header for names, it has a figure in each of several columns for figures."""
        wanted = {head.meaning for head in self._heads} & NUMBERS
        given = Entry("", self._facts(row)).numbers
        return self._name.meaning in NAMES and len(wanted) > 1 and given >= wanted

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
            elif (cell.blank and head.meaning != "dinner") or head.meaning in ("labels", "out of"):
                continue
            elif head.meaning == "labelled":
                spot = row, head.column - 1
                facts.append(Fact(plane.label(*spot) or "other", plane.text(*spot), cell))
            elif head.meaning == "supplies" and (count := values.figure(cell)):
                thing = Cell(nominative(head.text.strip(" :").lower(), 2))
                facts.append(Fact("things", head.text, thing, count.number))
            elif head.meaning in ("", "group") and (inner := facts_within(cell.text, self._words)):
                facts += inner
            elif not cell.blank or cell.value is False:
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
        elif namesake or (not block.name_meaning and plane.label(row, self._name.column)):
            block.skipped.append(name)
            block.foreign += bool(namesake and len(block.skipped) == 3)  # a log names people often
            self._open = None
        else:
            if alone and self._open and not plane.merged_from(row, self._name.column + 1):
                self._bare.append(entry)
            block.entries.append(entry)
            self._open = entry
        if self._open:
            plain = (column for column in filled if column not in self._labels)
            labelled = (c for c in plain if plane.label(row, c) in TAKEN - NAMES)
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
        elif any(is_bonus_of(bonus, score) for bonus in entry.facts for score in hero.facts):
            hero.facts += [fact for fact in entry.facts if fact.meaning in ABILITIES]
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
            and not any(f.cell.formula for f in entry.facts)
        )

    def _is_npc(self, entry: Entry) -> bool:
        marks = [fact.cell.text for fact in entry.facts if fact.meaning in ("player", "status")]
        if entry.name.startswith(("↳", "↪", "└", "⤷")):
            return True  # somebody's beast, hung under their line
        aside = values.split_name(entry.name)[1]
        return any(self._words.is_one_of("npc", mark) for mark in (*marks, aside))


def _contradicts(one: Entry, other: Entry) -> bool:
    known = {fact.meaning: fact.cell.text for fact in one.facts if fact.meaning in NUMBERS}
    return any(known.get(f.meaning, f.cell.text) != f.cell.text for f in other.facts)
