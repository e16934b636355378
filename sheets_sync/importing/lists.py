"""What is kept apart from the party, by heroes' names: on a tab «Инвентарь», under that word, or
on a tab that the GM has said is about them."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, repeat, takewhile
from math import inf

from sheets_sync.importing import values
from sheets_sync.importing.corrections import Corrections
from sheets_sync.importing.inline import COLON
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Candidate, Detail, Rank, Spot, is_just_names, owners
from sheets_sync.importing.vocabulary import LISTS, NUMBERS, words_of
from sheets_sync.tabs.grid import Cell

_DEEPEST = 200
_MOST_CAPTIONS = 10
_GAP = 2  # blank rows that end what stands under a caption

_Line = dict[Spot, Spot | None]  # the cells that go with a name, each with its header


def add_lists(
    page: LabelledPage, heroes: dict[str, Candidate], explained: set[Spot], corrections: Corrections
) -> None:
    title = page.source.title
    said = corrections.about("about", title)
    sections = [(said, title, range(page.height))] if said else _sections(page)
    for meaning, caption, rows in islice(sections, _MOST_CAPTIONS):
        if not said and any(d.meaning == meaning for hero in heroes.values() for d in hero.details):
            continue
        spots = [(r, c) for r in rows for c in page.filled(r, range(page.width))]
        free = [spot for spot in spots if spot not in explained]
        for whose, labels, details in _owned(page, free, heroes, meaning, caption):
            ranked = [d._replace(rank=Rank.CORRECTED) for d in details] if said else details
            for hero in whose if details else ():
                hero.details += map(corrections.applied, ranked)
                hero.names += (page.locate(*spot) for spot in labels)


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
) -> Iterator[tuple[list[Candidate], list[Spot], list[Detail]]]:
    """Each with the cells of its name and its headers."""
    named: dict[Spot, list[Candidate]] = {}
    for spot in spots:
        pair = COLON.fullmatch(page.text(*spot))
        if pair and (whose := owners(pair[1], heroes)):
            yield whose, [], [page.detail(meaning, caption, spot)._replace(cell=Cell(pair[2]))]
        elif whose := owners(page.text(*spot), heroes):
            named[spot] = whose
    for name, line in _lines(list(named), set(spots) - named.keys()):
        headers = {spot: page.text(*header) if header else "" for spot, header in line.items()}
        labels = [header for header in line.values() if header and words_of(page.text(*header))]
        labels += [name] if is_just_names(page.text(*name), named[name]) else []
        yield named[name], labels, list(_details(page, headers, meaning, caption))


def _lines(names: list[Spot], free: set[Spot]) -> Iterator[tuple[Spot, _Line]]:
    """Beside each name, or else below it. A gap ends a line, unless headers go on past it."""
    rows: dict[int, list[Spot]] = {}
    for spot in sorted(free):
        rows.setdefault(spot[0], []).append(spot)
    top, left = min((r for r, _ in names), default=0), min((c for _, c in names), default=0)
    over = top - 1
    while (over - 1, left) in free and len(rows[over - 1]) > 1:  # strangers stand above our first
        over -= 1
    times = Counter(row for row, _ in names)
    for row, column in names:
        is_alone = times[row] == 1
        heads_a_column = (row + 1, column) in free and (row - 1, column) not in free
        is_beside = (row, column + 1) in free or (is_alone and row in rows)
        if is_beside and (len(times) > 1 or (is_alone and not heads_a_column)):
            end = min((c for r, c in names if r == row and c > column), default=inf)
            own = [s for s in rows[row] if (is_alone or s[1] > column) and s[1] < end]
            line = {s: (over, s[1]) if (over, s[1]) in free else None for s in own}
            left_of, right_of = (zip(repeat(row), count(column + way, way)) for way in (-1, 1))
            near = {*takewhile(free.__contains__, left_of), *takewhile(free.__contains__, right_of)}
        else:
            end = min((r for r, c in names if c == column and r > row), default=inf)
            own = [(r, column) for r in rows if row < r < end and (r, column) in free]
            line = {s: rows[s[0]][0] if rows[s[0]][0][1] < left else None for s in own}
            near = {(r, column) for r in takewhile(rows.__contains__, count(row + 1))}
        yield (row, column), {s: header for s, header in line.items() if header or s in near}


def _details(
    page: LabelledPage, headers: dict[Spot, str], meaning: str, caption: str
) -> Iterator[Detail]:
    """A header that we know beats `meaning`, and a total beats its terms."""
    words = page.words

    def own(header: str) -> str:
        if words.is_total(header):
            return meaning if meaning in NUMBERS else "other"
        if meaning in LISTS and words.is_one_of("title", header):
            return meaning
        found = "" if any(map(str.isdigit, header)) else words.meaning(header)  # «Сессия 2» is none
        # On «Оружие», the «Атака» and the «Описание» are a weapon's.
        of_entries = {"notes", "status"} | (NUMBERS - {"coins"} if meaning in LISTS else set())
        return "other" if found in of_entries - {meaning} and meaning != "other" else found

    is_headed = meaning in map(own, headers.values())
    for spot, header in headers.items():
        cell = page.cell(*spot)
        if meaning in LISTS:
            is_more = not words_of(header) or words.is_one_of("rest", header)
            fits = not is_headed or (is_more and not values.is_tally(cell))
        else:
            fits = not is_headed and values.fit(meaning, cell) >= 0
        found = own(header) or (meaning if fits else "")
        yield page.detail(found, header if words_of(header) else caption, spot)
