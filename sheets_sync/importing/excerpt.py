"""As much of a source as is kept with its preview. Every correction reads all of that again."""

from collections.abc import Sequence

from sheets_sync.importing.corrections import Corrections
from sheets_sync.importing.destinations import destine
from sheets_sync.importing.finder import listings_of
from sheets_sync.importing.labelled import LabelledPage
from sheets_sync.importing.vocabulary import Vocabulary
from sheets_sync.tabs.grid import Cell, Grid
from sheets_sync.tabs.pages import SheetPage

MOST_CELLS = 5000  # sixty heroes, a hundred creatures and three hundred prices
_AROUND = 4  # rows above and below a list, for its caption and its totals


def excerpt(pages: Sequence[SheetPage], words: Vocabulary) -> list[SheetPage]:
    """A source that is too big keeps the lists that would be taken, then the top of each tab."""
    visible = [_filled(page) for page in pages if not page.hidden]
    visible = [page for page in visible if page.grid]
    sizes = {page.title: sum(map(len, page.grid.values())) for page in visible}
    if sum(sizes.values()) <= MOST_CELLS and sum(_size(p.grid) for p in visible) <= MOST_CELLS:
        return visible
    listings = [x for p in visible for x in listings_of(LabelledPage.of(p, words), Corrections())]
    destine(listings, Corrections(), words, lambda _: None)
    grids = {page.title: page.grid for page in visible}
    kept: dict[str, Grid] = {title: {} for title in grids}
    room = MOST_CELLS

    def keep(title: str, rows: Sequence[int], most: int) -> int:
        spent = 0
        for row in (row for row in rows if row in grids[title] and row not in kept[title]):
            if spent + _weight(grids[title][row]) > most:
                break
            kept[title][row] = grids[title][row]
            spent += _weight(grids[title][row])
        return spent

    for listing in sorted(listings, key=lambda each: each.destination != "party"):
        if listing.destination != "nothing":
            top, bottom = min(listing.spots)[0], max(listing.spots)[0]
            room -= keep(listing.tab, range(top - _AROUND, bottom + _AROUND), room)
    by_size = sorted(grids, key=sizes.__getitem__)
    for index, title in enumerate(by_size):
        room -= keep(title, sorted(grids[title]), room // (len(by_size) - index))
    return [_cut(page, kept[page.title]) for page in visible]


def _filled(page: SheetPage) -> SheetPage:
    lines = page.grid.items()
    # Sheets fills whole columns with unticked boxes.
    kept = {r: line for r, line in lines if any(c.note or not c.blank for c in line.values())}
    return page._replace(grid=kept)


def _size(grid: Grid) -> int:
    return sum(map(_weight, grid.values()))


def _weight(line: dict[int, Cell]) -> int:
    """A long list of things takes as long to read as that many cells."""
    texts = (cell.value for cell in line.values() if isinstance(cell.value, str))
    return len(line) + sum(len(text) // 100 + text.count(",") // 4 for text in texts)


def _cut(page: SheetPage, kept: Grid) -> SheetPage:
    if len(kept) == len(page.grid):
        return page
    top = min(page.grid)
    first = min(page.grid[top])
    grid = dict(sorted(kept.items())) or {top: {first: page.grid[top][first]}}  # to be named by
    struck, shown, colours = (
        {row: line for row, line in marks.items() if row in grid}
        for marks in (page.struck, page.shown, page.colours)
    )
    merges = tuple(area for area in page.merges if area[0] in grid)
    return page._replace(
        grid=grid, merges=merges, cut=True, struck=struck, shown=shown, colours=colours
    )
