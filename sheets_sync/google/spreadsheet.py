"""A whole Google spreadsheet in one pass: what to read, and the one batch that follows."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sheets_sync.google import batch, batch_style
from sheets_sync.google.addresses import Address, Addresses, free_title
from sheets_sync.google.client import Json
from sheets_sync.merge.foreign import is_foreign
from sheets_sync.merge.merging import Problem
from sheets_sync.merge.protocol import advance, withdraw
from sheets_sync.merge.state import Memory
from sheets_sync.tabs import read_only
from sheets_sync.tabs.editable.characters import CHARACTERS
from sheets_sync.tabs.grid import Sheet
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab, merging_order


class Omissions(NamedTuple):
    """What a write leaves out, after Google has refused fuller ones."""

    plain: bool = False  # the copy of the tab
    bare: bool = False  # styling, checkboxes and the view tabs


@dataclass
class Pass:
    requests: list[Json] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    problems: dict[str, list[Problem]] = field(default_factory=dict)  # by tab
    restored: bool = False
    turns: bool = False  # the requests change rows into cards, or back
    places: Addresses = field(default_factory=dict)  # of our tabs, once the requests have landed
    foreign: list[str] = field(default_factory=list)  # people's own tabs under our titles
    locked: list[str] = field(default_factory=list)  # ours, left unwritten as they are protected


def fresh_token() -> int:
    """A sheet id: Google takes any unused 31-bit number."""
    return 1 + secrets.randbelow(2**31 - 1)


def can_turn(sheets: Mapping[str, Sheet]) -> bool:
    live = sheets.get(CHARACTERS.title)
    return not (live and (batch.locks(live) or batch.has_table(live)))


def merge_and_plan(
    tabs: Sequence[Tab],
    sheets: Mapping[str, Sheet],
    memories: dict[str, Memory],
    records: Records,
    omit: Omissions,
    cards: bool | None = None,
) -> Pass:
    """Change `memories` and `records`; store both together before the requests are sent.

    `cards` is how «Персонажи» should lie. To turn it, the tabs must be read with their looks.
    """
    result, steps = Pass(), {}
    for tab in merging_order(tabs):
        memory = memories.setdefault(tab.title, Memory())
        live, copy = sheets.get(tab.title), sheets.get(tab.copy_title)
        if not (live and is_foreign(tab, live.grid, memory, records)):
            wanted = cards if tab is CHARACTERS else None
            steps[tab] = advance(tab, memory, live, copy, records, fresh_token, omit.plain, wanted)
    for tab in tabs:
        memory, live, copy = memories[tab.title], sheets.get(tab.title), sheets.get(tab.copy_title)
        if not (step := steps.get(tab)):
            result.foreign.append(tab.title)
            if not copy:
                result.requests.append(batch.empty_copy(tab, fresh_token()))
            continue
        result.problems[tab.title] = step.problems
        result.restored |= step.restored
        if live:
            result.places[tab.title] = Address(live.id, live.title)
        if not (plan := step.plan):
            continue
        # With «Персонажи» locked there is no sync to speak of, and the refusal is told as a fault.
        if tab is not CHARACTERS and live and batch.is_locked(live, plan.as_sent):
            withdraw(memory, [plan.token])
            result.locked.append(live.title)
            if not copy:
                memory.token = plan.token
                result.requests.append(batch.empty_copy(tab, plan.token))
            continue
        result.places.setdefault(tab.title, Address(plan.sheet_id, free_title(tab.title, sheets)))
        result.tokens.append(plan.token)
        result.turns |= plan.kind == "turn"
        result.requests += batch.fenced(tab, plan, sheets, omit.bare, first=tab is tabs[0])
        if plan.kind == "turn" or not omit.bare:
            result.requests += batch_style.dress_tab(tab, plan, live, not memory.styled)
    return result


def note_views(result: Pass, sheets: Mapping[str, Sheet]) -> None:
    for title in (title for title in read_only.TITLES if title in sheets):
        sheet = sheets[title]
        if read_only.is_ours(sheet.grid):
            result.places[title] = Address(sheet.id, sheet.title)
        elif sheet.title.casefold() == title.casefold():
            result.foreign.append(title)


def plan_views(
    result: Pass, sheets: Mapping[str, Sheet], shown: Iterable[read_only.ReadOnlyTab]
) -> None:
    for view in shown:
        if not (sheet := sheets.get(view.title)):
            height, title = len(view.rows) + 3 * batch.SPARE_ROWS, free_title(view.title, sheets)
            sheet = Sheet(fresh_token(), {}, height, len(view.widths) + 1, title)
            result.requests.append(batch.add_tab(title, sheet))
            result.places[view.title] = Address(sheet.id, title)
        if not read_only.is_ours(sheet.grid):
            continue
        writes = read_only.plan_view(view, sheet.grid)
        undressed = read_only.is_undressed(sheet.grid)
        if batch.locks(sheet) if undressed else batch.is_locked(sheet, writes):
            result.locked.append(sheet.title)
            continue
        result.requests += batch.cell_requests(sheet, writes)
        if undressed:
            result.requests += batch_style.dress_view(view, sheet.id, sheet.grid)
