"""«Бестиарий»: the creatures whose copies go into battle."""

from dataclasses import replace

from rules.characters import bestiary
from rules.model.actions import Admit, RuleAction, SetFields
from rules.model.character import Character, Role
from rules.model.effects import stats
from sheets_sync.tabs import columns
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, View

_COLUMNS = (
    columns.NAME,
    replace(
        columns.HEALTH, kind=CellKind.NUMBER, hint="С таким здоровьем каждая копия выходит в бой."
    ),
    columns.ARMOR,
    *columns.BONUSES,
    *columns.GEAR,
    replace(columns.COINS, kind=CellKind.NUMBER, hint="Добыча с каждой копии."),
    *columns.POWERS,
    *columns.FIELD_STATS,
    Column("Бескровный", "bloodless", CellKind.CHECKBOX, 13, "Не истекает кровью на поле боя."),
    columns.ID,
)


class Bestiary(Tab):
    def rows(self, view: View) -> dict[str, Row]:
        return {c.id: self._row(view, c) for c in bestiary.entries(view.game, view.ruleset)}

    def edit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return SetFields(record_id, dict(values), spill=True)

    def admit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return Admit(dict(values), Role.TEMPLATE, record_id)

    def is_built_in(self, view: View, record_id: str) -> bool:
        return view.game.find(record_id) is None

    def _row(self, view: View, creature: Character) -> Row:
        values: Row = creature.__dict__ | {"armor": stats.armor(creature, view.ruleset)}
        return {field: values[field] for field in self.by_field}


BESTIARY = Bestiary("Бестиарий", _COLUMNS, position=2, holds_secrets=True)
