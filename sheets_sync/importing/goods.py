"""A list of things with a row for each: a shop's prices, or what the party holds in common."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby, islice, repeat, takewhile

from rules.model import limits
from sheets_sync.importing import values
from sheets_sync.importing.findings import Location
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import UNHEADED_COUNT, Candidate, Detail, Listing, Spot
from sheets_sync.importing.pairs import MOST_LABELS
from sheets_sync.importing.table.headers import Head, header_over
from sheets_sync.importing.table.rows import MOST_HEADERS, told_apart
from sheets_sync.importing.vocabulary import words_of
from sheets_sync.tabs.grid import Cell, cells

_WIDEST_GAP = 2
_TOP = 5  # rows that are tried even with no header that we know whole


def goods(page: LabelledPage, taken: set[Spot]) -> Iterator[Listing]:
    """Those whose headers say what they are. `taken` are the cells that are explained already."""
    rows = (r for r in sorted(page.labels) if {"foreign", "count"} & {*page.labels[r].values()})
    for row in sorted({*sorted(page.source.grid)[:_TOP], *islice(rows, MOST_HEADERS)}):
        free = [c for c in page.filled(row, range(page.width)) if (row, c) not in taken]
        for _, run in groupby(enumerate(free), lambda each: each[1] - each[0]):
            heads = [_head(page, Head(c, page.text(row, c), "")) for _, c in run]
            said = [head.meaning for head in heads]
            titled = "title" in said and not {"price", "tags", "count"}.isdisjoint(said)
            if titled or "price" in said[1:]:
                names = heads[said.index("title") if titled else 0]
                if (listing := _listing(page, row, heads, names, taken)).candidates:
                    yield listing


def purses(page: LabelledPage, taken: set[Spot]) -> Iterator[Listing]:
    """«Общак» with its coins or things beside it, outside any list."""
    short = (
        x for x in cells(page.source.grid) if isinstance(x[2].value, str) and len(x[2].value) < 25
    )
    for row, column, cell in islice(short, MOST_LABELS):
        is_in_a_row = page.text(row, column - 1) and (row, column - 1) not in taken  # of a ledger
        if (row, column) in taken or is_in_a_row or not page.words.speaks_of("purse", cell.text):
            continue
        beside = takewhile(
            lambda s: page.text(*s) and s not in taken, zip(repeat(row), count(column + 1))
        )
        if spots := list(beside):
            at = page.locate(row, column)
            details = [loose_detail(page.cell(*s), page.locate(*s)) for s in spots]
            if any(detail.meaning == "coins" for detail in details) or cell.text.endswith(":"):
                purse = Candidate(cell.text, at, details, destination="purse", names=[at])
                yield Listing(at, "form", [purse], {(row, column), *spots}, set())


def loose_detail(cell: Cell, at: Location) -> Detail:
    """Of the purse, where no header says what the cell holds."""
    number = values.number_in(cell, "coins")
    if number and number.is_all:
        return Detail("coins", "Монеты", cell, at, labelled=True)
    return Detail("things", "Вещи", cell, at, labelled=True)


def pointed_goods(page: LabelledPage, names: int, columns: range) -> Listing:
    header = header_over(page, names)
    heads = {each.column: _head(page, each) for each in header.heads if each.column in columns}
    beside = heads.get(names + 1)
    if beside and not {"price", "count", "coins"} & {head.meaning for head in heads.values()}:
        numbers = (values.number_in(page.cell(row, beside.column)) for row in header.body)
        heads[beside.column] = replace(beside, meaning=UNHEADED_COUNT) if any(numbers) else beside
    return _listing(page, header.bottom, list(heads.values()), heads[names], set())


def _head(page: LabelledPage, head: Head) -> Head:
    return replace(head, meaning=page.words.of_goods(head.text) or page.words.meaning(head.text))


def _listing(
    page: LabelledPage, top: int, heads: list[Head], name: Head, taken: set[Spot]
) -> Listing:
    columns = range(heads[0].column, heads[-1].column + 1)
    others = told_apart(page, [head for head in heads if head is not name])
    labels = {page.spot(top, head.column) for head in heads if head.text}
    caption = page.caption(top, columns)
    listing = Listing(page.locate(top, name.column), "goods", [], set(labels), labels, name.text)
    listing.caption, last = caption, top
    for row in range(top + 1, page.height):
        if not (filled := list(page.filled(row, columns))):
            continue
        is_header = any(
            page.words.of_goods(page.text(row, c)) in ("price", "count") for c in filled
        )
        if is_header or row - last > _WIDEST_GAP + 1 or len(listing.rows) > limits.DEFINITIONS:
            break
        if (row, filled[0]) in taken:
            break
        text, at, last = page.text(row, name.column), page.locate(row, name.column), row
        if words_of(text):
            given = (head for head in others if head.column in filled)
            details = [page.detail(h.meaning, h.text, (row, h.column)) for h in given]
            is_total = page.words.is_total(text) and not page.words.speaks_of("purse", text)
            listing.rows.append(Candidate(text, at, details, names=[at]))
            listing.rows[-1].destination = "nothing" if is_total else None
            listing.spots |= {page.spot(row, column) for column in filled}
    return listing
