"""One tab's part in a pass: learn the fate of earlier writes, merge, and plan the next one.

Every write replaces a hidden copy of the tab, made in the same batch just before the cells change.
The copy's sheet id is the write's token. docs/sync.md gives the reasons.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from sheets_sync.merge import repair
from sheets_sync.merge.layout import find_layout, still_holds
from sheets_sync.merge.plan import plan_update
from sheets_sync.merge.state import Memory, Plan
from sheets_sync.merge.three_way import Merged, Problem, merge
from sheets_sync.tabs.columns import ID, Tab
from sheets_sync.tabs.grid import Grid, Sheet, with_row_inserted, written
from sheets_sync.tabs.records import Records

# Failing writes back off, so Google has given up on a plan long before this many follow it.
MAX_PENDING = 20


@dataclass
class Step:
    plan: Plan | None = None
    problems: list[Problem] = field(default_factory=list)
    restored: bool = False  # somebody has gone back to an earlier version of the spreadsheet


def advance(
    tab: Tab,
    memory: Memory,
    live: Sheet | None,
    copy: Sheet | None,
    records: Records,
    fresh_token: Callable[[], int],
    plain: bool = False,
) -> Step:
    """Change `memory` and `records`; both must be stored together before the plan is sent."""
    step, grid = Step(), live.grid if live else {}
    token = copy.id if copy else None
    landed = next((plan for plan in memory.pending if plan.token == token), None)
    if landed and copy:
        _turn_to(memory, landed.sheet_id)
        if landed.plain:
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

    _turn_to(memory, live.id if live else None)
    grid, merged = _look(tab, memory, grid, records, step)
    if memory.damage:
        plan = repair.plan_repair(memory.damage)
    else:
        plan = plan_update(tab, grid, merged, memory)
    if plan.writes or memory.damage or not copy or memory.doubtful or not memory.styled:
        plan.token, plan.plain = fresh_token(), plain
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


def _turn_to(memory: Memory, sheet_id: int | None) -> None:
    """Nothing known of one tab holds for another of the same title."""
    if sheet_id != memory.sheet_id:
        memory.sheet_id, memory.base, memory.damage = sheet_id, {}, None


def _look(
    tab: Tab, memory: Memory, grid: Grid, records: Records, step: Step
) -> tuple[Grid, Merged]:
    if memory.damage:
        found, given_up = repair.look_past(tab, memory.damage, grid)
        grid, memory.damage = found.good, repair.assess(found.good, found.seen, found.in_place)
        step.problems += given_up
    merged = merge(tab, grid, memory, records)
    step.problems += merged.problems
    return grid, merged


def _land(tab: Tab, memory: Memory, plan: Plan, copy: Grid, records: Records, step: Step) -> None:
    """The copy is the tab just before the write: merging it recovers what the write overwrote."""
    before = memory.base
    good, merged = _look(tab, memory, copy, records, step)
    in_place = plan.kind != "rewrite" and (not memory.damage or memory.damage.in_place)
    memory.doubtful, memory.damage = False, None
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
    after = written({} if plan.kind == "rewrite" else copy, plan.writes)
    memory.damage = repair.assess(good, after, in_place)


def _land_unseen(tab: Tab, memory: Memory, plan: Plan, grid: Grid) -> None:
    """With no copy, only the live tab can hint at whether the write hit."""
    planned, layout = plan.placement, find_layout(tab, grid)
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
    memory.doubtful = not hit
