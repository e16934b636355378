"""Item lists as text, and as multisets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rules.model import limits
from rules.model.character import Items
from rules.model.refusal import Refusal, Why
from rules.model.tags import read
from rules.russian.nominative import nominative
from rules.russian.text import bare_name, fold, split_list, split_tags, tidy

_NOTHING = re.compile(r"[-–—−]+|нет|пусто|ничего", re.IGNORECASE)
_USES = r"осталось:? ?\d\d?"
_LEFT = re.compile(rf" ?[(\[]{_USES}[)\]]|[,;] ?{_USES}(?=[,;)\]])|(?<=[(\[]){_USES}[,;] ?")
# A Russian «х» needs a space before it, or «мех 2» would be two of «ме».
_COUNTS = (
    r"(?P<name>.+?)(?:\s*[×*]|\s+[xх]|(?<=[а-яё)])x)\s*(?P<n>\d+)(?P<tags>\s*\(.*\))?",
    r"(?P<name>.+?)[\s\-–—:]*\(?(?P<n>\d+)\s*(?:шт\.?|штук[аи]?)\)?(?P<tags>)",
    r"(?P<name>.+?)\s*\([xх×]\s*(?P<n>\d+)\)(?P<tags>)",
    r"(?P<n>\d+)\s*(?:[×*]\s*|[xх]\s+|шт\.?\s+)(?P<name>.+)(?P<tags>)",
)
_SPOKEN_COUNT = re.compile(r"(?P<n>\d{1,9}) (?P<name>[а-яё]{3}.*)", re.IGNORECASE)
_MEASURES = re.compile(
    r"(?:фут|метр|локо?т|ярд|фунт|грамм|килограмм|литр|унци|монет)\w{0,2}\b|(?:м|кг|г|л)\b"
    r"|(?:золот|серебрян|медн)\w+(?: монет\w?)?$"
)


def split_count(entry: str) -> tuple[str, int | None]:
    """«факел x3», «факел 3 шт.», «3 x факел» and «3 факела» are three of «факел»."""
    for pattern in _COUNTS:
        if match := re.fullmatch(pattern, entry, re.IGNORECASE):
            item = tidy(match["name"] + (match["tags"] or ""))
            # A count left in the name would be read again when the list is next parsed.
            item, inner = split_count(item) if len(item) <= limits.ITEM_LENGTH else (item, None)
            return item, int(match["n"]) * (1 if inner is None else inner)
    spoken = _SPOKEN_COUNT.fullmatch(entry)
    if spoken and not is_measure(spoken["name"]):
        count = int(spoken["n"])
        return nominative(spoken["name"], count, after_number=True), count
    return entry, None


def is_measure(name: str) -> bool:
    """«10 футов верёвки» and «50 монет» are one thing each."""
    return _MEASURES.match(fold(name)) is not None


def is_nothing(entry: str) -> bool:
    return _NOTHING.fullmatch(entry) is not None


def without_uses(item: str) -> str:
    """As it was before it was first used."""
    return _LEFT.sub("", item) if "осталось" in item else item


def with_uses(item: str, left: int) -> str:
    """A thing carries what is left of its uses, so they go wherever it goes, and are shown."""
    fresh = without_uses(item)
    if fresh.endswith((")", "]")) and split_tags(fresh)[1]:
        return f"{fresh[:-1]}, осталось {left}{fresh[-1]}"
    return f"{fresh} (осталось {left})"


def is_open(entry: str) -> bool:
    depth = 0
    for bracket in re.findall(r"[()\[\]]", entry):
        depth = depth + 1 if bracket in "([" else max(depth - 1, 0)
    return depth > 0


def parse_items(text: str) -> Items:
    items: list[str] = []
    for entry in split_list(text):
        if is_open(entry):
            raise Refusal(Why.OPEN_BRACKET)
        if len(entry) > limits.ITEM_LENGTH:
            raise Refusal(Why.ITEM_TOO_LONG, limit=limits.ITEM_LENGTH)
        if is_nothing(entry):
            continue
        item, count = split_count(entry)
        if count == 0:
            raise Refusal(Why.BAD_COUNT)
        if len(items) + (count or 1) > limits.ITEMS_IN_PLACE:
            raise Refusal(Why.TOO_MANY_ITEMS, limit=limits.ITEMS_IN_PLACE)
        items += [item] * (count or 1)
    return tuple(items)


@lru_cache(maxsize=4096)
def item_key(item: str) -> str:
    """Equal for two spellings of one item."""
    name, tags = split_tags(fold(item))
    return f"{name} ({', '.join(tags)})" if tags else name


def stacks(items: Iterable[str]) -> list[tuple[str, int]]:
    """Each different item, as first spelt, with its count."""
    spelling: dict[str, str] = {}
    return list(Counter(spelling.setdefault(item_key(item), item) for item in items).items())


def format_items(items: Iterable[str]) -> str:
    return ", ".join(item if count == 1 else f"{item} x{count}" for item, count in stacks(items))


def shown(item: str) -> str:
    """As the group knows it: a cursed thing by its name alone."""
    return bare_name(item) if read(item).secret else item


@lru_cache(maxsize=4096)
def _keys(item: str) -> tuple[str, str]:
    return item_key(item), item_key(shown(item))


def count_of(items: Items, named: str) -> int:
    """A cursed thing also counts under its bare name."""
    key = item_key(named)
    return sum(key in _keys(item) for item in items)


def find(items: Items, named: str) -> str | None:
    """The last thing that goes by this text, as it truly is."""
    key = item_key(named)
    return next((item for item in reversed(items) if key in _keys(item)), None)


def find_all(items: Items, named: Iterable[str]) -> tuple[Items, Items]:
    """A different thing for each of these texts, and the texts for which none is left."""
    by_key: dict[str, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        for key in set(_keys(item)):
            by_key[key].append(index)
    found: dict[int, str] = {}
    missing = []
    for text in named:
        fitting = by_key[item_key(text)]
        while fitting and fitting[-1] in found:
            fitting.pop()
        if fitting:
            found[fitting[-1]] = items[fitting[-1]]
        else:
            missing.append(text)
    return tuple(found.values()), tuple(missing)


def without(items: Items, gone: Iterable[str]) -> Items:
    """Multiset difference; the last of equal items go first."""
    left = Counter(map(item_key, gone))
    kept = []
    for item in reversed(items):
        if left[key := item_key(item)]:
            left[key] -= 1
        else:
            kept.append(item)
    return tuple(reversed(kept))


def require_listable(new: Items, old: Items) -> None:
    """A place's list must fit a cell. One that is stored too long already may only shrink."""
    if len(new) > max(limits.ITEMS_IN_PLACE, len(old)):
        raise Refusal(Why.TOO_MANY_ITEMS, limit=limits.ITEMS_IN_PLACE)
    # Two units a character at most, and the separators.
    if 2 * sum(map(len, new)) + 7 * len(new) <= limits.CELL_LENGTH:
        return
    now, before = (len(format_items(each).encode("utf-16-le")) // 2 for each in (new, old))
    if now > max(limits.CELL_LENGTH, before):
        raise Refusal(Why.LIST_TOO_LONG, limit=limits.CELL_LENGTH)
