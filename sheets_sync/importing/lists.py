"""Lists kept apart from the party, by heroes' names: on a tab «Инвентарь», or under that word."""

from collections.abc import Iterator
from itertools import islice

from sheets_sync.importing import values
from sheets_sync.importing.blocks import Entry, Fact, namesake
from sheets_sync.importing.inline import COLON
from sheets_sync.importing.plane import Plane, Spot
from sheets_sync.importing.vocabulary import LISTS, THINGS
from sheets_sync.tabs.grid import Cell

_DEEPEST = 200
_MOST_CAPTIONS = 10
_GAP = 2  # blank rows that end what stands under a caption


def add_lists(plane: Plane, entries: dict[str, Entry], explained: set[tuple[str, Spot]]) -> bool:
    added = False
    for meaning, caption, rows in islice(_sections(plane), _MOST_CAPTIONS):
        if any(fact.meaning == meaning for entry in entries.values() for fact in entry.facts):
            continue
        spots = [(r, c) for r in rows for c in plane.filled(r, range(plane.width))]
        free = [spot for spot in spots if (plane.page.title, spot) not in explained]
        for hero, cell, times in _owned(plane, free, entries, meaning in THINGS):
            hero.facts.append(Fact(meaning, caption, cell, times))
            added = True
    return added


def _sections(plane: Plane) -> Iterator[tuple[str, str, range]]:
    captions = [
        (row, column)
        for row, labels in sorted(plane.labels.items())
        for column, meaning in labels.items()
        if meaning in LISTS - {"shield"} and len(plane.page.grid[row]) == 1
    ]
    if (meaning := plane.words.meaning(plane.page.title)) in LISTS:
        yield meaning, plane.page.title, range(min(plane.height, _DEEPEST))
    for row, column in captions:
        end = min([plane.height, row + _DEEPEST, *(r for r, _ in captions if r > row)])
        blank = (
            r for r in range(row + 1, end) if not any(r + n in plane.page.grid for n in range(_GAP))
        )
        yield plane.label(row, column), plane.text(row, column), range(row + 1, next(blank, end))


def _owned(
    plane: Plane, spots: list[Spot], entries: dict[str, Entry], countable: bool
) -> Iterator[tuple[Entry, Cell, int | None]]:
    named: dict[Spot, Entry] = {}
    for spot in spots:
        pair = COLON.fullmatch(plane.text(*spot))
        if pair and (hero := namesake(pair[1], entries)):
            yield hero, Cell(pair[2]), None
        elif hero := namesake(plane.text(*spot), entries):
            named[spot] = hero
    rows, left, within = {r for r, _ in named}, min((c for _, c in named), default=0), set(spots)
    for (row, column), hero in named.items():
        marks = [(r, c) for r, c in spots if c == column and r > row]
        if (
            countable
            and len(rows) == 1
            and marks
            and all(_count(plane, m) is not None for m in marks)
        ):
            # A thing in each row, and under each hero how many they have.
            for mark in marks:
                if (first := next(plane.filled(mark[0], range(left)), None)) is not None:
                    thing = plane.cell(mark[0], first)
                    if not plane.words.is_total(thing.text):
                        yield hero, thing, _count(plane, mark)
            continue
        beside = len(rows) > 1 and (row, column + 1) in within - named.keys()
        down, right = (0, 1) if beside else (1, 0)
        while (
            spot := (row := row + down, column := column + right)
        ) in within and spot not in named:
            yield hero, plane.cell(*spot), None


def _count(plane: Plane, spot: Spot) -> int | None:
    cell = plane.cell(*spot)
    if figure := values.figure(cell):
        return figure.number if len(cell.text) < 7 else None
    return 1 if values.is_yes(cell) else None if values.written(cell) else 0
