"""Naming what no reader has claimed on a tab, briefly enough for a phone."""

from collections.abc import Callable, Iterator, Sequence

from sheets_sync.importing import values
from sheets_sync.importing.findings import Heading, Location, Omission
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.listings import Listing, Spot, shortened
from sheets_sync.importing.vocabulary import LISTS, LONGEST_LABEL, NAMES, NUMBERS, THINGS, words_of
from sheets_sync.tabs.grid import Cell, cells

# Alone in a cell, these are headers over nothing. «Щит» or «Кошелёк» may be a thing.
_IDLE = (
    (NUMBERS - {"coins"})
    | (LISTS - THINGS)
    | NAMES
    | {"group", "player", "holder", "things", "count"}
)
_QUOTED = 3  # of a few stray cells all are quoted, and of more the first


def left_on(
    page: LabelledPage,
    listings: Sequence[Listing],
    covered: set[Location],
    headings: dict[Heading, str],
) -> Iterator[Omission]:
    """It adds to the cells that are `covered`, and to the `headings` that the GM may correct."""
    title = page.source.title
    for listing in listings:
        yield from _of_listing(page, listing, covered, headings)
    yield from _of_stray_cells(page, listings, covered, headings)
    for row, column, cell in cells(page.source.grid):
        if cell.note.strip():
            yield Omission("note", title, f"{page.locate(row, column).a1} {shortened(cell.note)}")
    if page.source.cut:
        yield Omission("cut", title, title)


def _of_listing(
    page: LabelledPage, listing: Listing, covered: set[Location], headings: dict[Heading, str]
) -> Iterator[Omission]:
    left = [row for row in listing.rows if not row.cells <= covered]
    is_whole = listing.destination == "nothing" and set(listing.candidates) <= set(left)
    if is_whole and listing.candidates:
        left = [row for row in left if row.destination]
        own = {at for row in listing.candidates for at in row.cells}
        own |= {page.locate(*spot) for spot in listing.labels}
        covered |= own
        # By its caption alone, it would pass for a title that is left out.
        who = f": {listing.candidates[0].name}…" if listing.caption else ""
        yield Omission(
            "list", listing.tab, shortened(listing.title.rstrip(":")) + who, frozenset(own)
        )
    for row in left:
        # Its name stands for its own line, and not for the lines that seemed to continue it.
        axis = 2 if listing.shape == "columns" else 1
        line = {at for at in row.cells if at[axis] == row.at[axis] or listing.shape == "form"}
        covered |= line
        if not (row.name == listing.caption and _is_told(page, listing)):
            yield Omission("row", listing.tab, shortened(row.name), frozenset(line))
    is_named = listing.name_meaning != "player" and listing.destination != "purse"
    if is_named and not (is_whole and listing.candidates):
        headings |= listing.name_heading
    shown = [heading.text for heading in headings]
    for spot in listing.labels:
        text = shortened(page.text(*spot))
        if _is_bare(page, text) or any(text in each for each in shown):
            covered.add(page.locate(*spot))
    if _is_told(page, listing):
        over = ((r, c) for r, c, cell in cells(page.source.grid) if cell.text == listing.caption)
        covered.update(page.locate(*spot) for spot in over)


def _of_stray_cells(
    page: LabelledPage,
    listings: Sequence[Listing],
    covered: set[Location],
    headings: dict[Heading, str],
) -> Iterator[Omission]:
    stray = {
        (row, column)
        for row, column, cell in cells(page.source.grid)
        if page.locate(row, column) not in covered
        and not cell.blank
        and (values.written(cell) or words_of(cell.text))
        and not (page.label(row, column) in _IDLE and _is_bare(page, cell.text))
        and not (page.label(row, column) and page.words.is_one_of("place", cell.text))
    }
    if any(x.shape == "form" and x.destination != "nothing" for x in listings):
        for row, column in sorted(stray):  # a label that the GM may wish to explain
            text, beside = page.text(row, column), {(row, column + 1), (row + 1, column)}
            if words_of(text) and len(text) <= LONGEST_LABEL and beside & stray:
                headings.setdefault(Heading("", shortened(text)), "")
    for patch in _patches(stray):
        yield quoted([page.locate(*spot) for spot in patch], lambda at: page.cell(*at[1:]))


def quoted(patch: list[Location], cell: Callable[[Location], Cell]) -> Omission:
    tabs, rows, columns = zip(*patch, strict=True)
    first, last = (Location(tabs[0], edge(rows), edge(columns)) for edge in (min, max))
    texts = [cell(at).text for at in patch]
    if len(patch) > _QUOTED:
        texts = [f"{next(filter(words_of, texts), texts[0])}…"]
    where = first.a1 if first == last else f"{first.a1}:{last.a1}"
    return Omission("cells", first.tab, f"{where} {shortened(' · '.join(texts))}", frozenset(patch))


def _is_bare(page: LabelledPage, label: str) -> bool:
    return page.words.says_nothing_new(label) and not any(map(str.isdigit, label))


def _is_told(page: LabelledPage, listing: Listing) -> bool:
    """Whether its caption is no news: the preview calls the list by it, or it is just «Партия»."""
    if listing.destination == "nothing":
        return bool(listing.caption and listing.candidates)
    is_about_it = page.words.speaks_of(listing.destination, listing.caption)
    return is_about_it and len(listing.caption.split()) == 1


def _patches(spots: set[Spot]) -> Iterator[list[Spot]]:
    """Cells that touch, or have one blank between them in a row, each patch in reading order."""
    free = set(spots)
    for start in sorted(spots):
        patch = [start] if start in free else []
        free.discard(start)
        for row, column in patch:
            near = {(row + down, column + right) for down in (-1, 0, 1) for right in range(-2, 3)}
            patch += near & free
            free -= near
        if patch:
            yield sorted(patch)
