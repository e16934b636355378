"""«Персонажи»: the players' characters."""

from rules.model.actions import Admit, RuleAction, SetFields
from rules.model.campaign import Campaign
from rules.model.character import Character, Role
from rules.model.effects import conditions, stats
from sheets_sync.tabs import columns
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, View

# What changes in play comes first. Only a new tab gets this order; any other keeps its own.
_COLUMNS = (
    columns.NAME,
    columns.HEALTH,
    columns.MAX_HEALTH,
    columns.COINS,
    Column("Опыт", "xp", CellKind.COUNTER, 7, "Всего за игру. Новый уровень бот выдаёт сам."),
    Column("Ужин", "dinner", CellKind.CHECKBOX, 7, "Без ужина ближайшая ночь не лечит."),
    columns.CONDITIONS,
    *columns.GEAR,
    columns.ARMOR,
    columns.LEVEL,
    *columns.BONUSES,
    Column(
        "Специализации",
        "specialisations",
        CellKind.TEXT,
        20,
        "Через запятую. Дают преимущество на бросках опасности.",
    ),
    *columns.POWERS,
    *columns.FIELD_STATS,
    columns.bot_column(
        "Игрок", "player", CellKind.TEXT, 14, "Ничейного персонажа забирают командой /claim."
    ),
    columns.bot_column(
        "Статус", "status", CellKind.TEXT, 12, "В игре, в бою, в запасе, на покое или мёртв."
    ),
    columns.ID,
)


class Characters(Tab):
    def rows(self, view: View) -> dict[str, Row]:
        return {hero.id: self._row(view, hero) for hero in view.game.roster}

    def edit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return SetFields(record_id, dict(values), spill=True)

    def admit(self, view: View, record_id: str, values: Row) -> RuleAction:
        return Admit(dict(values), Role.HERO, record_id)

    def _row(self, view: View, hero: Character) -> Row:
        values: Row = hero.__dict__ | {
            "armor": stats.armor(hero, view.ruleset),
            "conditions": conditions.public(hero),
            "player": "" if hero.owner is None else view.players.get(hero.owner, ""),
            "status": _status(hero, view.game),
        }
        return {field: values[field] for field in self.by_field}


def _status(hero: Character, game: Campaign) -> str:
    if not hero.alive:
        return "мёртв"
    if game.fighter(hero.id):
        return "в бою"
    if hero.role is Role.RETIRED:
        return "на покое"
    return "в запасе" if hero.benched else "в игре"


CHARACTERS = Characters("Персонажи", _COLUMNS, position=0)
