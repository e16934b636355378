"""What an audience's spreadsheet or file holds. All of it is made from that audience's view."""

from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from sheets_sync.tabs.editable import TABS
from sheets_sync.tabs.read_only import ReadOnlyTab
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab, TabView
from tgbot.campaign.record import Record
from tgbot.campaign.reports import JournalListed
from tgbot.campaign.seen import Audience, Veiled
from tgbot.game import audiences
from tgbot.game.change import Change
from tgbot.store import journal
from tgbot.views.sheet import tabs

JOURNAL_ROWS = 50


def editable_tabs(audience: Audience) -> tuple[Tab, ...]:
    """Heroes are edited in one spreadsheet only, so that the two never race for them."""
    return tuple(tab for tab in TABS if audience is Audience.GROUP or tab.holds_secrets)


def records_of(change: Change) -> Records:
    return records_for(change.seat.audience, change.record, change.ruleset)


def records_for(audience: Audience, record: Record, ruleset: Ruleset) -> Records:
    def screen(game: Campaign) -> TabView:
        seen = audiences.view(audience, record.evolve(game=game), ruleset)
        everybody = (*seen.game.characters, *seen.creatures)
        veiled = frozenset(each.id for each in everybody if isinstance(each, Veiled))
        return TabView(seen.game, seen.ruleset, seen.record.people, veiled)

    return Records(record.game, ruleset, record.people, screen, audience is Audience.GM)


def read_only_tabs(change: Change) -> tuple[ReadOnlyTab, ...]:
    seen, whole = change.seen, change.seat.audience is Audience.GM
    latest = journal.latest(change.db, change.campaign_id, JOURNAL_ROWS, backstage=whole)
    (listed,) = seen.told([JournalListed(tuple(latest), False)])
    entries = listed.entries if isinstance(listed, JournalListed) else ()
    return tabs.read_only(seen.record, entries, seen.ruleset)
