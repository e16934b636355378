"""The group's view of the notebook: titles and quotations of what was shown, and open clocks."""

from dataclasses import replace

from tgbot.campaign import reports as rp
from tgbot.campaign.notebook.page import SHOWN, Page
from tgbot.campaign.record import Record
from tgbot.campaign.reports import Fact, Withheld
from tgbot.campaign.seen import Audience
from tgbot.store.notebook import Notebook


def pages(audience: Audience, notebook: Notebook, whole: bool = True) -> list[Page]:
    """Unless `whole`, without their words."""
    if audience is Audience.GM:
        return notebook.pages(whole)
    # The order of the notebook would tell what the GM has put between them.
    shown = (page(audience, notebook, key) for key in sorted(notebook.shown()))
    return list(filter(None, shown))


def page(audience: Audience, notebook: Notebook, key: str) -> Page | None:
    found = notebook.page(key)
    if not found or audience is Audience.GM:
        return found
    if SHOWN not in notebook.marks(key):
        return None
    return Page(found.title, found.quotations, found.quotations, picture=found.picture)


def without_secret_clocks(record: Record) -> Record:
    if not any(clock.secret for clock in record.clocks):
        return record
    return record.evolve(clocks=tuple(clock for clock in record.clocks if not clock.secret))


def told(fact: rp.NotebookReport) -> Fact:
    """Whatever is not named here is the GM's alone."""
    match fact:
        case rp.PageQuoted() | rp.RowsShown() | rp.ClocksListed() | rp.AdventureBegun():
            return fact
        case rp.PagesListed(shown=None) | rp.TablesListed(has_own=False):
            return fact
        case rp.PageOpened(opened, _, _, picture, occasion) if occasion is not rp.Occasion.ASKED:
            return rp.PageQuoted(opened.title, opened.quotations, picture, occasion)
        case rp.Drawn(unshown=False):
            return replace(fact, commands=(), links=()) if fact.commands or fact.links else fact
        case rp.ClockMoved(clock) | rp.ClockRemoved(clock) if not clock.secret:
            return fact
        case _:
            return Withheld()
