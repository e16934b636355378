"""The columns of the editable tabs. Headers are a public format: they never change."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

from rules.russian.text import fold
from sheets_sync.tabs.grid import composed


class CellKind(Enum):
    TEXT = auto()
    COUNTER = auto()  # when both sides change it, both differences apply
    NUMBER = auto()
    DERIVED = auto()  # a number, or blank for the rules to work out
    PRICE = auto()  # a number, or blank for none
    ITEMS = auto()
    CONDITIONS = auto()  # a list in which an entry is known by its name
    CHECKBOX = auto()


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    field: str  # of a character or a definition, but for armor, player and status
    kind: CellKind
    width: int  # in letters
    hint: str
    editable: bool = True

    @property
    def is_wordy(self) -> bool:
        return self.kind in (CellKind.TEXT, CellKind.ITEMS, CellKind.CONDITIONS)


@lru_cache(maxsize=1024)
def header_key(text: str) -> str:
    """Equal for «Макс. здоровье» and « макс здоровье: »."""
    letters = filter(str.isalnum, fold(composed(text)))
    return "".join(letters) or text.strip()  # a header may be «❤️»


@dataclass(frozen=True, eq=False)
class Tab:
    title: str
    columns: tuple[Column, ...]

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


def _items(header: str, field: str, width: int, hint: str) -> Column:
    how = "Вещи пишите через запятую: «меч, факел x3, Коготь (тяжёлое, 1д8)»."
    return Column(header, field, CellKind.ITEMS, width, f"{hint} {how}")


def _ability(header: str, field: str, width: int) -> Column:
    return Column(header, field, CellKind.NUMBER, width, "Бонус к броскам 2д6, целое число.")


def _derived(header: str, field: str, width: int, source: str) -> Column:
    hint = f"Для поля боя (д20). Если пусто, бот {source}."
    return Column(header, field, CellKind.DERIVED, width, hint)


def _bot(header: str, field: str, kind: CellKind, width: int, hint: str) -> Column:
    return Column(header, field, kind, width, f"Ведёт бот. {hint}", editable=False)


NAME = Column(
    "Имя", "name", CellKind.TEXT, 13, "Впишите следом новое имя, и бот добавит его в игру."
)
ID = _bot("ID", "id", CellKind.TEXT, 14, "По нему бот узнаёт запись, куда её ни переставь.")
HEALTH = Column(
    "Здоровье",
    "health",
    CellKind.COUNTER,
    9,
    "Сколько осталось. При 0 персонаж погибает.",
)
MAX_HEALTH = Column("Макс. здоровье", "max_health", CellKind.COUNTER, 9, "Новый максимум не лечит.")
LEVEL = _bot("Уровень", "level", CellKind.NUMBER, 10, "Уровень растёт вместе с опытом.")
_ARMOR = _bot(
    "Броня", "armor", CellKind.NUMBER, 8, "Считается по доспеху, щиту, вещам и состояниям."
)
CONDITIONS = Column(
    "Состояния",
    "conditions",
    CellKind.CONDITIONS,
    24,
    "Через запятую: «Яд, Кора (броня +2, 3 раунда)». Название без скобок берёт свойства из "
    "«Справочника». Чтобы снять, сотрите. Тайных состояний здесь нет.",
)
_COINS = Column("Монеты", "coins", CellKind.COUNTER, 8, "Целое число. Места не занимают.")
_SLOTS = Column(
    "Слоты заклинаний",
    "spell_slots",
    CellKind.NUMBER,
    13,
    "Сколько заклинаний можно держать наготове.",
)
_BONUSES = (
    _ability("Сила", "strength", 7),
    _ability("Ловкость", "dexterity", 11),
    _ability("Воля", "will", 7),
    Column("Атака", "attack", CellKind.NUMBER, 8, "Бонус атаки, целое число."),
)
_GEAR = (
    _items("Руки", "hands", 22, "Тяжёлое и дальнобойное оружие занимает обе руки."),
    _items("Надето", "worn", 20, "Доспех и одежда."),
    _items("Пояс", "belt", 20, "То, что в бою всегда под рукой."),
    _items("Рюкзак", "backpack", 36, "В бою здесь придётся рыться."),
)
_POWERS = (
    _SLOTS,
    Column(
        "Заклинания",
        "spells",
        CellKind.TEXT,
        30,
        "Через запятую: «Свет, Огненный шар (1д6, реакция, дальний, магия)».",
    ),
    Column(
        "Приёмы",
        "techniques",
        CellKind.TEXT,
        30,
        "Для поля боя, через запятую: «Подсечка (1д4, реакция)».",
    ),
    Column("Заметки", "notes", CellKind.TEXT, 36, "Любой текст."),
)
_FIELD_STATS = (
    _derived("Скорость", "speed", 11, "берёт обычную скорость"),
    _derived("Меткость", "accuracy", 11, "считает по атаке"),
    _derived("Блок", "block", 7, "считает по броне"),
    _derived("Защита выносливости", "endurance_defence", 16, "считает по силе"),
    _derived("Защита реакции", "reaction_defence", 10, "считает по ловкости"),
    _derived("Защита воли", "will_defence", 9, "считает по воле"),
)

# What changes in play comes first. Only a new tab gets this order; any other keeps its own.
CHARACTER_COLUMNS = (
    NAME,
    HEALTH,
    MAX_HEALTH,
    _COINS,
    Column("Опыт", "xp", CellKind.COUNTER, 7, "Всего за игру. Новый уровень бот выдаёт сам."),
    Column("Ужин", "dinner", CellKind.CHECKBOX, 7, "Без ужина ближайшая ночь не лечит."),
    CONDITIONS,
    *_GEAR,
    _ARMOR,
    LEVEL,
    *_BONUSES,
    Column(
        "Специализации",
        "specialisations",
        CellKind.TEXT,
        20,
        "Через запятую. Дают преимущество на бросках опасности.",
    ),
    *_POWERS,
    *_FIELD_STATS,
    _bot("Игрок", "player", CellKind.TEXT, 14, "Ничейного персонажа забирают командой /claim."),
    _bot("Статус", "status", CellKind.TEXT, 12, "В игре, в бою, в запасе, на покое или мёртв."),
    ID,
)

BESTIARY_COLUMNS = (
    NAME,
    replace(HEALTH, kind=CellKind.NUMBER, hint="С таким здоровьем каждая копия выходит в бой."),
    _ARMOR,
    *_BONUSES,
    *_GEAR,
    replace(_COINS, kind=CellKind.NUMBER, hint="Добыча с каждой копии."),
    *_POWERS,
    *_FIELD_STATS,
    Column("Бескровный", "bloodless", CellKind.CHECKBOX, 13, "Не истекает кровью на поле боя."),
    ID,
)

TAGS = Column(
    "Свойства",
    "tags",
    CellKind.TEXT,
    19,
    "Через запятую: «броня +1, мелочь» или «1 урон за раунд, 2 раунда». Как бот их понял, он "
    "скажет в чате.",
)
# All but the ID fit a phone.
DEFINITION_COLUMNS = (
    replace(
        NAME,
        header="Название",
        width=14,
        hint="Состояние, вещь, заклинание или приём. Новое впишите следом за последним. "
        "Убирает запись команда /define удалить Название.",
    ),
    TAGS,
    Column(
        "Цена", "price", CellKind.PRICE, 6, "В монетах. Всё, у чего есть цена, продаётся в /shop."
    ),
    ID,
)

CHARACTERS = Tab("Персонажи", CHARACTER_COLUMNS)
BESTIARY = Tab("Бестиарий", BESTIARY_COLUMNS)
DEFINITIONS = Tab("Справочник", DEFINITION_COLUMNS)
TABS = (CHARACTERS, BESTIARY, DEFINITIONS)
# What a name stands for decides the armour and the load of whoever has the thing.
MERGING_ORDER = (DEFINITIONS, CHARACTERS, BESTIARY)
