"""The first look at a spreadsheet: two reads and one write, however many tabs it has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from rules.model import house
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.russian.text import fold
from sheets_sync.google import survey
from sheets_sync.google.addresses import Address, Addresses
from sheets_sync.google.client import Json
from sheets_sync.google.survey import ListedTab
from sheets_sync.importing import verdict
from sheets_sync.importing.excerpt import excerpt
from sheets_sync.importing.reading import read_source
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.pages import MAX_TABS, SheetPage
from tgbot.campaign.reports import Offer
from tgbot.game.door import Door
from tgbot.game.sheet.imports import vocabulary
from tgbot.sheets.gateway import Gateway, in_thread
from tgbot.store import sheets
from tgbot.store.sheets import SheetRequest

_OUR_TITLES = {fold(tab.title) for tab in TABS}


@dataclass
class Survey:
    title: str
    tabs: list[ListedTab]
    offer: Offer | None = None  # if the GM has to be asked
    moved: dict[str, str] = field(default_factory=dict)  # the group's tabs under our titles
    sequel: Offer | None = None  # of the group's other tabs, once it is linked
    unread: list[str] = field(default_factory=list)  # such tabs, where they hold nothing for us
    ours: Addresses = field(default_factory=dict)  # tabs that the bot once wrote, by our titles
    ids: list[str] = field(default_factory=list)  # of the heroes that it wrote there

    @property
    def first_write(self) -> list[Json]:
        """It proves that we may write, and renames nothing before the GM has agreed."""
        same_title = {"properties": {"title": self.title}, "fields": "title"}
        moving = [] if self.offer else [tab for tab in self.tabs if tab.title in self.moved]
        renamings = (survey.renaming(tab, self.moved[tab.title]) for tab in moving)
        return [{"updateSpreadsheetProperties": same_title}, *renamings]


async def look_before_linking(
    door: Door, gateway: Gateway, request: SheetRequest, moves: bool
) -> Survey:
    """`moves`: the spreadsheet has been another campaign's."""
    spreadsheet, agreed = request.spreadsheet, request.kind == "adopt"
    surveyed = Survey(*await gateway.look(survey.list_pages, spreadsheet))
    if sheets.spreadsheet_of(door.db, request.campaign_id) == spreadsheet:
        return surveyed
    titles = [tab.title for tab in surveyed.tabs]
    settled = agreed or (verdict.has_our_copy(titles) and set(map(fold, titles)) >= _OUR_TITLES)
    too_many = sum(not tab.hidden for tab in surveyed.tabs) > MAX_TABS
    wanted = [
        tab
        for tab in surveyed.tabs
        if fold(tab.title) in _OUR_TITLES or not (tab.hidden or settled or too_many)
    ]
    pages = await gateway.look(survey.read_pages, spreadsheet, wanted)
    game = door.record(request.campaign_id).game
    ruleset = house.in_force(game, door.ruleset)
    await in_thread(_judge, surveyed, pages, request, too_many, moves, game, ruleset)
    return surveyed


def _judge(
    surveyed: Survey,
    pages: list[SheetPage],
    request: SheetRequest,
    too_many: bool,
    moves: bool,
    game: Campaign,
    ruleset: Ruleset,
) -> None:
    ours, agreed = verdict.our_tabs(pages), request.kind == "adopt"
    listed = {tab.title: Address(tab.id, tab.title) for tab in surveyed.tabs}
    ids, clashing = {tab.title: tab.id for tab in surveyed.tabs}, None
    if heroes := next((page for page in pages if page.title == ours.get(CHARACTERS.title)), None):
        surveyed.ids = verdict.ids_in(heroes)
        if not agreed and verdict.overwrites_namesakes(heroes, game, ruleset, moves):
            clashing = heroes
        if agreed or clashing:
            del ours[CHARACTERS.title]  # it stays whole, like a tab of the group's own
    surveyed.ours = {own: listed[title] for own, title in ours.items()}
    if CHARACTERS.title in ours or (verdict.has_our_copy(listed) and not (agreed or clashing)):
        return
    found = verdict.judge(pages, vocabulary(), game, ruleset, may_adopt=not (agreed or clashing))
    surveyed.moved = _free_titles(found.in_the_way, list(listed))
    if agreed:
        return
    theirs = [p for p in found.source if p.title not in found.synced and not verdict.is_ours(p)]
    if clashing:
        theirs = excerpt([clashing], vocabulary())
    findings = read_source(theirs, (), vocabulary(), ruleset)
    if found.in_place and (findings.is_empty or too_many):
        surveyed.unread = [page.title for page in theirs]
    elif too_many:
        surveyed.offer = Offer([], request.spreadsheet, surveyed.moved, too_many_tabs=True)
    elif findings.heroes and not found.in_place:
        surveyed.offer = Offer(theirs, request.spreadsheet, surveyed.moved, found.synced, ids)
    elif theirs:
        surveyed.sequel = Offer(theirs, tab_ids=ids)


async def look_for_party(gateway: Gateway, spreadsheet: str) -> Offer | None:
    """Among the group's own tabs of a spreadsheet that is linked already, if it has any."""
    _, tabs = await gateway.look(survey.list_pages, spreadsheet)
    wanted = [tab for tab in tabs if not tab.hidden]
    if len(wanted) > MAX_TABS:
        return Offer([], too_many_tabs=True)
    pages = await gateway.look(survey.read_pages, spreadsheet, wanted)
    theirs = await in_thread(_their_own, pages)
    return Offer(theirs, tab_ids={tab.title: tab.id for tab in wanted}) if theirs else None


def _their_own(pages: list[SheetPage]) -> list[SheetPage]:
    return excerpt([page for page in pages if not verdict.is_ours(page)], vocabulary())


def _free_titles(titles: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    def free(title: str) -> str:
        tried = (f"{title} (исходная{f' {n}' if n > 1 else ''})" for n in count(1))
        return next(each for each in tried if fold(each) not in map(fold, taken))

    return {title: free(title) for title in titles}
