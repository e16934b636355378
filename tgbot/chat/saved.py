"""Reading a roll that may begin with the name of a saved one."""

from collections.abc import Mapping

from rules import notation
from rules.text import fold

MOST_SAVED = 50


def read(text: str, saved: Mapping[str, str]) -> notation.Request:
    """«урон +2 по орку» is the saved «урон», plus 2, with a label."""
    try:
        return notation.parse(text)
    except notation.NotationError as error:
        name, *rest = text.split(maxsplit=1) or [""]
        if error.reason is not notation.Reason.NO_DICE or fold(name) not in saved:
            raise
    request = notation.parse(" ".join([saved[fold(name)], *rest]))
    return request._replace(label=f"{name} {request.label}".strip())
