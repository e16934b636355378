"""What changed in a list, or in a value such as a battle, in a size that does not grow with it."""

import json
import zlib
from collections.abc import Iterator, Sequence
from copy import deepcopy
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from rules.russian.text import bare_name

Runs = list[tuple[str, int]]  # each text with how often it stands in a row
Json = dict[str, Any]


def of_list(old: Sequence[str], new: Sequence[str]) -> dict[str, Any]:
    """Each splice is a place among the new list's runs, what went from there, and what came."""
    went, came, start = _runs(old), _runs(new), 0
    while start < min(len(went), len(came)) and went[start] == came[start]:
        start += 1
    went, came = went[start:], came[start:]
    while went and came and went[-1] == came[-1]:
        del went[-1], came[-1]
    splices = [
        (start + first_new, went[first_old:last_old], came[first_new:last_new])
        for kind, first_old, last_old, first_new, last_new in SequenceMatcher(
            None, went, came, autojunk=False
        ).get_opcodes()
        if kind != "equal"
    ]
    return {"splices": splices, "sum": _list_checksum(new)}


def list_undone(now: Sequence[str], delta: dict[str, Any]) -> tuple[str, ...] | None:
    """The list as it was, or None if it has changed again."""
    if _list_checksum(now) != delta["sum"]:
        return None
    runs = _runs(now)
    for start, went, came in reversed(delta["splices"]):
        runs[start : start + len(came)] = went
    return tuple(text for text, count in runs for _ in range(count))


def list_undone_loosely(now: Sequence[str], delta: dict[str, Any]) -> tuple[str, ...]:
    """What came goes, even if its tags have counted down, and what went comes back."""
    went, came = (
        [text for splice in delta["splices"] for text, count in splice[side] for _ in range(count)]
        for side in (1, 2)
    )
    texts = list(now)
    for text in came:
        alike = [each for each in texts if bare_name(each) == bare_name(text)]
        if alike:
            texts.remove(text if text in alike else alike[0])
        elif text in went:  # it only moved in the list, and the night has used it up
            went.remove(text)
    return (*texts, *went)


def _runs(texts: Sequence[str]) -> Runs:
    return [(text, len(list(run))) for text, run in groupby(texts)]


def _list_checksum(texts: Sequence[str]) -> int:
    return zlib.crc32("\n".join(texts).encode())


def of_value(old: Json, new: Json) -> Json:
    """Each step is the keys that lead to a place, then what stood there, if anything did."""
    return {"back": list(_steps(old, new, [])), "sum": _value_checksum(new)}


def value_undone(now: Json | None, delta: Json) -> Json | None:
    """The value as it was, or None if any part of it has changed again."""
    if now is None or _value_checksum(now) != delta["sum"]:
        return None
    earlier = deepcopy(now)
    for (*way, last), *stood in delta["back"]:
        place = earlier
        for key in way:
            place = place[key]
        if stood:
            place[last] = stood[0]
        else:
            del place[last]
    return earlier


def _steps(old: Any, new: Any, way: list[str | int]) -> Iterator[list[Any]]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        yield from ([[*way, key]] for key in new if key not in old)
        for key, value in old.items():
            if key in new:
                yield from _steps(value, new[key], [*way, key])
            else:
                yield [[*way, key], value]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _steps(pair[0], pair[1], [*way, index])
    else:
        yield [way, old]


def _value_checksum(value: Json) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())
