"""A person's own dice."""

from decimal import Decimal
from enum import Enum
from typing import Annotated, Any

from rules.model.actions.base import BaseAction, Manner, May, Via, stored_by
from rules.notation import RollLine, expression

# Several of these have the same fields, so each is stored under its name.
_NODES = {name: kind for name, kind in vars(expression).items() if isinstance(kind, type)}


def _written(node: Any) -> object:
    if isinstance(node, Enum | Decimal):
        return {type(node).__name__: [node.value if isinstance(node, Enum) else str(node)]}
    if not isinstance(node, tuple):
        return node
    parts = list(map(_written, node))
    return parts if type(node) is tuple else {type(node).__name__: parts}


def _read(stored: Any) -> Any:
    if isinstance(stored, dict):
        ((name, parts),) = stored.items()
        return _NODES[name](*map(_read, parts))
    return tuple(map(_read, stored)) if isinstance(stored, list) else stored


class RollDice(BaseAction, may=May.STRANGER, manner=Manner.QUIET, via=Via.CHAT):
    request: Annotated[RollLine, stored_by(_read, _written)]


class SaveRoll(BaseAction, may=May.STRANGER, manner=Manner.QUIET, via=Via.WORDS):
    name: str
    formula: str | None  # None: delete it


class ListRolls(BaseAction, may=May.STRANGER, manner=Manner.QUIET, via=Via.WORDS):
    pass


DiceAction = RollDice | SaveRoll | ListRolls
