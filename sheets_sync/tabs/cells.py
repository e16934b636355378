"""Reading a cell as people really fill it, and showing a stored value."""

import re
from functools import lru_cache

from rules.model.character import Place
from rules.model.effects import conditions
from rules.model.items import format_items, is_nothing, item_key
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import fold, tidy
from rules.things import lists
from sheets_sync.tabs.columns import NAME, TAGS, CellKind, Column
from sheets_sync.tabs.grid import Cell, Scalar, composed

Value = bool | int | str | tuple[str, ...] | None

_YES = {"да", "истина", "true", "yes", "1", "+", "есть", "✓", "✔", "✔️", "✅", "☑"}
_NO = {"нет", "ложь", "false", "no", "0", "-", "☐", "❌", ""}
_DASHES = str.maketrans("‐‑‒–—−", "------")
_WHOLE = re.compile(r"([+-]?) ?(\d{1,3}(?: \d{3}){1,3}|\d{1,12})(?:[.,]00?)?")
_FRACTION = re.compile(r"[+-]?\d*[.,]\d+")
_OUT_OF = re.compile(r"(\d{1,4}) ?(?:/|\\|из) ?(\d{1,4})")
_MONEY, _HEALTH = r"з\.?м?|зол\w*|мон\w*|gp|🪙|💰", r"хп|hp|оз|здоровья|хит\w*|❤️?"
# Of the fields that people count up and down, where «+2» is no new value.
_UNITS = {
    field: re.compile(rf"(?<=\d) ?(?:{units})\.?$")
    for field, units in {
        "health": _HEALTH,
        "max_health": _HEALTH,
        "coins": _MONEY,
        "price": _MONEY,
        "xp": r"xp|хр|exp|оп|опыта?|очк\w+(?: опыта)?",
        "count": rf"шт|штук\w?|{_MONEY}",
    }.items()
}
_ADDED = re.compile(r"=\+[\d\s+*/-]+")  # Sheets makes a formula of «+2+3»
_NOT_A_TOTAL = "впишите, сколько стало всего, а не сколько прибавить"
_WELL = re.compile(
    r"(?:(?:все|полностью) )?(?:здоров\w{0,2}|жив\w?|цел\w?|невредим\w?|(?:в )?норм\w{0,6}|"
    r"в порядке|хорошо|отлично|ок|ok|(?:жив|цел)\w?[ и-]+(?:здоров|невредим)\w?|"
    r"(?:без|нет) (?:ран|состояний))[.!]?"
)
_DEAD = re.compile(r"мертва?|погиб(?:ла)?|умер(?:ла)?|убита?")
_BRACKETED = re.compile(r"^\(([^()]*)\)$")
# Sheets takes «+2 к силе» for a formula. A real one refers to a cell or a tab, or calls a function.
_MISTYPED = re.compile(r"=[+-](?!.*(?:[A-Z]\$?\d|[A-Z]\(|!))", re.DOTALL)
# A workbook cannot hold these, so no text with them could be read back as it was written.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\u200b\ufeff\ufffe\uffff]")
_REFUSALS = {
    Why.BAD_NAME: "в имени нужны буквы, а знаков — не больше {limit}",
    Why.NAME_TAKEN: "имя «{who}» уже занято",
    Why.TEXT_TOO_LONG: "текст длиннее {limit} знаков",
    Why.OUT_OF_RANGE: "нужно число от {low} до {high}",
    Why.TOO_MANY_HEROES: "персонажей не может быть больше {limit}",
    Why.TOO_MANY_CREATURES: "своих существ не может быть больше {limit}",
    Why.GROUND_FULL: "лишние вещи не помещаются даже на земле",
    Why.OPEN_BRACKET: "не закрыта скобка",
    Why.ITEM_TOO_LONG: "название вещи длиннее {limit} знаков, разделите вещи запятыми",
    Why.TOO_MANY_ITEMS: "вещей больше {limit}",
    Why.BAD_COUNT: "количество должно быть больше нуля, например «факел x3»",
    Why.TANGLED_ENTRY: "не разберу «{what}»: запишите проще, например «факел x3»",
    Why.LIST_TOO_LONG: "список длиннее {limit} знаков",
    Why.EFFECT_TOO_LONG: "название со свойствами длиннее {limit} знаков",
    Why.BAD_EFFECT_NAME: "в названии нужны буквы, без запятых, а знаков — не больше {limit}",
    Why.TOO_MANY_TAGS: "свойств больше {limit}",
    Why.TOO_MANY_CONDITIONS: "состояний не может быть больше {limit}",
    Why.TOO_MANY_DEFINITIONS: "своих и изменённых записей не может быть больше {limit}",
    Why.DEFINED_ALREADY: "«{what}» уже есть в справочнике; правьте ту запись",
    Why.KEEPS_ITS_NAME: "«{what}» названо в правилах, переименовать его нельзя",
    Why.BAD_PRICE: "нужно число от 0 до {limit}",
}


class Unreadable(Exception):
    """`reason` is a Russian phrase with no capital and no full stop."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def explain(refusal: Refusal) -> str:
    """Why the rules turn a cell's value down, as a reason of the same form."""
    return _REFUSALS.get(refusal.why, "правила этого не допускают").format(**refusal.facts)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def is_silent(cell: Cell) -> bool:
    """A formula that shows an error, is still loading, or that no program has calculated."""
    if cell.broken:
        return bool(cell.formula) and not _MISTYPED.match(cell.formula)
    return bool(cell.formula) and cell.value is None


def adds(column: Column, cell: Cell) -> bool:
    return bool(cell.formula and column.field in _UNITS and _ADDED.fullmatch(cell.formula))


def holds(column: Column, cell: Cell, value: Value, ruleset: Ruleset) -> bool:
    """Whether the cell says nothing other than this."""
    if is_silent(cell) or (cell.value == show(value) and not (cell.broken or adds(column, cell))):
        return True
    try:
        return same(read_cell(column, cell, ruleset), value)
    except Unreadable:
        return value is None and cell.blank


def stated_maximum(text: str) -> int | None:
    """The 8 of «5/8» or «5 из 8»."""
    match = _OUT_OF.fullmatch(_UNITS["health"].sub("", fold(text)))
    return int(match[2]) if match else None


def read_cell(column: Column, cell: Cell, ruleset: Ruleset) -> Value:
    if cell.broken:
        if _MISTYPED.match(cell.formula) and (column.is_wordy or column.field in _UNITS):
            return read_text(column, cell.formula[1:], ruleset)
        raise Unreadable("в формуле ошибка")
    if adds(column, cell):
        raise Unreadable(_NOT_A_TOTAL)
    try:
        return read_text(column, cell.text, ruleset)
    except Unreadable:
        if cell.date:
            raise Unreadable("таблица приняла это за дату, а нужно целое число") from None
        raise


@lru_cache(maxsize=4096)
def read_text(column: Column, text: str, ruleset: Ruleset) -> Value:
    """A list of things comes back in parts, which `belongings.sorted_out` makes fields of."""
    text = composed(printable(text).strip())
    if column is TAGS:
        return "" if is_nothing(text) else _BRACKETED.sub(r"\1", text)
    if column.kind is CellKind.TEXT:
        return tidy(text) if column.field == NAME.field else text
    if column.is_wordy:
        try:
            if column.kind is CellKind.ITEMS:
                return lists.read(text, ruleset).checked().parts(Place(column.field))
            return _conditions(text)
        except Refusal as refusal:
            raise Unreadable(explain(refusal)) from None
    word = fold(text).translate(_DASHES)
    if column.kind is CellKind.CHECKBOX:
        if word not in _YES | _NO:
            raise Unreadable("нужно «да» или «нет»")
        return word in _YES
    if column.kind is CellKind.DERIVED and word in ("", "-", "авто"):
        return None
    if column.kind is CellKind.PRICE and (not word or is_nothing(word)):
        return None
    return _number(column, word)


def _conditions(text: str) -> tuple[str, ...]:
    """«здоров» says that there are none, and death is told by health."""
    borne = tuple(each for each in conditions.parse(text) if not _WELL.fullmatch(fold(each)))
    if any(_DEAD.fullmatch(fold(each)) for each in borne):
        raise Unreadable("смерть — не состояние: впишите 0 в «Здоровье»")
    return borne


def _number(column: Column, word: str) -> int:
    if unit := _UNITS.get(column.field):
        word = unit.sub("", word)
    if match := _WHOLE.fullmatch(word):
        number = int(match[1] + match[2].replace(" ", ""))
        if unit and match[1] == "+":
            raise Unreadable(_NOT_A_TOTAL)
        if column.field == "health" and number < 0:
            raise Unreadable("впишите, сколько здоровья осталось, а не сколько отнять")
        if column.kind is CellKind.COUNTER and number < 0:
            raise Unreadable("впишите, сколько осталось, а не сколько отнять")
        return number
    if column.field == "health" and (match := _OUT_OF.fullmatch(word)):
        return int(match[1])
    if _FRACTION.fullmatch(word):
        raise Unreadable("нужно целое число, без дроби")
    raise Unreadable("нужно целое число, например 3")


def show(value: Value) -> Scalar:
    if isinstance(value, tuple):
        value = format_items(value)
    return (printable(value) or None) if isinstance(value, str) else value


def as_read(column: Column, value: Value, ruleset: Ruleset) -> Value:
    """What a stored value becomes once it is written and read again."""
    if not isinstance(value, str | tuple):
        return value
    try:
        return read_text(column, str(show(value) or ""), ruleset)
    except Unreadable:
        return value


def same(one: Value, other: Value) -> bool:
    """Item lists are equal in any order and spelling."""
    if one != other and isinstance(one, tuple) and isinstance(other, tuple):
        return sorted(map(item_key, one)) == sorted(map(item_key, other))
    return one == other
