"""What is kept about a tab between passes. It is stored as JSON, so fields are only ever added."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sheets_sync.tabs.cards import turned_writes
from sheets_sync.tabs.grid import Grid, Write
from sheets_sync.tabs.tab import Row


class RowOwner(NamedTuple):
    """Whose row this is.

    known: its ID stands once. named: recognised by name alone. absent: a free row, for a record
    that has none. new: a name that is to get this ID. born: the ID has arrived, the record is yet
    to be made. refused: the rules will not have it. double: one of several that cannot be told
    apart. gone: the record was removed, or has become a secret.
    """

    kind: Literal["known", "named", "absent", "new", "born", "refused", "double", "gone"]
    id: str


@dataclass
class Placement:
    """Where everything stands in a tab, or will once what is missing has been written."""

    header_row: int
    columns: dict[str, int]
    lines: dict[int, RowOwner]
    restores_header: bool = False  # the columns are there, but their header is gone
    inserts_header: bool = False  # and so is its row


@dataclass
class Plan:
    """One write to one tab.

    `mend` puts back the cells that a missed write hit. `rewrite` replaces the whole tab's
    contents, and cannot miss. `turn` is a rewrite that changes rows into cards, or back.
    """

    kind: Literal["update", "mend", "rewrite", "turn"]
    writes: list[Write]
    placement: Placement | None = None  # with the written lines only
    agreed: dict[str, Row] = field(default_factory=dict)  # the base, once it has landed
    added: list[str] = field(default_factory=list)  # fields whose columns it makes
    token: int = 0
    sheet_id: int = 0
    plain: bool = False  # it leaves a token, but no copy of the tab
    turned: bool = False  # it is to be written on its side, as cards

    @property
    def replaces_all(self) -> bool:
        return self.kind in ("rewrite", "turn")

    @property
    def as_sent(self) -> list[Write]:
        """The writes, where they fall in the tab as it lies."""
        return turned_writes(self.writes) if self.turned else self.writes


@dataclass
class Damage:
    """A write has missed, and the tab is not mended yet."""

    good: Grid  # what the tab should hold
    seen: Grid  # what it held when last seen
    in_place: bool  # the two have the same rows and columns


class Formula(NamedTuple):
    text: str
    result: str
    changes: int  # of the result, in looks running


@dataclass
class Memory:
    base: dict[str, Row] = field(default_factory=dict)  # each cell's last synced value, by ID
    names: dict[str, set[str]] = field(default_factory=dict)  # of every record there has been
    offered: dict[str, str] = field(default_factory=dict)  # IDs for new rows, by folded name
    columns: dict[str, int] = field(default_factory=dict)  # as last seen
    unsized: set[str] = field(default_factory=set)  # new rows with no health figure typed yet
    told: set[tuple[str, str, str]] = field(default_factory=set)  # problems already reported
    fresh: bool = True  # never merged
    styled: bool = False
    turned: bool = False  # the tab holds cards; every grid and place here is as if it held rows
    renamed: dict[str, str] = field(default_factory=dict)  # fields, by people's headers for them
    own_headers: dict[int, str] = field(default_factory=dict)  # of people's columns, as last seen
    row_ids: dict[str, str] = field(default_factory=dict)  # by the game's, where the two differ
    formulas: dict[str, dict[str, Formula]] = field(default_factory=dict)  # by ID and field

    sheet_id: int | None = None
    token: int | None = None
    pending: list[Plan] = field(default_factory=list)  # sent or about to be; at most one lands
    doubtful: bool = False  # until a write lands, a changed cell need not be a person's edit
    damage: Damage | None = None
    copy_tells: bool = False  # the hidden copy holds what the tab may no longer show
    # Edits just recovered from under a write. Whoever saw theirs vanish may have typed it again.
    recovered: dict[str, Row] = field(default_factory=dict)
