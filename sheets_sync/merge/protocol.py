"""One tab's part in a pass: learn the fate of earlier writes, merge, and plan the next one.

Every write replaces a hidden copy of the tab, made in the same batch just before the cells change.
The copy's sheet id is the write's token. docs/sync.md gives the reasons.
"""

from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from sheets_sync.merge import repair
from sheets_sync.merge.layout import find_layout, holds_cards, still_holds
from sheets_sync.merge.merging import Merging, Problem, Source
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.state import Memory, Plan
from sheets_sync.merge.three_way import merge
from sheets_sync.tabs.cards import turned, turned_writes
from sheets_sync.tabs.columns import ID, NAME
from sheets_sync.tabs.grid import Grid, Sheet, differences, is_blank, with_row_inserted, written
from sheets_sync.tabs.records import Records
from sheets_sync.tabs.tab import Tab

# Failing writes back off, so Google has given up on a plan long before this many follow it.
MAX_PENDING = 20


@dataclass
class TabPass:
    plan: Plan | None = None
    problems: list[Problem] = field(default_factory=list)
    # What the write overwrote and the game could not take, by ID and field: no cell has it now.
    overwritten: dict[tuple[str, str], Problem] = field(default_factory=dict)
    restored: bool = False  # somebody has gone back to an earlier version of the spreadsheet


def advance(
    tab: Tab,
    memory: Memory,
    live: Sheet | None,
    copy: Sheet | None,
    records: Records,
    fresh_token: Callable[[], int],
    plain: bool = False,
    cards: bool | None = None,
) -> TabPass:
    """Change `memory` and `records`; both must be stored together before the plan is sent.

    `cards` is the way that the tab should lie, or None to leave it as it is.
    """
    step, grid = TabPass(), live.grid if live else {}
    token = copy.id if copy else None
    landed = next((plan for plan in memory.pending if plan.token == token), None)
    if landed and copy:
        _move_to(memory, landed.sheet_id)
        if landed.plain:
            memory.copy_tells = False
            _land_unseen(tab, memory, landed, grid)
        else:
            _land(tab, memory, landed, copy.grid, records, step)
    elif not copy:
        # Whether a write landed before its copy was deleted, nobody can tell.
        memory.doubtful |= any(plan.writes for plan in memory.pending)
    elif token != memory.token and not memory.fresh:
        step.restored, memory.doubtful, memory.damage = True, True, None
    if token != memory.token:
        memory.token, memory.pending = token, []

    _move_to(memory, live.id if live else None)
    if cards is not None and (not live or (not memory.styled and is_blank(grid))):
        memory.turned = cards
    merged = _merge(tab, memory, _upright(tab, memory, grid), records, step, "live")
    for row, line in merged.placement.lines.items() if step.overwritten else ():
        for (record_id, name), problem in step.overwritten.items():
            if record_id == line.id:
                merged.notes.setdefault((row, name), problem)
    in_order = copy and memory.styled and not memory.doubtful and not merged.added
    if memory.damage:
        plan = replace(repair.plan_repair(memory.damage), turned=memory.turned)
    elif in_order and cards not in (None, memory.turned):
        placement = replace(merged.placement, lines={})
        plan = Plan("turn", differences({}, merged.grid), placement, turned=not memory.turned)
    else:
        plan = plan_update(merged)
    # A write that only replaces the copy is how a secret leaves that too.
    stale = not copy or memory.doubtful or memory.copy_tells
    if plan.writes or memory.damage or stale or not memory.styled:
        plan.token, plan.plain = fresh_token(), plain
        if plain and plan.replaces_all:  # if it lands late, it takes the tab back to this base
            plan.agreed = deepcopy(memory.base)
        plan.sheet_id = live.id if live else fresh_token()
        memory.pending = [*memory.pending[1 - MAX_PENDING :], plan]
        step.plan = plan
    return step


def withdraw(memory: Memory, tokens: Collection[int]) -> None:
    """Forget the plans of a batch that Google has refused outright."""
    memory.pending = [plan for plan in memory.pending if plan.token not in tokens]


def agree(memory: Memory, plan: Plan) -> None:
    """The plan's cells now stand in the tab."""
    for record_id, values in plan.agreed.items():
        memory.base.setdefault(record_id, {}).update(values)
        memory.told -= {key for key in memory.told if key[0] == record_id and key[1] in values}
    memory.styled = True
    if plan.placement:
        memory.columns = plan.placement.columns


def _move_to(memory: Memory, sheet_id: int | None) -> None:
    """Nothing known of one tab holds for another of the same title."""
    if sheet_id != memory.sheet_id:
        memory.sheet_id, memory.base, memory.damage = sheet_id, {}, None


def _upright(tab: Tab, memory: Memory, grid: Grid) -> Grid:
    """The tab as rows. While it is damaged, its headers are no guide to how it lies."""
    if not memory.damage:
        memory.turned = holds_cards(tab, grid, memory.turned, memory.renamed)
    return turned(grid) if memory.turned else grid


def _merge(
    tab: Tab, memory: Memory, grid: Grid, records: Records, step: TabPass, source: Source
) -> Merging:
    if memory.damage:
        find = partial(find_layout, tab, renamed=memory.renamed)
        found, given_up = repair.look_past(find, memory.damage, grid)
        grid, memory.damage = found.good, repair.assess(found.good, found.seen, found.in_place)
        step.problems += given_up
    merged = merge(tab, grid, memory, records, source)
    step.problems += merged.problems
    return merged


def _land(
    tab: Tab, memory: Memory, plan: Plan, copy: Grid, records: Records, step: TabPass
) -> None:
    """The copy is the tab just before the write: merging it recovers what the write overwrote."""
    before = memory.base
    if is_blank(copy):
        memory.turned = plan.turned
    copy = _upright(tab, memory, copy)
    merged = _merge(tab, memory, copy, records, step, "copy")
    good = merged.grid
    in_place = plan.kind != "rewrite" and (not memory.damage or memory.damage.in_place)
    memory.doubtful, memory.damage, memory.copy_tells = False, None, merged.tells
    step.overwritten = {
        (merged.placement.lines[row].id, name): problem
        for (row, name), problem in merged.notes.items()
        if problem.header and problem in merged.problems and row in merged.placement.lines
    }
    if plan.replaces_all:
        memory.turned = plan.turned
        memory.damage = repair.assess(good, written({}, plan.writes), in_place)
        return
    if plan.turned != memory.turned:  # somebody has turned the tab by hand
        memory.damage = repair.assess(good, written(copy, turned_writes(plan.writes)), False)
        return
    planned = plan.placement
    if planned and plan.added == merged.added and still_holds(planned, merged.placement, good):
        memory.recovered = {
            key: dict(memory.base.get(key, {}).items() - before.get(key, {}).items())
            for key in plan.agreed
        }
        agree(memory, plan)
        return
    if planned and planned.inserts_header:
        copy, good = (with_row_inserted(grid, planned.header_row) for grid in (copy, good))
    memory.damage = repair.assess(good, written(copy, plan.writes), in_place)


def _land_unseen(tab: Tab, memory: Memory, plan: Plan, grid: Grid) -> None:
    """With no copy, only the live tab can hint at whether the write hit."""
    memory.turned = plan.turned
    if plan.replaces_all:
        memory.base, memory.damage = plan.agreed, None
        return
    grid = _upright(tab, memory, grid)
    planned, layout = plan.placement, find_layout(tab, grid, memory.renamed)
    hit = (
        planned
        and layout
        and (planned.header_row, planned.columns) == (layout.header_row, layout.columns)
        and all(
            layout.cell(grid, row, ID.field).text == line.id
            for row, line in planned.lines.items()
            if line.id in plan.agreed
        )
    )
    if hit:
        agree(memory, plan)
    # Whoever typed beside a name that the write has replaced meant another record.
    names = (w for w in plan.writes if planned and w.column == planned.columns.get(NAME.field))
    memory.doubtful = not hit or any(w.sets_content and not w.old.blank for w in names)
