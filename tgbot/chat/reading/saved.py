"""Reading a roll that may begin with the name of a saved one."""

import re
from collections.abc import Mapping

from rules import notation
from rules.russian.text import fold

MOST_SAVED = 50

_SAVED = re.compile(r"([^\W\d]+)\b(.*)", re.DOTALL)
_LABEL_FIRST = re.compile(r"([^\d+*/(]*[^\W\d][:,]?)\s+(\d*[dдк]\d.*)", re.DOTALL | re.IGNORECASE)


def read(text: str, saved: Mapping[str, str]) -> notation.Request:
    """«урон+2 по орку» is the saved «урон», plus 2, with a label. A label may also come first."""
    try:
        return notation.parse(text)
    except notation.NotationError as error:
        if error.reason is not notation.Reason.NO_DICE:
            raise
        if (found := _SAVED.fullmatch(text)) and fold(found[1]) in saved:
            label, formula = found[1], f"{saved[fold(found[1])]} {found[2]}"
        elif found := _LABEL_FIRST.fullmatch(text):
            label, formula = found[1], found[2]
        else:
            raise
    request = notation.parse(formula)
    return request._replace(label=f"{label} {request.label}".strip())
