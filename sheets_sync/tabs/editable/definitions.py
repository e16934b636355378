"""«Справочник»: names that stand for tags, and prices."""

from dataclasses import replace

from rules.effects.sections import BookSection, section_of
from rules.model import definitions
from rules.model.actions import Define, RuleAction
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from sheets_sync.tabs import columns
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, TabView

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
    columns.summary_column(
        "Вид записи", "section", 19, "По нему удобно сортировать и фильтровать."
    ),
    columns.ID,
)
_SECTIONS = {
    BookSection.THING: "вещь",
    BookSection.POWER: "заклинание, зелье",
    BookSection.CONDITION: "состояние",
}


class DefinitionsTab(Tab):
    def rows(self, view: TabView) -> dict[str, Row]:
        """Goods, then spells, then conditions."""
        listed = [
            (section_of(each, view.ruleset), each)
            for each in definitions.entries(view.ruleset).values()
        ]
        return {
            entry.id: {
                "name": entry.name,
                "tags": entry.tags,
                "price": entry.price,
                "section": word,
                "id": entry.id,
            }
            for wanted, word in _SECTIONS.items()
            for section, entry in listed
            if section is wanted
        }

    def edit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        return Define(dict(values), record_id)

    def admit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        return Define(dict(values), record_id)

    def is_built_in(self, view: TabView, record_id: str) -> bool:
        usual = definitions.built_in(view.ruleset).get(record_id)
        return usual == definitions.entries(view.ruleset)[record_id]


# What a name stands for decides the armour and the load of whoever has the thing.
DEFINITIONS = DefinitionsTab(
    "Справочник",
    _COLUMNS,
    position=3,
    how_to_remove="Свою запись убирает /define удалить {}, а строку готовой можно скрыть",
    holds_secrets=True,
    merges_first=True,
)
