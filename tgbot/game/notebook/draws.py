"""Drawing from random tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.russian.text import fold
from tgbot import actions as ask
from tgbot.campaign import reports as rp
from tgbot.campaign.denial import Denial, Denied
from tgbot.campaign.notebook import markdown, tables
from tgbot.campaign.notebook.page import NESTED_TABLES, ROWS_IN_A_DRAW, Page
from tgbot.campaign.notebook.tables import Table
from tgbot.campaign.reports import Fact
from tgbot.campaign.seen import Audience
from tgbot.game.notebook import pages
from tgbot.game.request import Request

_SPENT = "(ничего)"  # in place of a row of an inner table that has none left


def perform(request: Request, action: ask.TableAction) -> Iterator[Fact]:
    match action:
        case ask.ListTables():
            whole = pages.audience(request) is Audience.GM
            own = [p for p in request.notebook.pages() if tables.table_in(p.text)] if whole else []
            listed = {page.key: page.title for page in (*own, *tables.built_in().values())}
            yield rp.TablesListed(tuple(listed.values()), bool(own))
        case ask.Draw(key, times, aloud):
            request.for_the_group |= aloud
            yield from _Draw(request).of(key, times)
        case ask.ShowRows(rows):
            yield rp.RowsShown(rows)
        case ask.Reshuffle(key):
            page = pages.named(request, key)
            for row in _table(page).rows:
                request.notebook.mark(key, row.mark, on=False)
            yield rp.Reshuffled(page.title)


def _table(page: Page) -> Table:
    if not (table := tables.table_in(page.text)):
        raise Denied(Denial.NOT_A_TABLE, title=page.title)
    return table


@dataclass
class _Draw:
    request: Request
    rows: int = 0
    commands: list[rp.DrawnCommand] = field(default_factory=list)
    links: list[str] = field(default_factory=list)

    def of(self, key: str, times: int) -> Iterator[Fact]:
        request = self.request
        own = request.notebook.page(key) if request.seat.is_gm else None
        if not (page := own or tables.built_in().get(key)):
            raise Denied(Denial.NO_SUCH_PAGE)
        if not 1 <= times <= ROWS_IN_A_DRAW:
            raise Denied(Denial.TOO_MANY_ROWS, limit=ROWS_IN_A_DRAW)
        rows = tuple(filter(None, (self._row(page, 1) for _ in range(times))))
        if rows:
            ways = tuple(dict.fromkeys(self.commands)), tuple(dict.fromkeys(self.links))
            unshown = request.seat.audience is Audience.GM and not request.for_the_group
            yield rp.Drawn(page.title, _table(page).dice, rows, *ways, unshown)
        if len(rows) < times:
            yield rp.TableSpent(page.title)

    def _row(self, page: Page, depth: int) -> tuple[int, str] | None:
        notebook, table = self.request.notebook, _table(page)
        self.rows += 1
        if depth > NESTED_TABLES:
            raise Denied(Denial.TABLES_TOO_DEEP, limit=NESTED_TABLES)
        if self.rows > ROWS_IN_A_DRAW:
            raise Denied(Denial.TOO_MANY_ROWS, limit=ROWS_IN_A_DRAW)
        if not (left := table.left(() if table.repeats else notebook.marks(page.key))):
            return None
        fell, row = table.draw(left, self.request.dice)
        if not table.repeats:
            notebook.mark(page.key, row.mark)
        words, commands = row.parts
        self.commands += (rp.DrawnCommand(each, page.key, row.mark) for each in commands)
        is_built_in = page is tables.built_in().get(page.key)
        return fell, markdown.LINK.sub(lambda link: self._filled(link, depth, is_built_in), words)

    def _filled(self, link: re.Match[str], depth: int, is_built_in: bool) -> str:
        """A built-in table, which players draw from too, never leads into the notebook."""
        if amount := markdown.dice_in(link[2]):
            return str(amount.roll(self.request.dice).total)
        title = link[2]
        page = tables.built_in()[fold(title)] if is_built_in else pages.linked(self.request, title)
        if page and tables.table_in(page.text):
            drawn = self._row(page, depth + 1)
            return drawn[1] if drawn else _SPENT
        if page:
            self.links.append(page.title)
        return markdown.unlinked(link[0])
