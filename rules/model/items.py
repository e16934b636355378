"""Things as stored texts, and lists of them as multisets. `rules.things.lists` reads them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rules.model import limits
from rules.model.character import Items
from rules.model.refusal import Refusal, Why
from rules.model.tags import read
from rules.russian.text import bare_name, fold, split_tags

_NOTHING = re.compile(r"[-–—−]+|нет|пусто|ничего", re.IGNORECASE)
_USES = r"осталось:? ?\d\d?"
_LEFT = re.compile(rf" ?[(\[]{_USES}[)\]]|[,;] ?{_USES}(?=[,;)\]])|(?<=[(\[]){_USES}[,;] ?")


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


def format_shown(items: Iterable[str]) -> str:
    return format_items(map(shown, items))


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
