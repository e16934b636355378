"""Reading a cell as a group writes it for itself, with no bot in mind."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from rules.russian.morphology import known_readings, readings
from rules.russian.text import fold, split_list, tidy
from sheets_sync.importing.vocabulary import NUMBERS, words_of
from sheets_sync.tabs.cells import printable
from sheets_sync.tabs.grid import Cell

_DASHES = str.maketrans("‐‑‒–—−＋⁄", "------+/")
_NOTHING = re.compile(r"[-_. ]*|нет|нету|пусто|ничего|none|no|n/a|н/д|empty|nothing")
_MARK = re.compile(r"[?xXхХ×✗✘]+")
_N = r"[1-9]\d{0,2}(?:[ ,.]\d{3}(?!\d)){1,3}|\d{1,12}"
_NUMBER = re.compile(rf"[^\w+-]*(?P<sign>[+-]?) ?(?P<n>{_N})(?:[.,]00?(?!\d))?(?P<rest>.*)")
_OUT_OF = re.compile(
    r" ?(?:хп|hp|оз)? ?(?:[/\\|]|из|of|\((?:из|макс\w*|max)?[.: ]*) ?(\d{1,4}+)(?![dдк]\d)\)?(.*)"
)
_MODIFIER = re.compile(r" ?[(/] ?([+-] ?\d{1,2}|0)\)?")
_UNITS = {
    "coins": "зм|зол[отыхйае]*|мон[етыак]*|gp|gold",
    "health": "хп|hp|оз|хит[аовы]*",
    "xp": "оп[ыта]*|e?xp",
    "level": "ур[овень]*|lvl?|[ыои]?й",
}
_UNIT = re.compile(rf"\W*(?:(?:{'|'.join(_UNITS.values())}|ед|шт[уаки]*|бонус)\W*){{0,2}}")
_OF_A_FIELD = re.compile(
    "|".join(rf"\W*(?P<{field}>{units})\W*" for field, units in _UNITS.items())
)
_AS = {"max_health": "health", "wounds": "health", "expenses": "coins"}
_MONTHS = "янв фев мар апр ма[йя] июн июл авг сен окт ноя дек"
_LATIN_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_BULLET = re.compile(r"^[ \t]*(?:[-–—•·*▪●◦✓✔☐]+|\d{1,2}[.)](?!\d))[ \t]*(?=\w)", re.MULTILINE)
_NAME = re.compile(r"(?:\d{1,2}[.)] ?)?[^\w«\"]*(?P<name>.*?)(?P<aside> ?[(\[].*|,.*| [-–—/|] .*)?")
_MONEY = re.compile(r"\d[\d ]* ?(?:зм|зол\w*|монет\w*|gp|gold)\.?")
_GOLD = re.compile(r"(?<![\d.,])(\d{1,9}) ?(?:зм|зол|gp|gold)")
_CLASS_LEVEL = re.compile(r"[^\W\d][^\d]*?[ ,(](\d\d?)(?: ?(?:ур|lv|level)\w*)?\W*")
_PIPS = re.compile(r"([❤♥●■💚💖]*)([🖤🤍♡○□]*)")
_VERBAL = {"VERB", "INFN", "PRTS", "ADJS", "PRED"}  # as pymorphy3 calls what makes a sentence
_HIGHEST_BONUS = 5  # more is a score, as d20 games have them
_NO = {"нет", "ложь", "false", "no", "0", "☐", "❌"}
_YES = {"да", "истина", "true", "yes", "1", "+", "есть", "v", "✓", "✔", "✔️", "✅", "☑"}


class CellNumber(NamedTuple):
    number: int
    out_of: int | None = None
    whole: bool = True  # nothing but a unit stands beside it

    @property
    def is_all(self) -> bool:
        return self.whole and self.out_of is None


def written(cell: Cell) -> str:
    """Empty for a dash or a «нет». Sheets keeps «+2 к силе» as a broken formula."""
    if cell.broken and cell.formula.startswith(("=+", "=-")):
        return cell.formula[1:]
    return "" if cell.value == "" else _unless_nothing(cell.text)


@lru_cache(maxsize=8192)
def _unless_nothing(text: str) -> str:
    text = printable(text)
    return "" if len(text) < 9 and _NOTHING.fullmatch(fold(text).translate(_DASHES)) else text


def is_yes(cell: Cell) -> bool:
    return fold(cell.text) in _YES


def is_mark(cell: Cell) -> bool:
    """«x» or «?»: a yes to some, a no or a gap to others."""
    return _MARK.fullmatch(cell.text) is not None


def is_no(cell: Cell) -> bool:
    return not written(cell) or fold(cell.text) in _NO


def number_in(cell: Cell, field: str = "") -> CellNumber | None:
    if type(cell.value) is int and not cell.date:
        return CellNumber(cell.value)
    text = fold(written(cell))[:80].translate(_DASHES)
    if field in ("health", "xp", "spell_slots") and (pair := _once_a_fraction(cell, text)):
        return CellNumber(*pair)
    if field == "health" and text and (pips := _PIPS.fullmatch(re.sub("[ \ufe0f]", "", text))):
        return CellNumber(len(pips[1]), len(pips[0]) if pips[2] else None)
    if cell.date or text.startswith("="):
        return None
    text = re.sub(r"^(?:ур\w*?|lv\w*?|level)(?=\W*\d)", "", text) if field == "level" else text
    if not (found := _NUMBER.fullmatch(text)):
        level = _CLASS_LEVEL.fullmatch(text) if field == "level" else None
        return CellNumber(int(level[1]), None, False) if level else None
    number, rest = int(found["sign"] + re.sub(r"\D", "", found["n"])), found["rest"]
    if re.match(r"[.,:-]\d| ?[dдк]\d|[кk]\b| ?%", rest):
        return None  # a fraction, a time, a range, dice, thousands or a share
    if field and (unit := _OF_A_FIELD.fullmatch(rest)) and unit.lastgroup != _AS.get(field, field):
        return None  # «2 зм» under «ХП»
    if field in ("strength", "dexterity", "will") and (bonus := _MODIFIER.fullmatch(rest)):
        # «16 (+3)» is a score with its bonus; «2 (+1)» is a bonus with a remark.
        given = int(bonus[1].replace(" ", ""))
        if number > _HIGHEST_BONUS:
            return CellNumber(given, None, given == bonus_of(number))
        return CellNumber(number, None, False)
    if field == "coins" and (gold := _GOLD.search(rest)) and not _GOLD.match(f"0{rest}"):
        return CellNumber(int(gold[1]), None, False)  # «5 см, 12 зм»
    if field != "coins" and (top := _OUT_OF.fullmatch(rest)):
        return CellNumber(number, int(top[1]), _UNIT.fullmatch(top[2]) is not None)
    if rest in ("-", ")") and number and not found["sign"]:
        return None  # it may be a minus, as bookkeeping formats show one
    return CellNumber(number, None, _UNIT.fullmatch(rest) is not None)


def count_in(cell: Cell) -> int | None:
    """How many of a thing: a tick is one, and a dash none."""
    if number := number_in(cell):
        return number.number if number.is_all else None
    if is_yes(cell):
        return 1
    return None if written(cell) else 0


def is_tally(cell: Cell) -> bool:
    """A count, a tick or a cross."""
    return is_mark(cell) or (count_in(cell) is not None and not is_money(cell))


def readings_of(cell: Cell) -> list[str]:
    """What a cell that should hold a number or a tick may have meant."""
    text = written(cell)[:80].translate(_DASHES)
    if is_mark(cell):
        return ["да", "нет"]
    figures = re.findall(r"\d+", text)
    if len(terms := re.findall(r"(?:^|[+-]) ?\d+", text)) == len(figures) > 1:
        total = sum(int(term.replace(" ", "")) for term in terms)
        figures += [str(total)] if total >= 0 else []
    return list(dict.fromkeys(figures))


def is_money(cell: Cell) -> bool:
    return _MONEY.fullmatch(fold(cell.text)) is not None


def bonus_of(score: int) -> int:
    return (score - 10) // 2


def is_bonus_of(bonus: Cell, score: Cell) -> bool:
    """The «+2» that stands by a «14»."""
    low, high = number_in(bonus), number_in(score)
    return bool(low and high and abs(low.number) <= _HIGHEST_BONUS < high.number)


def _once_a_fraction(cell: Cell, text: str) -> tuple[int, int] | None:
    """«5/8» that a spreadsheet has turned into a date. The smaller half comes first."""
    if cell.date and isinstance(cell.value, int | float) and 0 < cell.value < 100_000:
        day, shown = date(1899, 12, 30) + timedelta(cell.value), cell.date_format.lower()
        if "d" not in shown:
            return (day.month, day.year % 100) if "y" in shown else None
        return min(day.day, day.month), max(day.day, day.month)
    # A .csv keeps only what was shown: «05.авг», «авг.14», «5-Aug», «05.08.2027».
    if full := re.fullmatch(r"(\d\d?)[./](\d\d?)[./]20\d\d", text):
        return min(map(int, full.groups())), max(map(int, full.groups()))
    if short := re.fullmatch(r"(\d\d?)[. -](\w{3,4})\.?|(\w{3,4})[. -]{1,2}(\d\d)", text):
        number, word = int(short[1] or short[4]), short[2] or short[3]
        for index, month in enumerate(f"{_MONTHS} {_LATIN_MONTHS}".split()):
            if re.match(month, word):
                return min(number, index % 12 + 1), max(number, index % 12 + 1)
    return None


def three_bonuses(cell: Cell) -> list[int] | None:
    """«2/1/0» or «+2 +1 0» under one header for all abilities."""
    found = re.findall(r"[+-]?\d+", written(cell)[:80].translate(_DASHES))
    return list(map(int, found)) if len(found) == 3 and not cell.date else None


@lru_cache(maxsize=256)
def entries(text: str) -> tuple[str, ...]:
    """The parts of a list, without bullets and numbering."""
    return split_list(re.sub(r"(?<=\S) [+|•·/] (?=[^\W\d])", ",", _BULLET.sub("", text)))


def fit(field: str, cell: Cell) -> int:
    """1 if the cell holds what this field is written as, -1 if it holds something else, else 0."""
    return _fit(field, cell, isinstance(cell.value, bool))


@lru_cache(maxsize=8192)  # every rival reading asks again; to a cache, a tick equals 1
def _fit(field: str, cell: Cell, _: bool) -> int:
    if not (text := written(cell)) or cell.broken or cell.value is None or is_mark(cell):
        return 0
    if field in NUMBERS:
        return 1 if number_in(cell, field) else -1
    if field == "supplies":
        return 1 if is_tally(cell) else -1
    if field == "abilities":
        return 1 if three_bonuses(cell) else -1
    if field in ("armor", "dinner", "shield", "other", "status"):
        return 1
    return 1 if words_of(text) else -1


@lru_cache(maxsize=1024)
def split_name(text: str) -> tuple[str, str]:
    """«1. 🛡 Торин (Аня)» is the name «Торин», with a remark."""
    lines = re.sub(r"\n\s*(?=[а-яёa-z])", ", ", printable(text), count=1)  # «гном» under a name
    found = _NAME.fullmatch(tidy(lines))
    assert found  # every part is optional
    name = re.sub(r"[^\w»\"'’.!]+$", "", found["name"])
    return name, (found["aside"] or "").strip(" ,()[]-–—/|")


def is_namelike(text: str) -> bool:
    """Short, and no sentence: «Торин», «сэр Гай Гисборн», «Мира из Долины»."""
    name = split_name(text)[0]
    words = name.split()
    if not words_of(name) or name[0].isdigit() or text.startswith(("=", "#", "*", "(", "http")):
        return False
    return ":" not in name and len(words) <= 5 and sum(word.islower() for word in words) <= 2


@lru_cache(maxsize=1024)
def is_remark(item: str) -> bool:
    """«то же», «1д6», «факелы кончились». A word that no dictionary has may well be a thing."""
    name = item.partition("(")[0]
    words = [word for word in words_of(name) if len(word) > 1]
    kinds = [{str(x.tag.POS) for x in known_readings(word)} or {"NOUN"} for word in words]
    return ":" in name or not any("NOUN" in x for x in kinds) or any(x <= _VERBAL for x in kinds)


def is_first_name(text: str) -> bool:
    """«Аня» is, so she is likelier a player than «Торин»."""
    first = next(iter(words_of(text)), "")
    return any("Name" in reading.tag.grammemes for reading in known_readings(first))


def is_proper(text: str) -> bool:
    """Begins with a name, or a word that no dictionary has: «Торин», but not «Бойцы»."""
    first = next(iter(words_of(split_name(text)[0])), "")
    if not readings(first):
        return len(words_of(text)) == 1
    known = known_readings(first)
    return not known or any(reading.tag.grammemes & {"Name", "Surn"} for reading in known)
