"""A whole Google spreadsheet in one pass: what to read, and the one batch that follows."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sheets_sync.google import batch, batch_style
from sheets_sync.google.client import Json
from sheets_sync.merge.layout import find_layout
from sheets_sync.merge.protocol import advance
from sheets_sync.merge.state import Memory
from sheets_sync.merge.three_way import Problem
from sheets_sync.tabs import views
from sheets_sync.tabs.columns import BESTIARY, TABS
from sheets_sync.tabs.grid import Grid, Sheet
from sheets_sync.tabs.records import Records

TITLES = (*(title for tab in TABS for title in (tab.title, tab.copy_title)), *views.TITLES)


class Manner(NamedTuple):
    """What a write leaves out, after Google has refused fuller ones."""

    plain: bool = False  # the copy of the tab
    bare: bool = False  # styling and the view tabs


@dataclass
class Pass:
    requests: list[Json] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    problems: dict[str, list[Problem]] = field(default_factory=dict)  # by tab
    restored: bool = False
    foreign: list[str] = field(default_factory=list)  # people's own tabs under our titles


def fresh_token() -> int:
    """A sheet id: Google takes any unused 31-bit number."""
    return 1 + secrets.randbelow(2**31 - 1)


def by_our_titles(sheets: Mapping[str, Sheet]) -> dict[str, Sheet]:
    """To Google, «персонажи» and «Персонажи» are one tab."""
    found = {title.casefold(): sheet for title, sheet in sheets.items()}
    return {title: found[title.casefold()] for title in TITLES if title.casefold() in found}


def merge_and_plan(
    sheets: Mapping[str, Sheet], memories: dict[str, Memory], records: Records, manner: Manner
) -> Pass:
    """Change `memories` and `records`; store both together before the requests are sent."""
    result = Pass()
    for tab in TABS:
        memory = memories.setdefault(tab.title, Memory())
        live, copy = sheets.get(tab.title), sheets.get(tab.copy_title)
        if tab is BESTIARY and memory.fresh and live and _is_foreign(live.grid):
            result.foreign.append(tab.title)
            if not copy:  # a read takes one request only while all its tabs exist
                token = Sheet(fresh_token(), {}, 1, 1)
                result.requests.append(batch.add_tab(tab.copy_title, token, hidden=True))
            continue
        step = advance(tab, memory, live, copy, records, fresh_token, manner.plain)
        result.problems[tab.title] = step.problems
        result.restored |= step.restored
        if plan := step.plan:
            result.tokens.append(plan.token)
            result.requests += batch.fenced(tab, plan, sheets)
            if not manner.bare:
                result.requests += batch_style.dress_tab(tab, plan, live, not memory.styled)
    return result


def _is_foreign(grid: Grid) -> bool:
    """A group may well keep a «Бестиарий» of its own lore, with none of our headers."""
    return not views.is_blank(grid) and not find_layout(BESTIARY, grid)


def view_requests(sheets: Mapping[str, Sheet], shown: Iterable[views.View]) -> Iterator[Json]:
    for view in shown:
        if not (sheet := sheets.get(view.title)):
            height = len(view.rows) + 3 * batch.SPARE_ROWS
            sheet = Sheet(fresh_token(), {}, height, len(view.widths) + 1)
            yield batch.add_tab(view.title, sheet)
        if views.is_ours(sheet.grid):
            yield from batch.cell_requests(sheet, views.plan_view(view, sheet.grid))
            if views.is_blank(sheet.grid):
                yield from batch_style.dress_view(view, sheet.id)
