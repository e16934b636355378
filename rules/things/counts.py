"""One entry of a list: what the thing is called, and how many of it there are."""

import re
from functools import lru_cache

from rules.model import gear, limits
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS, WEAPONS, ItemKind, tagged
from rules.russian import numerals
from rules.russian.morphology import readings
from rules.russian.nominative import nominative
from rules.russian.text import fold, split_tags, tidy
from rules.things import known

Counted = tuple[str, int | None]

_N = rf"(?P<n>\d{{1,3}}(?: \d{{3}})+(?!\d)|\d{{1,12}}|{numerals.NUMERAL})"
_PIECES = r"(?:шт\.?|штук[аи]?)"
_TAGS = r"(?P<tags>\s*[(\[].*)?"
# A Russian «х» needs a space before it, or «мех 2» would be two of «ме».
_TIMES = re.compile(
    rf"(?P<name>.+?)(?:\s*(?:(?<!\d)[×*]|\s[×*])|\s+[xх]|(?<=[а-яё)\]])x)\s*{_N}{_TAGS}", re.I
)
_MARKED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<name>.+?)[\s\-–—:]{{0,4}}(?<![\d.,]){_N}\s*{_PIECES}{_TAGS}",
        rf"{_N}\s*(?:[×*]\s*(?!\d)|[xх]\s+|{_PIECES}\s+)(?P<name>.+)(?P<tags>)",
        rf"(?P<name>.+?)\s+{_N}[xх×]{_TAGS}",
    )
]
_MARKED_TAGS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:[xх×*]|кол-во|количество|{_PIECES}):?\s*{_N}",
        rf"{_N}\s*(?:[xх×]|{_PIECES})",
    )
]
_BEFORE = re.compile(rf"{_N}(?:\s+|(?<=\d)(?=[а-яё]{{4}}|зм\b|gp\b))(?P<name>[^\W\d_].*|«.*)", re.I)
_AFTER = re.compile(
    rf"(?P<name>\D*?[^\W\d_]\D*?)(?P<gap>\s*[:=]\s*|\s[-–—]\s|\s?[–—]\s?|\s+){_N}", re.I
)
_ALONE = re.compile(_N, re.I)

MEASURE = (
    r"(?:фут|метр|локо?т|ярд|фунт|грамм|килограмм|литр|унци|дюйм|галлон|пинт|пуд|аршин)\w{0,2}\b"
    r"|(?:м|см|мм|км|кг|г|гр|л|мл|фт)\b"
)
COINS = r"(?:золот(?:ых|ые|ая|ую) )?монет(?:[аыу]|к[аиу]|ок)?|золот(?:ых|ой|о|а|ом)|зол\.?|зм\.?|gp"
SMALL_CHANGE = r"(?:серебрян|медн)(?:ых|ый|ая|ые)(?: монет\w?)?|сер\.|мед\.|серебра|меди|медяк\w*"
# «Ключ от комнаты 12» and «том 2» are called so.
NUMBERED = r"(?:\bот\s.*|\bномер|\bтом|\bчасть|№|#)\s*$"
_PREPOSITION = re.compile(r"\b(?:для|из|на|в|к|за|по|с|до|под)\b", re.I)
_WORN_IN_PAIRS = re.compile(r"пар[ау] .*(?:сапог|перчат|ботин|рукавиц|наруч|сандал|понож)", re.I)
_DECLINED = re.compile(r"\w+(?:[ую]|[ое]го|ой|[ыи]х|[ое]в|ей)\b", re.I)
_FEW = 5  # of one weapon. A greater number beside it is likelier its arrows or its damage.


@lru_cache(maxsize=4096)
def split_count(entry: str, ruleset: Ruleset) -> Counted:
    """The thing as it is stored, which reads as itself, and its count if one is given."""
    if known.is_listed(entry, ruleset):
        return entry, None
    if marked := _marked(entry):
        item, count, verbatim = marked
        inner, more = (_marked(item) or (item, 1, True))[:2]
        item = _singular(inner, count * more, ruleset, only_declined=verbatim)
        return _settled(item, ruleset), count * more
    if spoken := _unmarked(entry, ruleset):
        return _settled(spoken[0], ruleset), spoken[1]
    item = _singular(entry, 1, ruleset, only_declined=True)
    return entry if item == entry else _settled(item, ruleset), None


def is_coins(name: str) -> bool:
    return re.fullmatch(COINS, fold(name)) is not None


def _settled(item: str, ruleset: Ruleset) -> str:
    """A second number would be a count when the list is next read, so it is marked as a doubt."""
    if known.is_listed(item, ruleset):
        return item
    if marked := _marked(item):
        return _settled(tidy(f"{marked[0]} {marked[1]}?"), ruleset)
    if _unmarked(item, ruleset):
        number = rf"(?i)(?:\d+(?: \d{{3}})*+|\b{numerals.NUMERAL})(?!\?)"
        return re.sub(number, r"\g<0>?", item)
    return item


def _number(found: re.Match[str]) -> int:
    said = found["n"]
    return int(said.replace(" ", "")) if said[0].isdigit() else numerals.value(said)


def _marked(entry: str) -> tuple[str, int, bool] | None:
    """«факел x3», «3 шт. факел» or «Болты (20 штук, мелочь)»; and whether it is as we write it."""
    for pattern in (_TIMES, *_MARKED):
        found = pattern.fullmatch(entry)
        if found and _is_whole(found["name"]):
            return tidy(found["name"] + (found["tags"] or "")), _number(found), pattern is _TIMES
    name, tags = split_tags(entry)
    for index, tag in enumerate(tags):
        if found := next(filter(None, (each.fullmatch(tag) for each in _MARKED_TAGS)), None):
            return tagged(name, tags[:index] + tags[index + 1 :]), _number(found), False
    return None


def _is_whole(name: str) -> bool:
    """The «x2» of «Жезл (урон x2)» counts no wands."""
    return len(re.findall(r"[(\[]", name)) <= len(re.findall(r"[)\]]", name))


def _unmarked(entry: str, ruleset: Ruleset) -> tuple[str, int] | None:
    """«3 факела», «факелы: 3» or «факел (3)»."""
    name, tags = split_tags(entry)
    brackets = entry[len(name) :]
    if known.is_listed(name, ruleset) or not re.search(rf"(?i)\d|\b{numerals.NUMERAL}", name):
        found = None
    elif found := _BEFORE.fullmatch(name):
        rest, count = found["name"], _number(found)
        measured = re.match(rf"{MEASURE}|(?:{SMALL_CHANGE})$|(?:и|или) ", fold(rest))
        if not measured and not _WORN_IN_PAIRS.match(name) and _is_fair(rest, count):
            return _singular(rest + brackets, count, ruleset, after_number=True), count
    elif found := _AFTER.fullmatch(name):
        rest, count = found["name"], _number(found)
        apart = found["gap"].strip() or not _PREPOSITION.search(rest)
        if apart and _can_count(rest + brackets, count, _FEW, ruleset):
            return _singular(rest + brackets, count, ruleset), count
    for index, tag in enumerate(tags):
        if found := _ALONE.fullmatch(tag):
            item, count = tagged(name, tags[:index] + tags[index + 1 :]), _number(found)
            alone = len(tags) == 1 or gear.traits(item, ruleset).trifle
            if alone and _can_count(item, count, 0, ruleset):
                return _singular(item, count, ruleset), count
    return None


def _is_fair(name: str, count: int) -> bool:
    """«Урожай 1812» is a year."""
    return count <= limits.ITEMS_IN_PLACE or is_coins(name)


def _can_count(item: str, count: int, most_weapons: int, ruleset: Ruleset) -> bool:
    """A number after armour, a shield or a single weapon may as well be its worth in a fight."""
    name, kind = split_tags(item)[0], gear.traits(item, ruleset).kind
    if not _is_fair(name, count) or re.search(rf"{NUMBERED}|^(?:{SMALL_CHANGE})$", fold(name)):
        return False
    if kind in WEAPONS:
        first = readings(name.split()[0].lower())
        return count <= most_weapons or bool(first and first[0].tag.number == "plur")
    return kind not in (*ARMORS, ItemKind.SHIELD)


def _singular(
    item: str, count: int, ruleset: Ruleset, after_number: bool = False, only_declined: bool = False
) -> str:
    """«верёвку» is «верёвка», and three «факелы» are each a «факел».

    With `only_declined`, whatever can be a name stays as it is: «стрелы x20», «Дракона коготь».
    """
    name, tags = split_tags(item)
    if only_declined:
        declined = _DECLINED.match(name) or (name.isalpha() and not tags)
        if known.is_listed(name, ruleset) or not declined or nominative(name) == name:
            return item
    # The dictionary takes «пайки» for «пайка».
    listed = known.listed_form(name, ruleset) if count > 1 else None
    plain = listed or nominative(name, count, after_number)
    return plain + item[len(name) :]
