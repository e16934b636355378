"""Actions as JSON values: `{"Attack": {"by": "a1", "target": "a2"}}`."""

from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter

from tgbot.actions import Action


@cache
def _adapter(name: str) -> TypeAdapter[Action]:
    for kind in get_args(Action):
        if kind.__name__ == name:
            return TypeAdapter(kind)
    raise ValueError(f"There is no action {name}")


def encode(action: Action) -> Any:
    return _adapter(type(action).__name__).dump_python(action, mode="json", exclude_defaults=True)


def decode(stored: dict[str, Any]) -> Action:
    (name,) = stored
    return _adapter(name).validate_python(stored)
