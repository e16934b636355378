"""The lists that a tab holds: of all the ways to read it, those that fit best."""

from collections.abc import Iterable
from itertools import groupby

from openpyxl.utils import column_index_from_string

from sheets_sync.importing import values
from sheets_sync.importing.corrections import DESTINATIONS, FORMS, Corrections
from sheets_sync.importing.forms import forms
from sheets_sync.importing.goods import goods, pointed_goods, purses
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Listing, Spot
from sheets_sync.importing.table.rows import pointed_table, tables

_SAMPLE = 30  # rows


def listings_of(page: LabelledPage, corrections: Corrections) -> list[Listing]:
    """In reading order, with the meanings that the GM has given to their columns."""
    found = [part for whole in _readings(page, corrections) for part in whole.sections()]
    for row in (row for listing in found for row in listing.rows):
        row.details = list(map(corrections.applied, row.details))
    return found


def _readings(page: LabelledPage, corrections: Corrections) -> list[Listing]:
    title = page.source.title
    wanted = DESTINATIONS.get(corrections.about("list", title), "nothing")
    is_goods = wanted in ("prices", "purse")
    if corrections.about("about", title):
        return []  # it is read once the party is known
    if (line := corrections.about("names", title)) == FORMS:
        return list(forms(page.taught(corrections.labels), set()))
    if line:
        way = page.turn() if line.isdigit() else page
        names = (int(line) if line.isdigit() else column_index_from_string(line)) - 1
        return [
            pointed_goods(way, names, range(way.width)) if is_goods else pointed_table(way, names)
        ]
    found = _best(page, corrections)
    if is_goods:
        return found if any(each.shape == "goods" for each in found) else _all_as_goods(page)
    if wanted != "nothing" and not any(each.stands_alone for each in found):
        return [pointed_table(page, _wordiest(page, range(page.width)))]
    if not found and any(page.words.speaks_of(kind, title) for kind in ("prices", "purse")):
        # Under headers of its own it may be a ledger.
        return [each for each in _all_as_goods(page) if len(each.labels) <= 1]
    return found


def _all_as_goods(page: LabelledPage) -> list[Listing]:
    """A blank column parts two lists."""
    filled = {column for row in page.source.grid for column in page.filled(row, range(page.width))}
    runs = (
        list(run) for is_filled, run in groupby(range(page.width), filled.__contains__) if is_filled
    )
    spans = (range(run[0], run[-1] + 1) for run in runs)
    return [pointed_goods(page, _wordiest(page, columns), columns) for columns in spans]


def _best(page: LabelledPage, corrections: Corrections) -> list[Listing]:
    """The readings that fit best and share no cell."""
    found = [*tables(page), *tables(page.turn())]
    kept: list[Listing] = []
    taken: set[Spot] = set()

    def keep(listings: Iterable[Listing]) -> None:
        for listing in listings:
            if taken.isdisjoint(listing.spots):
                kept.append(listing)
                taken.update(listing.spots)

    def fittest(listings: Iterable[Listing]) -> list[Listing]:
        fits = {listing: listing.fit for listing in listings}
        return sorted((each for each in fits if fits[each] > 0), key=lambda each: -fits[each])

    # The first hero of any table also reads as a form, so a clear table goes first.
    keep(fittest(each for each in found if len(each.candidates) > 1 and _is_clear(each)))
    keep(fittest([*found, *forms(page.taught(corrections.labels), taken)]))
    people = [each for each in kept if each.stands_alone or each.name_meaning]
    kept, taken = people, {spot for each in people for spot in each.spots}
    keep(goods(page, taken))
    keep(purses(page, taken | {at[1:] for x in kept for row in x.rows for at in row.cells}))
    for listing in kept:
        # A table runs on into whatever stands below it, and takes that for remarks.
        captions = {other.caption for other in kept if other is not listing}
        listing.rows = [
            row
            for row in listing.rows
            if not row.destination
            or row.at[1:] in listing.spots
            or not (row.at[1:] in taken or row.name in captions)
        ]
    return sorted(kept, key=lambda listing: min(listing.spots))


def _is_clear(listing: Listing) -> bool:
    wrong = sum(len(row.misfits) for row in listing.candidates)
    return 4 * (wrong + listing.strays) <= sum(len(row.numbers) for row in listing.candidates)


def _wordiest(page: LabelledPage, columns: range) -> int:
    """The column with the most different names."""
    rows = sorted(page.source.grid)[:_SAMPLE]

    def names(column: int) -> int:
        return len({text for row in rows if values.is_namelike(text := page.text(row, column))})

    return max(columns, key=names)
