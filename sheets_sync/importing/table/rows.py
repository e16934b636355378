"""A hero in each row under a header. On a turned page, that is a hero in each column."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.russian.text import fold
from sheets_sync.importing import values
from sheets_sync.importing.inline import details_within
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Listing, Spot, is_bonus_of
from sheets_sync.importing.table.contents import name_head, other_heads, sample
from sheets_sync.importing.table.headers import Head, Header, header_over, headers_at
from sheets_sync.importing.table.remarks import mark_remarks, mark_sections, remark
from sheets_sync.importing.vocabulary import ABILITIES, LISTS, NAMES, NUMBERS, TAKEN, words_of

MOST_HEADERS = 150  # rows tried on one tab, the likeliest first
MOST_ROWS = 120  # more than a game takes, so a longer list is still known to be too long
_WIDEST_GAP = 12
# In cells. A tab that is all headers would otherwise take minutes; what is not tried is named.
_MOST_EFFORT, _TRYING_A_LABEL = 6000, 5


def tables(page: LabelledPage) -> list[Listing]:
    def promise(row: int) -> int:
        said = set(page.labels[row].values())
        is_named = said & (NAMES | {"holder", "title"}) or said >= {
            "foreign",
            "health",
        }  # «Название»
        return len(said & TAKEN) + 2 * bool(is_named)

    rows = sorted((row for row in page.labels if promise(row) >= 2), key=promise, reverse=True)
    found, effort = [], 0
    for row in rows[:MOST_HEADERS]:
        effort += _TRYING_A_LABEL * len(page.labels[row])
        for header in headers_at(page, row):
            if effort < _MOST_EFFORT and (name := name_head(page, header)):
                table = _Table(page, header, name)
                found.append(table.read(pointed=False))
                effort += table.effort
        if effort >= _MOST_EFFORT:
            break
    return sorted(
        (each for each in found if each.candidates), key=lambda each: page.spot(*each.at[1:])
    )


def pointed_table(page: LabelledPage, names: int) -> Listing:
    """The GM has said where the names are, so whatever stands there is somebody."""
    header = header_over(page, names)
    return _Table(page, header, replace(header.heads[names], meaning="name")).read(pointed=True)


def told_apart(page: LabelledPage, heads: list[Head]) -> list[Head]:
    """A column is known by its header, so no two may have the same, but for one list's."""
    times = Counter(head.text for head in heads if head.meaning not in {*LISTS, "out of"})

    def named(head: Head) -> str:
        line = page.line_name(head.column)
        if not head.text:
            return line
        return f"{head.text}, {line}" if times[head.text] > 1 else head.text

    return [replace(head, text=named(head)) for head in heads]


class _Table:
    def __init__(self, page: LabelledPage, header: Header, name: Head) -> None:
        self._page, self._header, self._name = page, header, name
        self._words = page.words
        heads = other_heads(page, header, name)
        used = [name.column]
        used += [h.column for h in heads if h.text or h.meaning or sample(page, header, h.column)]
        self._columns = range(min(used), max(used) + 1)
        self._heads = told_apart(page, [head for head in heads if head.column in self._columns])
        labels = {page.spot(r, c) for r in range(header.top, header.bottom + 1) for c in used}
        self._listing = Listing(
            page.locate(header.top, name.column),
            "columns" if page.turned else "rows",
            [],
            set(labels),
            labels,
            name.text,
            name.meaning if name.meaning in (*NAMES, "holder", "title", "player") else "",
            self._caption(),
            sum(head.meaning == "foreign" for head in self._heads),
            places=any(head.meaning in ("hands", "worn") for head in self._heads),
        )
        self._open: Candidate | None = None  # whom a row without a name continues
        self._named: dict[str, Candidate] = {}
        self._bare: list[Candidate] = []
        self._above: dict[int, Spot] = {}  # the last filled cell of each column
        self.effort = 0  # the cells that have been looked at
        self._has_lines = False  # see `_adds_to_hero`
        self._labels = [head.column for head in self._heads if head.meaning == "labels"]

    def _caption(self) -> str:
        page, header = self._page, self._header
        if self._words.of_others(self._name.text):
            return self._name.text
        if not page.turned:
            over = page.caption(header.bottom, self._columns)
            if self._words.speaks_of("edition", over):
                return over  # «Сессия 2» is a header's word too
            return page.caption(
                header.top, range(max(self._columns.start - 1, 0), self._columns.stop)
            )
        for column in range(self._name.column - 1, self._columns.start - 1, -1):
            if page.text(header.bottom, column) and not sample(page, header, column):
                return page.text(header.bottom, column)
        upright = replace(page, turned=False)
        return upright.caption(self._columns.start, range(header.top, header.bottom + 3))

    def read(self, pointed: bool) -> Listing:
        page, listing, last = self._page, self._listing, self._header.bottom
        for row in range(last + 1, page.height):
            if not (filled := list(page.filled(row, self._columns))):
                if row - last > _WIDEST_GAP:
                    break
                continue
            self.effort += len(filled)
            name = values.written(page.cell(row, self._name.column))
            if name.startswith("(") or (not name and row == self._header.bottom + 1):
                continue  # hints such as «(впишите имя)», or units
            if row == last + 1 and self._adds_to_hero(row, filled):
                last = row
                continue
            is_full = len(listing.rows) >= MOST_ROWS or self.effort > _MOST_EFFORT
            if is_full or (not pointed and self._is_header(row, filled)):
                break
            if pointed and page.label(row, self._name.column) in NAMES | {"foreign"}:
                continue  # the header again, or «Сессия 2» over it
            if row > last + 1 and not page.merged_from(row, self._name.column):
                self._open = None
            self._take(row, filled)
            last = row
        if not pointed:
            mark_remarks(listing, self._bare, self._words)
        if listing.rows:
            mark_sections(listing, self._words)
        if page.turned and len(listing.rows) == 1:  # one hero's, so other tabs may have the like
            listing.shape, hero = "form", listing.rows[0]
            hero.details = [detail._replace(labelled=True) for detail in hero.details]
        return listing

    def _adds_to_hero(self, row: int, filled: list[int]) -> bool:
        """A line of its own under each hero, such as «Вещи: меч». The first hero sets the pattern:
        one under the last alone is everybody's."""
        page, first = self._page, self._page.text(row, filled[0])
        if not self._open or not (self._has_lines or len(self._listing.candidates) == 1):
            return False
        details = []
        if (meaning := page.label(row, filled[0])) in LISTS and filled[0] <= self._name.column:
            if all(page.label(row, column) in ("", "shield") for column in filled[1:]):
                details = [page.detail(meaning, first, (row, c), True) for c in filled[1:]]
        elif len(filled) == 1:
            details = details_within(first, page.locate(row, filled[0]), self._words)
        if details:
            self._has_lines = True
            self._open.details += details
            self._listing.spots |= {page.spot(row, column) for column in filled}
            self._listing.labels.add(page.spot(row, filled[0]))
        return bool(details)

    def _is_header(self, row: int, filled: list[int]) -> bool:
        """Of the next table, or a line of a form's labels."""
        page = self._page
        said = {c: page.label(row, c) for c in filled if page.label(row, c)}
        said = {column: meaning for column, meaning in said.items() if column not in self._labels}
        if not said:
            return False
        first, meanings = said.get(self._name.column), set(said.values())
        given = self._candidate(row).numbers
        wanted = {head.meaning for head in self._heads} & NUMBERS
        is_like_the_rest = self._name.meaning in NAMES and len(wanted) > 1 and given >= wanted
        if len(said) == 1 and (is_like_the_rest or (len(given) > 1 and not first)):
            return False  # a hero called «Воля», or «ур. 2» among a hero's numbers
        if first in NUMBERS or (first in ("other", "player") and meanings & NUMBERS):
            return True
        numbers = (said.get(head.column) for head in self._heads if head.meaning in NUMBERS)
        if not NUMBERS.isdisjoint(numbers) and not self._words.is_total(page.text(row, filled[0])):
            return True
        if given:  # «Герой 1» may be somebody
            return first is None and bool(meanings & NAMES)
        elsewhere = (said.get(head.column) for head in self._heads if head.meaning not in LISTS)
        if "things" in elsewhere:
            return True
        if first in TAKEN | {"holder", "foreign", "other"}:
            return len(filled) > 1 or first not in NAMES
        return len(meanings & (NUMBERS | {"foreign", "count", "holder"})) >= 2 or bool(
            meanings & NAMES
        )

    def _candidate(self, row: int) -> Candidate:
        name, at = (
            self._page.text(row, self._name.column),
            self._page.locate(row, self._name.column),
        )
        return Candidate(name, at, list(self._details(row, bool(name))), names=[at])

    def _details(self, row: int, named: bool) -> Iterator[Detail]:
        page = self._page
        for head in self._heads:
            spot = row, head.column
            if not page.cell(*spot).blank:
                self._above[head.column] = spot
            elif named and (above := self._above.get(head.column)) and page.spans(above, row):
                spot = above
            cell = page.cell(*spot)
            if head.meaning in ("labels", "out of"):
                self._listing.labels.add(page.spot(*spot))
            elif cell.blank and not (head.meaning == "dinner" and cell.value is False):
                continue
            elif head.meaning == "labelled":
                label = row, head.column - 1
                header = page.text(*label) or head.text
                yield page.detail(page.label(*label) or "other", header, spot, True)
            elif head.meaning in ("", "group"):
                inner = details_within(cell.text, page.locate(*spot), self._words)
                yield from inner or [page.detail("", head.text, spot)]
            else:
                yield page.detail(head.meaning, head.text, spot)

    def _take(self, row: int, filled: list[int]) -> None:
        page, listing, new = self._page, self._listing, self._candidate(row)
        first, alone = page.text(row, filled[0]), len(filled) == 1
        if alone and filled[0] <= self._name.column and self._is_caption(first):
            at = page.locate(row, filled[0])
            self._add_remark(Candidate(first, at, names=[at]))
        elif not words_of(new.name) and self._continues(new, first):
            pass
        elif self._is_nobody(new, row, first):
            self._add_remark(new)
        elif earlier := self._continued_by_name(new):
            earlier.details += new.details
            earlier.names += new.names
            self._open = earlier
        else:
            if alone and self._open and not page.merged_from(row, self._name.column + 1):
                self._bare.append(new)
            listing.rows.append(new)
            self._open = self._named[fold(new.name)] = new
        if self._open:
            plain = (column for column in filled if column not in self._labels)
            labelled = (c for c in plain if page.label(row, c) in TAKEN - NAMES)
            listing.strays += sum(not page.text(row, column).islower() for column in labelled)
            listing.spots |= {page.spot(row, column) for column in filled}

    def _add_remark(self, row: Candidate) -> None:
        if words_of(row.name):
            self._listing.rows.append(remark(row, self._words))
        self._open = None

    def _is_caption(self, text: str) -> bool:
        is_short = len(text.split()) <= 3
        return self._words.of_others(text) or (is_short and self._words.speaks_of("party", text))

    def _is_nobody(self, new: Candidate, row: int, first: str) -> bool:
        if self._words.is_total(new.name or first) or not values.is_namelike(new.name):
            return True
        if not self._listing.name_meaning and self._page.label(row, self._name.column):
            return True
        marks = [each.cell.text for each in new.details if each.meaning in ("player", "status")]
        aside = values.split_name(new.name)[1]
        return any(self._words.is_one_of("npc", mark) for mark in (*marks, aside))

    def _continued_by_name(self, new: Candidate) -> Candidate | None:
        """A row that repeats a name and none of the numbers holds more about the same hero."""
        earlier = self._named.get(fold(new.name))
        return earlier if earlier and not (new.numbers and new.numbers & earlier.numbers) else None

    def _continues(self, new: Candidate, first: str) -> bool:
        """A row without a name holds more of the hero's lists, unless it holds sums."""
        if not (hero := self._open) or (new.numbers and self._words.is_total(first)):
            return False
        lists = any(detail.meaning in LISTS for detail in new.details)
        if not hero.numbers:  # the name stands over the hero's numbers, as a caption would
            hero.details += new.details
        elif new.numbers == {"health"} and self._is_doubled(hero, new):
            hero.details += [
                d._replace(meaning="max_health", header=f"{d.header} (справа)")
                if d.meaning == "health"
                else d
                for d in new.details
            ]
        elif any(is_bonus_of(bonus, score) for bonus in new.details for score in hero.details):
            bonuses = (detail for detail in new.details if detail.meaning in ABILITIES)
            hero.details += [d._replace(header=f"{d.header} (бонус)") for d in bonuses]
        elif lists or all(d.labelled for d in new.details if d.meaning in new.numbers):
            hero.details += new.details
        else:
            return False
        return True

    def _is_doubled(self, hero: Candidate, new: Candidate) -> bool:
        """In columns, a hero may take two: one for health and one for its maximum."""
        has_formula = any(detail.cell.formula for detail in new.details)
        return self._page.turned and "max_health" not in hero.numbers and not has_formula
