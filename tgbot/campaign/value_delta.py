"""What changed inside a value such as a battle, in a size that does not grow with the rest."""

import json
import zlib
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

Json = dict[str, Any]


def between(old: Json, new: Json) -> Json:
    """Each step is the keys that lead to a place, then what stood there, if anything did."""
    return {"back": list(_steps(old, new, [])), "sum": _checksum(new)}


def undone(now: Json | None, delta: Json) -> Json | None:
    """The value as it was, or None if any part of it has changed again."""
    if now is None or _checksum(now) != delta["sum"]:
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


def _checksum(value: Json) -> int:
    return zlib.crc32(json.dumps(value, sort_keys=True).encode())
