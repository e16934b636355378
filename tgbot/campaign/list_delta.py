"""What came to a list and what left it, in a size that does not grow with the list."""

import zlib
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from rules.russian.text import bare_name

Runs = list[tuple[str, int]]  # each text with how often it stands in a row


def between(old: Sequence[str], new: Sequence[str]) -> dict[str, Any]:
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
    return {"splices": splices, "sum": _checksum(new)}


def undone(now: Sequence[str], delta: dict[str, Any]) -> tuple[str, ...] | None:
    """The list as it was, or None if it has changed again."""
    if _checksum(now) != delta["sum"]:
        return None
    runs = _runs(now)
    for start, went, came in reversed(delta["splices"]):
        runs[start : start + len(came)] = went
    return tuple(text for text, count in runs for _ in range(count))


def undone_loosely(now: Sequence[str], delta: dict[str, Any]) -> tuple[str, ...]:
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


def _checksum(texts: Sequence[str]) -> int:
    return zlib.crc32("\n".join(texts).encode())
