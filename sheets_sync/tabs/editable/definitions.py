"""«Справочник»: names that stand for tags, and prices."""

from dataclasses import replace

from rules.model import definitions
from rules.model.actions import Define, RuleAction
from sheets_sync.tabs import columns
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, View

# All but the columns.ID fit a phone.
_COLUMNS = (
    replace(
        columns.NAME,
        header="Название",
        width=14,
        hint="Состояние, вещь, заклинание или приём. Новое впишите следом за последним. "
        "Убирает запись команда /define удалить Название.",
    ),
    columns.TAGS,
    Column(
        "Цена", "price", CellKind.PRICE, 6, "В монетах. Всё, у чего есть цена, продаётся в /shop."
    ),
    columns.ID,
)


class Definitions(Tab):
    def rows(self, view: View) -> dict[str, Row]:
        entries = definitions.entries(view.ruleset).items()
        return {
            key: {field: getattr(entry, field) for field in self.by_field} for key, entry in entries
        }

    def edit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return Define(dict(values), record_id)

    def admit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return Define(dict(values), record_id)

    def is_built_in(self, view: View, record_id: str) -> bool:
        usual = definitions.built_in(view.ruleset).get(record_id)
        return usual == definitions.entries(view.ruleset)[record_id]


# What a name stands for decides the armour and the load of whoever has the thing.
DEFINITIONS = Definitions("Справочник", _COLUMNS, position=3, holds_secrets=True, merges_first=True)
