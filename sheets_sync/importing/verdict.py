"""What a spreadsheet or a file is to us: our own, fit to be synced as it stands, or a group's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.ruleset import Ruleset
from rules.russian.text import fold, split_list
from sheets_sync.importing.excerpt import excerpt
from sheets_sync.importing.findings import Findings, Hero
from sheets_sync.importing.reading import read_source
from sheets_sync.importing.vocabulary import LISTS, PLACES, THINGS, Vocabulary
from sheets_sync.merge.foreign import OUR_ID, is_foreign, synced_names
from sheets_sync.merge.layout import find_layout, holds_cards
from sheets_sync.merge.state import Memory
from sheets_sync.merge.three_way import NO_BASE, merge
from sheets_sync.tabs.cards import turned
from sheets_sync.tabs.columns import ID, header_key
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.bestiary import BESTIARY
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.editable.definitions import DEFINITIONS
from sheets_sync.tabs.grid import cells, is_blank
from sheets_sync.tabs.pages import SheetPage
from sheets_sync.tabs.read_only import is_ours as is_view
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab

_MANY_HEADERS = 15


@dataclass
class Verdict:
    source: list[SheetPage]  # as much of it as a preview keeps
    findings: Findings
    in_place: bool = False  # «Персонажи» has our headers, and a sync would change no cell of it
    # The group's tabs under our titles, which a sync would write over.
    in_the_way: list[str] = field(default_factory=list)
    synced: list[str] = field(default_factory=list)  # those that it would take as they stand


def has_our_copy(titles: Iterable[str]) -> bool:
    return not {tab.copy_title for tab in TABS}.isdisjoint(titles)


def is_ours(page: SheetPage) -> bool:
    return is_view(page.grid) or _written_as(page) is not None


def our_tabs(pages: Sequence[SheetPage]) -> dict[str, str]:
    """What the editable tabs that the bot once wrote are called now, by our own titles."""
    found: dict[str, str] = {}
    for page in pages:
        if (tab := _written_as(page)) and (tab.title not in found or page is titled(pages, tab)):
            found[tab.title] = page.title
    return found


def _written_as(page: SheetPage) -> Tab | None:
    """In rows or as cards. People have «ID» columns too, so the header alone says nothing."""
    for row, column, cell in cells(page.grid):
        if cell.value == ID.header:
            across = list(page.grid[row].values())
            down = [line[column] for line in page.grid.values() if column in line]
            for headers, ids in ((across, down), (down, across)):
                keys = {header_key(each.text) for each in headers}
                shared = {tab: len(keys & tab.by_header.keys()) for tab in TABS}
                known = shared[tab := max(shared, key=shared.__getitem__)]
                if known >= _MANY_HEADERS or any(OUR_ID.fullmatch(each.text) for each in ids):
                    return tab
            return None
    return None


def ids_in(page: SheetPage) -> list[str]:
    return [cell.text for _, _, cell in cells(page.grid) if OUR_ID.fullmatch(cell.text)]


def overwrites_namesakes(page: SheetPage, game: Campaign, ruleset: Ruleset, moves: bool) -> bool:
    """Whether a sync of a tab that the bot wrote would put the game's values over another hero's.

    A hero with the same ID is the same one, and only out of date, unless the sheet `moves` here
    from a campaign that has played them since.
    """
    grid = turned(page.grid) if holds_cards(CHARACTERS, page.grid, False) else page.grid
    merged = merge(CHARACTERS, grid, Memory(), Records(game, ruleset, {}), "file")
    differing = {row for (row, _), problem in merged.notes.items() if problem.reason == NO_BASE}
    return any(moves or merged.placement.lines[row].kind == "named" for row in differing)


def titled(pages: Iterable[SheetPage], tab: Tab) -> SheetPage | None:
    return next((page for page in pages if fold(page.title) == fold(tab.title)), None)


def judge(
    pages: Sequence[SheetPage],
    words: Vocabulary,
    game: Campaign,
    ruleset: Ruleset,
    may_adopt: bool = True,
) -> Verdict:
    """Of tabs that the bot has not written."""
    source, records = excerpt(pages, words), Records(game, ruleset, {})
    verdict = Verdict(source, read_source(source, (), words, ruleset))
    if (page := titled(pages, CHARACTERS)) and not is_blank(page.grid):
        names = synced_names(CHARACTERS, page.grid, records)
        if may_adopt and names is not None:
            synced = {fold(c.name): c for c in records.campaign.roster if fold(c.name) in names}
            verdict.in_place = _is_plain(verdict.findings, page, synced)
        (verdict.synced if verdict.in_place else verdict.in_the_way).append(page.title)
    # A «Бестиарий» with none of our headers is never synced, so it may keep its title.
    if (page := titled(pages, BESTIARY)) and find_layout(BESTIARY, page.grid):
        fits = is_ours(page) or synced_names(BESTIARY, page.grid, records) is not None
        (verdict.synced if fits else verdict.in_the_way).append(page.title)
    page = titled(pages, DEFINITIONS)
    if page and not is_foreign(DEFINITIONS, page.grid, Memory(), records):
        verdict.synced.append(page.title)
    return verdict


def _is_plain(findings: Findings, page: SheetPage, synced: dict[str, Character]) -> bool:
    """Whether a sync would see just what the importer has, with nothing to guess."""
    if not findings.heroes:
        return True
    if (
        findings.tabs_of("party") != [page.title]
        or findings.shape != "rows"
        or findings.has_guesses
    ):
        return False
    for (tab, header), meaning in findings.headings.items():
        column = CHARACTERS.by_header.get(header_key(header))
        is_as_ours = column and meaning in (column.field, "things")
        if meaning and tab in (page.title, "") and not is_as_ours:
            return False
    if {fold(hero.name) for hero in findings.heroes} != synced.keys():
        return False
    return all(_is_whole(hero, synced[fold(hero.name)]) for hero in findings.heroes)


def _is_whole(hero: Hero, synced: Character) -> bool:
    """A sync reads one row for a hero, and would lose a list that runs on below it."""
    written = (hero.values.get(place) for place in PLACES)
    things = sum(len(items) for items in written if isinstance(items, tuple))
    lists = [(hero.values.get(name, ""), getattr(synced, name)) for name in LISTS - THINGS]
    whole = all(_length(found) <= _length(read) for found, read in lists)
    return whole and things <= len(synced.belongings)


def _length(value: object) -> int:
    return len(value if isinstance(value, tuple) else split_list(str(value)))
