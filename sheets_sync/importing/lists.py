"""Lists kept apart from the party, by heroes' names: on a tab «Инвентарь», or under that word."""

from collections.abc import Iterator
from itertools import islice

from sheets_sync.importing import values
from sheets_sync.importing.inline import COLON
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Spot, namesake
from sheets_sync.importing.vocabulary import LISTS, THINGS
from sheets_sync.tabs.grid import Cell

_DEEPEST = 200
_MOST_CAPTIONS = 10
_GAP = 2  # blank rows that end what stands under a caption


def add_lists(page: LabelledPage, heroes: dict[str, Candidate], explained: set[Spot]) -> None:
    for meaning, caption, rows in islice(_sections(page), _MOST_CAPTIONS):
        if any(detail.meaning == meaning for hero in heroes.values() for detail in hero.details):
            continue
        spots = [(r, c) for r in rows for c in page.filled(r, range(page.width))]
        free = [spot for spot in spots if spot not in explained]
        for hero, spot, detail in _owned(page, free, heroes, meaning, caption):
            hero.details.append(detail)
            if spot and not values.split_name(page.text(*spot))[1]:
                hero.names.append(page.locate(*spot))


def _sections(page: LabelledPage) -> Iterator[tuple[str, str, range]]:
    captions = [
        (row, column)
        for row, labels in sorted(page.labels.items())
        for column, meaning in labels.items()
        if meaning in LISTS - {"shield"} and len(page.source.grid[row]) == 1
    ]
    if (meaning := page.words.meaning(page.source.title)) in LISTS:
        yield meaning, page.source.title, range(min(page.height, _DEEPEST))
    for row, column in captions:
        end = min([page.height, row + _DEEPEST, *(r for r, _ in captions if r > row)])
        blank = (
            r
            for r in range(row + 1, end)
            if not any(r + n in page.source.grid for n in range(_GAP))
        )
        yield page.label(row, column), page.text(row, column), range(row + 1, next(blank, end))


def _owned(
    page: LabelledPage, spots: list[Spot], heroes: dict[str, Candidate], meaning: str, caption: str
) -> Iterator[tuple[Candidate, Spot | None, Detail]]:
    """Each with the cell of its owner's name."""
    named: dict[Spot, Candidate] = {}
    for spot in spots:
        pair = COLON.fullmatch(page.text(*spot))
        if pair and (hero := namesake(pair[1], heroes)):
            yield hero, None, page.detail(meaning, caption, spot)._replace(cell=Cell(pair[2]))
        elif hero := namesake(page.text(*spot), heroes):
            named[spot] = hero
    rows, left, within = {r for r, _ in named}, min((c for _, c in named), default=0), set(spots)
    for name, hero in named.items():
        row, column = name
        marks = [(r, c) for r, c in spots if c == column and r > row]
        counted = marks and all(values.count_in(page.cell(*mark)) is not None for mark in marks)
        if meaning in THINGS and len(rows) == 1 and counted:
            # A thing in each row, and under each hero how many they have.
            for mark in marks:
                first = next(page.filled(mark[0], range(left)), None)
                if first is not None and not page.words.is_total(page.text(mark[0], first)):
                    yield hero, name, page.detail(meaning, caption, (mark[0], first))
                    yield hero, name, page.detail("count", f"{caption} (сколько)", mark)
            continue
        beside = len(rows) > 1 and (row, column + 1) in within - named.keys()
        down, right = (0, 1) if beside else (1, 0)
        while (
            spot := (row := row + down, column := column + right)
        ) in within and spot not in named:
            yield hero, name, page.detail(meaning, caption, spot)
