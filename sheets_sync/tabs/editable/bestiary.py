"""«Бестиарий»: the creatures whose copies go into battle."""

from dataclasses import replace

from rules.characters import bestiary
from rules.model.actions import Admit, RuleAction, SetFields
from rules.model.campaign import Campaign
from rules.model.character import Character, Role
from rules.model.effects import stats
from rules.model.ruleset import Ruleset
from sheets_sync.tabs import columns
from sheets_sync.tabs.belongings import sorted_out
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, TabView

_COLUMNS = (
    columns.NAME,
    replace(
        columns.HEALTH, kind=CellKind.NUMBER, hint="С таким здоровьем каждая копия выходит в бой."
    ),
    replace(
        columns.ARMOR,
        kind=CellKind.DERIVED,
        editable=True,
        hint="Вся, вместе с доспехом и щитом. Если пусто, бот считает по вещам.",
    ),
    *columns.BONUSES,
    *columns.GEAR,
    replace(columns.COINS, kind=CellKind.NUMBER, hint="Добыча с каждой копии."),
    *columns.POWERS,
    *columns.FIELD_STATS,
    Column("Бескровный", "bloodless", CellKind.CHECKBOX, 13, "Не истекает кровью на поле боя."),
    columns.ID,
)


class BestiaryTab(Tab):
    def rows(self, view: TabView) -> dict[str, Row]:
        listed = bestiary.with_named(view.game, view.ruleset)
        return {c.id: self._row(view, c) for c in listed if not (c.secret and c.id in view.veiled)}

    def edit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        creature = bestiary.lookup(game, record_id, ruleset)
        fields = bestiary.as_written(creature, sorted_out(values, creature, ruleset))
        return SetFields(record_id, fields, spill=True)

    def admit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        return Admit(sorted_out(values, None, ruleset), Role.TEMPLATE, record_id)

    def is_built_in(self, view: TabView, record_id: str) -> bool:
        return view.game.find(record_id) is None

    def _row(self, view: TabView, creature: Character) -> Row:
        return self.row_of(
            view, creature, health=creature.max_health, armor=stats.armor(creature, view.ruleset)
        )


BESTIARY = BestiaryTab(
    "Бестиарий",
    _COLUMNS,
    position=2,
    how_to_remove="Своё существо убирает /remove {}, а строку готового можно скрыть",
    holds_secrets=True,
)
