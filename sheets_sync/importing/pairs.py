"""Which value belongs to which label, on a tab that is no table."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile

from sheets_sync.importing import values
from sheets_sync.importing.inline import details_within
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import UNHEADED_COUNT, Detail, Spot
from sheets_sync.importing.vocabulary import (
    ABILITIES,
    HALVES,
    LISTS,
    NAMES,
    NUMBERS,
    TAKEN,
    THINGS,
    words_of,
)

MOST_LABELS = 1800  # on one tab: thirty for each of the most heroes that a game takes
_INLINE_ROWS = 400
_LONGEST_LIST = 80
_RIGHT, _DOWN, _UP = (0, 1), (1, 0), (-1, 0)


@dataclass
class Pair:
    row: int
    column: int
    meaning: str
    details: list[Detail] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    caption: str = ""  # such as «Общак», over a pair that is not the hero's


def pairs(page: LabelledPage, taken: set[Spot]) -> list[Pair]:
    """In reading order."""
    reader = _Reader(page, taken)
    found = [*reader.inline(), *reader.labelled()]
    return sorted(found, key=lambda pair: (pair.row, pair.column))


class _Reader:
    def __init__(self, page: LabelledPage, taken: set[Spot]) -> None:
        self._page, self._used = page, set(taken)
        self._ways: dict[Spot, Spot] = {}
        self._times = Counter[Spot]()
        numbers = ((r, c) for r, line in page.labels.items() for c in line if line[c] in NUMBERS)
        self._capitalises = not any(page.text(*s).islower() for s in islice(numbers, 20))

    def inline(self) -> Iterator[Pair]:
        page = self._page
        found = (
            (row, column, details)
            for row in sorted(self._page.source.grid)[:_INLINE_ROWS]
            for column, cell in self._page.source.grid[row].items()
            if isinstance(cell.value, str) and (row, column) not in self._used
            if (details := details_within(cell.value, page.locate(row, column), page.words))
        )
        for row, column, details in islice(found, MOST_LABELS):
            self._used.add((row, column))
            yield from (Pair(row, column, f.meaning, [f], [(row, column)]) for f in details)
            beside = (row, column + 1)
            if details[-1].meaning in NUMBERS and values.is_money(page.cell(*beside)):
                self._used.add(beside)
                yield Pair(
                    *beside, "coins", [page.detail("coins", "Монеты", beside, True)], [beside]
                )

    def labelled(self) -> Iterator[Pair]:
        """Labels with one possible value choose first, and lists last: they take what is left."""
        page = self._page
        spots = ((r, c) for r in sorted(page.labels) for c in sorted(page.labels[r]))
        labels = [s for s in islice(spots, MOST_LABELS) if s not in self._used]
        single = [spot for spot in labels if page.label(*spot) not in LISTS | {"group", "count"}]
        single = [
            s
            for s in single
            if self._is_label(*s) and not page.words.is_one_of("place", page.text(*s))
        ]
        for row, column in self._under_figures(single):
            yield self._single((row, column), (_UP, (row - 1, column)))
        for patient in (True, False):
            for spot in single:
                ways = [] if spot in self._used else self._open_ways(spot)
                if len(ways) == 1 or (ways and not patient):
                    yield self._single(spot, self._likeliest(spot, ways))
        for spot in labels:
            if page.label(*spot) in LISTS and spot not in self._used and not self._is_value(*spot):
                pair = self._list(spot)
                if pair.details:
                    yield pair

    def _under_figures(self, labels: list[Spot]) -> list[Spot]:
        """A printed sheet has its labels under the boxes. It shows in more labels having a figure
        above them than below or beside."""
        page = self._page

        def having(way: Spot) -> list[Spot]:
            near = (((r, c), (r + way[0], c + way[1])) for r, c in figures)
            return [
                s
                for s, there in near
                if self._is_free(*there) and values.number_in(page.cell(*there), page.label(*s))
            ]

        figures = [s for s in labels if page.label(*s) in NUMBERS | {"armor", "other", *HALVES}]
        under = having(_UP)
        if len(under) <= max(len(having(_DOWN)), len(having(_RIGHT)), 1):
            return []
        words = (s for s in labels if s not in figures and not self._open_ways(s))
        return under + [(row, column) for row, column in words if self._is_free(row - 1, column)]

    def _is_label(self, row: int, column: int) -> bool:
        """«щит», «рюкзак» and «кошелёк» are also things that a hero may carry."""
        page = self._page
        meaning, text = page.label(row, column), page.text(row, column)
        if meaning in HALVES and page.label(row, column - 1) in NAMES | {"player"}:
            return False  # somebody called Макс
        if self._is_value(row, column):
            return False
        if meaning == "supplies":  # or a line of a list of things
            lines = takewhile(lambda r: page.text(r, column), range(row - 1, -1, -1))
            near = (page.label(row, column - 1), *(page.label(r, column) for r in lines))
            return THINGS.isdisjoint(near)
        if not meaning or text.endswith(":"):
            return bool(text.endswith(":") or meaning)
        if meaning in ("shield", "armour", "armor", "coins") or (
            meaning in THINGS and text.islower()
        ):
            right, below = page.cell(row, column + 1), page.cell(row + 1, column)
            above = page.text(row - 1, column)
            above = above if above.isdigit() or not text.islower() else ""
            if meaning in ("armor", "coins") and re.search(
                r"\d", right.text + below.text[:2] + above[:2]
            ):
                return True
            if meaning not in ("shield", "armour", "armor", "coins", "backpack", "belt"):
                return True
            before = page.label(row, column - 1) in THINGS and not page.label(row, column + 1)
            if meaning == "armour" and not right.text and page.label(row, column - 1):
                return not text.islower() and bool(below.text) and not page.label(row + 1, column)
            return not before and values.fit("things", right) > 0 and not text.islower()
        return True

    def _is_value(self, row: int, column: int) -> bool:
        """«в руках», on a form whose labels begin with capitals."""
        text = self._page.text(row, column)
        is_plain = self._capitalises and text.islower() and not text.endswith(":")
        return is_plain and self._page.label(row, column) in LISTS

    def _is_free(self, row: int, column: int) -> bool:
        if not self._page.text(row, column) or (row, column) in self._used:
            return False
        return not self._is_label(row, column)

    def _next(self, spot: Spot, way: Spot) -> Spot | None:
        """The first cell that way; a wide or merged label leaves blanks before its value."""
        page = self._page
        for step in range(1, 5 if way == _RIGHT else 3):
            row, column = spot[0] + step * way[0], spot[1] + step * way[1]
            if page.text(row, column):
                owned = step > 1 and page.label(row - way[1], column - way[0]) in TAKEN
                owned = owned and way == _DOWN
                return (row, column) if self._is_free(row, column) and not owned else None
        return None

    def _open_ways(self, spot: Spot) -> list[tuple[Spot, Spot]]:
        meaning = self._meaning(spot)
        ways = [(way, there) for way in (_RIGHT, _DOWN) if (there := self._next(spot, way))]
        fits = {there: values.fit(meaning, self._page.cell(*there)) for _, there in ways}
        if meaning in NAMES:
            return [(w, there) for w, there in ways if values.is_namelike(self._page.text(*there))]
        beside = [(w, there) for w, there in ways if sum(there) == sum(spot) + 1]
        return [(way, there) for way, there in ways if fits[there] >= 0] or beside

    def _likeliest(self, spot: Spot, ways: list[tuple[Spot, Spot]]) -> tuple[Spot, Spot]:
        """The nearer value, then the way that the label to the left has gone, or most have."""
        most = _DOWN if self._times[_DOWN] > self._times[_RIGHT] else _RIGHT
        usual = self._ways.get((spot[0], spot[1] - 1), most)
        return min(ways, key=lambda w: (sum(w[1]) - sum(spot), w[0] != usual))

    def _meaning(self, spot: Spot) -> str:
        meaning = self._page.label(*spot)
        if meaning in HALVES:
            row, column = spot
            near = ((r, c) for r in range(row - 2, row + 1) for c in range(column - 3, column + 1))
            return (
                HALVES[meaning] if any(self._page.label(*s) == "health" for s in near) else "other"
            )
        return meaning

    def _single(self, spot: Spot, choice: tuple[Spot, Spot]) -> Pair:
        page, (way, (row, column)) = self._page, choice
        meaning, header = self._meaning(spot), page.text(*spot)
        self._ways[spot] = way
        self._times[way] += 1
        pair = Pair(
            *spot,
            meaning,
            [page.detail(meaning, header, (row, column), True)],
            [spot, (row, column)],
        )
        given = values.number_in(page.cell(row, column), meaning)
        if meaning == "health" and given and given.out_of is None:  # «Здоровье | 4 | / | 6»
            slash = page.text(row, column + 1) == "/"
            beyond = (row, column + 1 + slash)
            headed = way != _RIGHT and page.text(spot[0], beyond[1])
            if self._is_free(*beyond) and values.number_in(page.cell(*beyond)) and not headed:
                pair.details.append(page.detail("max_health", f"{header} (справа)", beyond, True))
                pair.spots.append(beyond)
        beyond = (row + way[0], column + way[1])
        if meaning in ABILITIES and values.is_bonus_of(page.cell(*beyond), page.cell(row, column)):
            pair.details.append(page.detail(meaning, f"{header} (бонус)", beyond, True))
            pair.spots.append(beyond)
        if meaning == "coins":
            pair.caption = self._foreign_caption(spot)
        self._used.update(pair.spots)
        return pair

    def _foreign_caption(self, spot: Spot) -> str:
        above = (spot[0] - 1, spot[1])
        text = self._page.text(*above) if above not in self._used else ""
        return text if self._page.words.of_others(text) else ""

    def _list(self, spot: Spot) -> Pair:
        page, (row, column) = self._page, spot
        pair = Pair(row, column, page.label(*spot), [], [spot], self._foreign_caption(spot))
        right, below = self._next(spot, _RIGHT), self._next(spot, _DOWN)
        if below and pair.meaning in THINGS and values.fit("things", page.cell(*below)) < 0:
            below = (below[0], column + 1)  # the lines are numbered
        if right and values.fit(pair.meaning, page.cell(*right)) < 0:
            right = None
        if right and (right[1] == column + 1 or not below):
            while self._is_free(*right) and len(pair.details) < _LONGEST_LIST:
                self._add_line(pair, right, across=True)
                right = (right[0] + 1, right[1])
                if page.text(right[0], column):
                    break
        elif below:
            names = [
                c for c, said in page.labels[row].items() if said in NAMES and page.text(row + 1, c)
            ]
            for line in range(below[0], below[0] + _LONGEST_LIST):
                text = page.text(line, below[1])
                if line > row + 1 and any(self._is_free(line, c) for c in names):
                    break  # it is a table, and this is somebody else's line
                if not self._is_free(line, below[1]) or self._ends_list(text):
                    break
                self._add_line(pair, (line, below[1]), across=False)
        self._used.update(pair.spots if pair.details else ())
        return pair

    def _ends_list(self, text: str) -> bool:
        words = self._page.words
        return words.is_total(text) or (text.isupper() and words.of_others(text))

    def _add_line(self, pair: Pair, spot: Spot, across: bool) -> None:
        page, (row, column) = self._page, spot
        header = page.text(pair.row, pair.column)
        for where in range(column + 1, column + 4) if not across else ():
            over = page.text(pair.row, where)
            if page.words.is_one_of("place", over) and self._is_free(row, where):
                pair.details.append(page.detail("place", over, (row, where), True))
                pair.spots.append((row, where))
        while self._is_free(row, column):
            beside = row, column + 1
            pair.details.append(page.detail(pair.meaning, header, (row, column), True))
            pair.spots.append((row, column))
            count = values.number_in(page.cell(*beside)) if self._is_free(*beside) else None
            over = page.label(pair.row, column + 1) or page.label(pair.row + 1, column + 1)
            if (
                count
                and pair.meaning in THINGS
                and over in ("", "count", "shield")
                and not words_of(page.text(*beside).rstrip("шт. "))
            ):
                meaning = "count" if over == "count" else UNHEADED_COUNT
                pair.details.append(page.detail(meaning, f"{header} (справа)", beside, True))
                pair.spots.append(beside)
                column += 1
            column += 1
            if not across:
                return
