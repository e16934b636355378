"""Columns, and those that several tabs share. Headers are a public format: they never change."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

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
    field: str  # in its tab's rows
    kind: CellKind
    width: int  # in letters
    hint: str
    editable: bool = True
    summary: bool = False  # it only repeats the game, so an old one is replaced without a word

    @property
    def is_wordy(self) -> bool:
        return self.kind in (CellKind.TEXT, CellKind.ITEMS, CellKind.CONDITIONS)


@lru_cache(maxsize=1024)
def header_key(text: str) -> str:
    """Equal for «Макс. здоровье» and « макс здоровье: »."""
    letters = filter(str.isalnum, fold(composed(text)))
    return "".join(letters) or text.strip()  # a header may be «❤️»


def _items(header: str, field: str, width: int, hint: str) -> Column:
    how = "Вещи пишите через запятую: «меч, факел x3, Коготь (тяжёлое, 1д8)»."
    return Column(header, field, CellKind.ITEMS, width, f"{hint} {how}")


def _ability(header: str, field: str, width: int) -> Column:
    return Column(header, field, CellKind.NUMBER, width, "Бонус к броскам 2д6, целое число.")


def _derived(header: str, field: str, width: int, source: str) -> Column:
    hint = f"Для поля боя (д20). Если пусто, бот {source}."
    return Column(header, field, CellKind.DERIVED, width, hint)


def bot_column(header: str, field: str, kind: CellKind, width: int, hint: str) -> Column:
    return Column(header, field, kind, width, f"Ведёт бот. {hint}", editable=False)


def summary_column(header: str, field: str, width: int, hint: str) -> Column:
    return replace(bot_column(header, field, CellKind.TEXT, width, hint), summary=True)


NAME = Column(
    "Имя", "name", CellKind.TEXT, 13, "Впишите следом новое имя, и бот добавит его в игру."
)
ID = bot_column("ID", "id", CellKind.TEXT, 14, "По нему бот узнаёт запись, куда её ни переставь.")
HEALTH = Column(
    "Здоровье",
    "health",
    CellKind.COUNTER,
    9,
    "Сколько осталось. При 0 персонаж погибает.",
)
MAX_HEALTH = Column("Макс. здоровье", "max_health", CellKind.COUNTER, 9, "Новый максимум не лечит.")
LEVEL = bot_column("Уровень", "level", CellKind.NUMBER, 10, "Уровень растёт вместе с опытом.")
ARMOR = bot_column(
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
COINS = Column("Монеты", "coins", CellKind.COUNTER, 8, "Целое число. Места не занимают.")
_SLOTS = Column(
    "Слоты заклинаний",
    "spell_slots",
    CellKind.NUMBER,
    13,
    "Сколько заклинаний можно держать наготове.",
)
BONUSES = (
    _ability("Сила", "strength", 7),
    _ability("Ловкость", "dexterity", 11),
    _ability("Воля", "will", 7),
    Column("Атака", "attack", CellKind.NUMBER, 8, "Бонус атаки, целое число."),
)
GEAR = (
    _items("Руки", "hands", 22, "Тяжёлое и дальнобойное оружие занимает обе руки."),
    _items("Надето", "worn", 20, "Доспех и одежда."),
    _items("Пояс", "belt", 20, "То, что в бою всегда под рукой."),
    _items("Рюкзак", "backpack", 36, "В бою здесь придётся рыться."),
)
POWERS = (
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
FIELD_STATS = (
    _derived("Скорость", "speed", 11, "берёт обычную скорость"),
    _derived("Меткость", "accuracy", 11, "считает по атаке"),
    _derived("Блок", "block", 7, "считает по броне"),
    _derived("Защита выносливости", "endurance_defence", 16, "считает по силе"),
    _derived("Защита реакции", "reaction_defence", 10, "считает по ловкости"),
    _derived("Защита воли", "will_defence", 9, "считает по воле"),
)

TAGS = Column(
    "Свойства",
    "tags",
    CellKind.TEXT,
    19,
    "Через запятую: «броня +1, мелочь» или «1 урон за раунд, 2 раунда». Как бот их понял, он "
    "скажет в чате.",
)
