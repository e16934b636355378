"""An editable tab is an adapter: its headers, its rows from a view, and edits as actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.model.actions import RuleAction
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.ruleset import Ruleset
from sheets_sync.tabs import remarks
from sheets_sync.tabs.cells import Value
from sheets_sync.tabs.columns import ID, NAME, Column, header_key

Row = dict[str, Value]  # by field; one that the audience may not see is left out


class TabView(NamedTuple):
    """The game as a spreadsheet's audience may see it."""

    game: Campaign
    ruleset: Ruleset
    players: Mapping[int, str]
    veiled: frozenset[str] = frozenset()  # the ids of those who show a name alone


@dataclass(frozen=True, eq=False)
class Tab(ABC):
    title: str
    columns: tuple[Column, ...]  # a name and the ID among them
    position: int  # among the tabs of a new spreadsheet
    how_to_remove: str  # a record, whose name takes the place of «{}»
    holds_secrets: bool = False  # so the GM's own spreadsheet has it too
    merges_first: bool = False
    ids_follow_names: bool = False  # its records have no IDs of their own to outlast a renaming

    @abstractmethod
    def rows(self, view: TabView) -> dict[str, Row]:
        """By ID."""

    @abstractmethod
    def edit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        """What gives a record the values of the cells that were changed, or `Unreadable`.

        `game` is the true one, and `ruleset` the one that the audience knows.
        """

    @abstractmethod
    def admit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        """What makes a record of a new row's filled cells."""

    def is_built_in(self, view: TabView, record_id: str) -> bool:
        """Whether the record came with the bot, and the GM has never changed it."""
        return False

    def is_remark(self, name: str, alone: bool) -> bool:
        """Whether a new row is people's own. With `alone`, the name is all that it has."""
        return remarks.is_total(name)

    def row_of(self, view: TabView, who: Character, **more: Value) -> Row:
        values: Row = who.__dict__ | {"notes": who.shown_notes} | more
        shown = (NAME.field, ID.field) if who.id in view.veiled else self.by_field
        return {field: values[field] for field in shown}

    @property
    def copy_title(self) -> str:
        return f"{self.title} (служебная копия)"

    @property
    def name(self) -> Column:
        return self.by_field[NAME.field]

    @cached_property
    def by_header(self) -> dict[str, Column]:
        return {header_key(column.header): column for column in self.columns}

    @cached_property
    def by_field(self) -> dict[str, Column]:
        return {column.field: column for column in self.columns}


def merging_order(tabs: Iterable[Tab]) -> list[Tab]:
    return sorted(tabs, key=lambda tab: not tab.merges_first)
