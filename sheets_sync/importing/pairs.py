"""Which value belongs to which label, on a tab that is no table."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from sheets_sync.importing import values
from sheets_sync.importing.blocks import Fact
from sheets_sync.importing.inline import facts_within
from sheets_sync.importing.plane import Plane, Spot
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

MOST_LABELS = 3000  # on one tab: fifty for each of the most heroes that a game takes
_INLINE_ROWS = 400
_LONGEST_LIST = 80
_RIGHT, _DOWN, _UP = (0, 1), (1, 0), (-1, 0)


@dataclass
class Pair:
    row: int
    column: int
    meaning: str
    facts: list[Fact] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    caption: str = ""  # such as «Общак», over a pair that is not the hero's


def pairs(plane: Plane, taken: set[Spot]) -> list[Pair]:
    """In reading order."""
    reader = _Reader(plane, taken)
    found = [*reader.inline(), *reader.labelled()]
    return sorted(found, key=lambda pair: (pair.row, pair.column))


class _Reader:
    def __init__(self, plane: Plane, taken: set[Spot]) -> None:
        self._plane, self._used = plane, set(taken)
        self._ways: dict[Spot, Spot] = {}
        self._times = Counter[Spot]()

    def inline(self) -> Iterator[Pair]:
        found = (
            (row, column, facts)
            for row in sorted(self._plane.page.grid)[:_INLINE_ROWS]
            for column, cell in self._plane.page.grid[row].items()
            if isinstance(cell.value, str) and (row, column) not in self._used
            if (facts := facts_within(cell.value, self._plane.words))
        )
        for row, column, facts in islice(found, MOST_LABELS):
            self._used.add((row, column))
            yield from (Pair(row, column, f.meaning, [f], [(row, column)]) for f in facts)
            beside = (row, column + 1)
            if facts[-1].meaning in NUMBERS and values.is_money(purse := self._plane.cell(*beside)):
                self._used.add(beside)
                yield Pair(*beside, "coins", [Fact("coins", "", purse)], [beside])

    def labelled(self) -> Iterator[Pair]:
        """Labels with one possible value choose first, and lists last: they take what is left."""
        plane = self._plane
        spots = ((r, c) for r in sorted(plane.labels) for c in sorted(plane.labels[r]))
        labels = [s for s in islice(spots, MOST_LABELS) if s not in self._used]
        single = [spot for spot in labels if plane.label(*spot) not in LISTS | {"group", "count"}]
        single = [spot for spot in single if self._is_label(*spot)]
        for row, column in self._under_figures(single):
            yield self._single((row, column), (_UP, (row - 1, column)))
        for patient in (True, False):
            for spot in single:
                ways = [] if spot in self._used else self._open_ways(spot)
                if len(ways) == 1 or (ways and not patient):
                    yield self._single(spot, self._likeliest(spot, ways))
        for spot in labels:
            if plane.label(*spot) in LISTS and spot not in self._used:
                pair = self._list(spot)
                yield from [pair] * bool(pair.facts)

    def _under_figures(self, labels: list[Spot]) -> list[Spot]:
        """A printed sheet has its labels under the boxes. It shows in more labels having a figure
        above them than below or beside."""
        plane = self._plane

        def having(way: Spot) -> list[Spot]:
            near = (((r, c), (r + way[0], c + way[1])) for r, c in figures)
            return [
                s
                for s, there in near
                if self._is_free(*there) and values.figure(plane.cell(*there), plane.label(*s))
            ]

        figures = [s for s in labels if plane.label(*s) in NUMBERS | {"armor", "other", *HALVES}]
        under = having(_UP)
        return under if len(under) > max(len(having(_DOWN)), len(having(_RIGHT)), 1) else []

    def _is_label(self, row: int, column: int) -> bool:
        """«щит», «рюкзак» and «кошелёк» are also things that a hero may carry."""
        plane = self._plane
        meaning, text = plane.label(row, column), plane.text(row, column)
        if meaning in HALVES and plane.label(row, column - 1) in NAMES | {"player"}:
            return False  # somebody called Макс
        if not meaning or text.endswith(":"):
            return bool(text.endswith(":") or meaning)
        if meaning in ("shield", "armour", "armor", "coins") or (
            meaning in THINGS and text.islower()
        ):
            right, below = plane.cell(row, column + 1), plane.cell(row + 1, column)
            above = "" if text.islower() else plane.text(row - 1, column)
            if meaning in ("armor", "coins") and re.search(
                r"\d", right.text + below.text[:2] + above[:2]
            ):
                return True
            if meaning not in ("shield", "armour", "armor", "coins", "backpack", "belt"):
                return True
            before = plane.label(row, column - 1) in THINGS and not plane.label(row, column + 1)
            if meaning == "armour" and not right.text and plane.label(row, column - 1):
                return not text.islower() and bool(below.text) and not plane.label(row + 1, column)
            return not before and values.fit("things", right) > 0 and not text.islower()
        return True

    def _is_free(self, row: int, column: int) -> bool:
        if not self._plane.text(row, column) or (row, column) in self._used:
            return False
        return not self._is_label(row, column)

    def _next(self, spot: Spot, way: Spot) -> Spot | None:
        """The first cell that way; a wide or merged label leaves blanks before its value."""
        plane = self._plane
        for step in range(1, 5 if way == _RIGHT else 3):
            row, column = spot[0] + step * way[0], spot[1] + step * way[1]
            if plane.text(row, column):
                owned = step > 1 and plane.label(row - way[1], column - way[0]) in TAKEN
                owned = owned and way == _DOWN
                return (row, column) if self._is_free(row, column) and not owned else None
        return None

    def _open_ways(self, spot: Spot) -> list[tuple[Spot, Spot]]:
        meaning = self._meaning(spot)
        ways = [(way, there) for way in (_RIGHT, _DOWN) if (there := self._next(spot, way))]
        fits = {there: values.fit(meaning, self._plane.cell(*there)) for _, there in ways}
        if meaning in NAMES:
            return [(w, there) for w, there in ways if values.is_namelike(self._plane.text(*there))]
        beside = [(w, there) for w, there in ways if sum(there) == sum(spot) + 1]
        return [(way, there) for way, there in ways if fits[there] >= 0] or beside

    def _likeliest(self, spot: Spot, ways: list[tuple[Spot, Spot]]) -> tuple[Spot, Spot]:
        """The nearer value, then the way that the label to the left has gone, or most have."""
        most = _DOWN if self._times[_DOWN] > self._times[_RIGHT] else _RIGHT
        usual = self._ways.get((spot[0], spot[1] - 1), most)
        return min(ways, key=lambda w: (sum(w[1]) - sum(spot), w[0] != usual))

    def _meaning(self, spot: Spot) -> str:
        meaning = self._plane.label(*spot)
        if meaning in HALVES:
            row, column = spot
            near = ((r, c) for r in range(row - 2, row + 1) for c in range(column - 3, column + 1))
            return (
                HALVES[meaning] if any(self._plane.label(*s) == "health" for s in near) else "other"
            )
        return meaning

    def _single(self, spot: Spot, choice: tuple[Spot, Spot]) -> Pair:
        plane, (way, (row, column)) = self._plane, choice
        meaning, header = self._meaning(spot), plane.text(*spot)
        self._ways[spot] = way
        self._times[way] += 1
        pair = Pair(
            *spot, meaning, [Fact(meaning, header, plane.cell(row, column))], [spot, (row, column)]
        )
        given = values.figure(plane.cell(row, column), meaning)
        if meaning == "health" and given and given.out_of is None:  # «Здоровье | 4 | / | 6»
            slash = plane.text(row, column + 1) == "/"
            beyond = (row, column + 1 + slash)
            headed = way != _RIGHT and plane.text(spot[0], beyond[1])
            if self._is_free(*beyond) and values.figure(plane.cell(*beyond)) and not headed:
                pair.facts.append(Fact("max_health", f"{header} (справа)", plane.cell(*beyond)))
                pair.spots.append(beyond)
        beyond = (row + way[0], column + way[1])
        if meaning in ABILITIES and values.is_bonus_of(
            plane.cell(*beyond), plane.cell(row, column)
        ):
            pair.facts.append(Fact(meaning, header, plane.cell(*beyond)))
            pair.spots.append(beyond)
        if meaning == "coins":
            pair.caption = self._foreign_caption(spot)
        self._used.update(pair.spots)
        return pair

    def _foreign_caption(self, spot: Spot) -> str:
        above = (spot[0] - 1, spot[1])
        text = self._plane.text(*above) if above not in self._used else ""
        return text if self._plane.words.of_others(text) else ""

    def _list(self, spot: Spot) -> Pair:
        plane, (row, column) = self._plane, spot
        pair = Pair(row, column, plane.label(*spot), [], [spot], self._foreign_caption(spot))
        right, below = self._next(spot, _RIGHT), self._next(spot, _DOWN)
        if below and pair.meaning in THINGS and values.fit("things", plane.cell(*below)) < 0:
            below = (below[0], column + 1)  # the lines are numbered
        if right and values.fit(pair.meaning, plane.cell(*right)) < 0:
            right = None
        if right and (right[1] == column + 1 or not below):
            while self._is_free(*right) and len(pair.facts) < _LONGEST_LIST:
                self._add_line(pair, right, across=True)
                right = (right[0] + 1, right[1])
                if plane.text(right[0], column):
                    break
        elif below:
            for line in range(below[0], below[0] + _LONGEST_LIST):
                text = plane.text(line, below[1])
                if not self._is_free(line, below[1]) or self._ends_list(text):
                    break
                self._add_line(pair, (line, below[1]), across=False)
        self._used.update(pair.spots if pair.facts else ())
        return pair

    def _ends_list(self, text: str) -> bool:
        words = self._plane.words
        return words.is_total(text) or (text.isupper() and words.of_others(text))

    def _add_line(self, pair: Pair, spot: Spot, across: bool) -> None:
        plane, (row, column) = self._plane, spot
        header = plane.text(pair.row, pair.column)
        while self._is_free(row, column):
            fact, beside = Fact(pair.meaning, header, plane.cell(row, column)), (row, column + 1)
            pair.spots.append((row, column))
            count = values.figure(plane.cell(*beside)) if self._is_free(*beside) else None
            over = plane.label(pair.row, column + 1) or plane.label(pair.row + 1, column + 1)
            if (
                count
                and pair.meaning in THINGS
                and over in ("", "count", "shield")
                and not words_of(plane.text(*beside).rstrip("шт. "))
            ):
                fact, column = fact._replace(times=count.number), column + 1
                pair.spots.append(beside)
            pair.facts.append(fact)
            column += 1
            if not across:
                return
