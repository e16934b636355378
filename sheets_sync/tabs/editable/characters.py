"""«Персонажи»: the players' characters."""

from rules.effects import powers
from rules.model import gear
from rules.model.actions import Admit, RuleAction, SetFields
from rules.model.campaign import Campaign
from rules.model.character import Character, Place, Role
from rules.model.effects import stats
from rules.model.effects.stats import stat
from rules.model.ruleset import Ruleset
from rules.model.tags import Stat
from rules.russian.text import counted
from sheets_sync.tabs import columns, remarks
from sheets_sync.tabs.belongings import sorted_out
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, TabView

_FIELD = {
    Stat.SPEED: "скорость",
    Stat.ACCURACY: "меткость",
    Stat.BLOCK: "блок",
    Stat.ENDURANCE: "выносливость",
    Stat.REACTION: "реакция",
    Stat.WILL_DEFENCE: "воля",
}
# What changes in play comes first. Only a new tab gets this order; any other keeps its own.
_COLUMNS = (
    columns.NAME,
    columns.HEALTH,
    columns.MAX_HEALTH,
    columns.COINS,
    Column("Опыт", "xp", CellKind.COUNTER, 7, "Всего за игру. Новый уровень бот выдаёт сам."),
    Column("Ужин", "dinner", CellKind.CHECKBOX, 7, "Без ужина ближайшая ночь не лечит."),
    columns.CONDITIONS,
    columns.summary_column(
        "Сводка героя",
        "standing",
        19,
        "Опыт до уровня, место в рюкзаке, что потрачено и что выбрать.",
    ),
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
    columns.summary_column(
        "Числа на поле",
        "field_stats",
        44,
        "Для поля боя (д20), со всеми вещами и состояниями. Задать свои можно в свёрнутых ячейках "
        "сразу за этой.",
    ),
    *columns.FIELD_STATS,
    columns.bot_column(
        "Игрок", "player", CellKind.TEXT, 14, "Ничейного персонажа забирают командой /claim."
    ),
    columns.bot_column(
        "Статус", "status", CellKind.TEXT, 12, "В игре, в бою, в запасе, на покое или мёртв."
    ),
    columns.ID,
)


def _standing(hero: Character, ruleset: Ruleset) -> str:
    if hero.is_npc or not hero.alive:
        return ""
    growth, lines = ruleset.growth, []
    if hero.picks:
        lines.append("ждёт выбор: /levelup")
    if hero.level < growth.top_level:
        left = counted(growth.xp_for(hero.level + 1) - hero.xp, "опыт", "опыта", "опыта")
        lines.append(f"до ур. {hero.level + 1}: {left}")
    load = gear.load(hero.backpack, Place.BACKPACK, ruleset)
    lines.append(f"рюкзак {load} из {gear.capacity(Place.BACKPACK, ruleset)}")
    spent = (each.name for each in powers.known(hero, ruleset) if powers.is_spent(hero, each))
    if names := ", ".join(dict.fromkeys(spent)):
        lines.append(f"потрачено: {names}")
    return "\n".join(lines)


def _on_the_field(hero: Character, ruleset: Ruleset) -> str:
    weapon = gear.weapon(hero, ruleset)
    totals = ((word, stat(hero, which, ruleset, weapon).total) for which, word in _FIELD.items())
    return ", ".join(f"{word}\xa0{total}" for word, total in totals)


class CharactersTab(Tab):
    def rows(self, view: TabView) -> dict[str, Row]:
        return {hero.id: self._row(view, hero) for hero in view.game.roster}

    def edit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        return SetFields(
            record_id, sorted_out(values, game.character(record_id), ruleset), spill=True
        )

    def admit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        return Admit(sorted_out(values, None, ruleset), Role.HERO, record_id)

    def is_remark(self, name: str, alone: bool) -> bool:
        return (
            remarks.is_total(name) or remarks.is_purse(name) or (alone and remarks.is_no_name(name))
        )

    def _row(self, view: TabView, hero: Character) -> Row:
        return self.row_of(
            view,
            hero,
            armor=stats.armor(hero, view.ruleset),
            player="" if hero.owner is None else view.players.get(hero.owner, ""),
            standing=_standing(hero, view.ruleset),
            field_stats=_on_the_field(hero, view.ruleset),
            status=_status(hero, view.game),
        )


def _status(hero: Character, game: Campaign) -> str:
    if not hero.alive:
        return "мёртв"
    if game.fighter(hero.id):
        return "в бою"
    if hero.role is Role.RETIRED:
        return "на покое"
    return "в запасе" if hero.benched else "в игре"


CHARACTERS = CharactersTab(
    "Персонажи", _COLUMNS, position=0, how_to_remove="Героя убирает мастер: /remove {}"
)
