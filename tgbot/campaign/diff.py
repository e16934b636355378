"""What a change touched, field by field, and putting it back.

A path is «characters/<id>/<field>», «creatures/<id>/<field>», «characters/<id>» for a whole
character that came or went, «settings/<field>», «ground», «battle», «safe_since» or «gms».
Ids issued, the calendar and sync state have no path, so nothing ever takes them back.
"""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from rules.model.character import Character
from rules.model.value import Value
from rules.russian.text import fold
from tgbot.campaign.record import Record

# Path to its JSON values before and after.
Changes = dict[str, tuple[Any, Any]]

_HOMES = ("characters", "creatures")
_WHOLE = ("ground", "battle", "safe_since")


class ChangedSince(Exception):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


def between(before: Record, after: Record) -> Changes:
    return {
        path: (to_jsonable_python(old), to_jsonable_python(new))
        for path, old, new in _pairs(before, after)
        if old is not new and old != new
    }


def _pairs(before: Record, after: Record) -> Iterator[tuple[str, object, object]]:
    for home in _HOMES:
        old: dict[str, Character] = {c.id: c for c in getattr(before.game, home)}
        new: dict[str, Character] = {c.id: c for c in getattr(after.game, home)}
        for key in old | new:
            if key in old and key in new:
                yield from _fields(f"{home}/{key}", old[key], new[key])
            else:
                yield f"{home}/{key}", old.get(key), new.get(key)
    for name in _WHOLE:
        yield name, getattr(before.game, name), getattr(after.game, name)
    yield from _fields("settings", before.settings, after.settings)
    yield "gms", before.gms, after.gms


def _fields(prefix: str, old: Value, new: Value) -> Iterator[tuple[str, object, object]]:
    if old is not new:
        for name, value in old.__dict__.items():
            if value != new.__dict__[name]:
                yield f"{prefix}/{name}", value, new.__dict__[name]


def reverted(record: Record, changes: Changes) -> Record:
    """The record with just these fields put back, unless one has changed again."""
    data = record.model_dump(mode="json")
    game = data["game"]
    homes = {home: {c["id"]: c for c in game[home]} for home in _HOMES}
    tree = game | homes | {"settings": data["settings"], "gms": data["gms"]}
    for path, (old, new) in changes.items():
        *parents, leaf = path.split("/")
        node = tree
        for parent in parents:
            node = node.get(parent) or {}
        if (now := node.get(leaf)) != new:
            whole = parents and isinstance(now, dict) and new
            field = next(f"/{name}" for name in now if now[name] != new.get(name)) if whole else ""
            raise ChangedSince(path + field)
        node[leaf] = old
    game |= {name: tree[name] for name in _WHOLE}
    for home, characters in homes.items():
        game[home] = _still_valid(home, list(filter(None, characters.values())))
    return Record.model_validate_json(json.dumps(data | {"gms": tree["gms"]}))


def _still_valid(home: str, characters: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An old value may clash with a field that the command never touched."""
    names = [fold(character["name"]) for character in characters]
    for character in characters:
        if names.count(fold(character["name"])) > 1:
            raise ChangedSince(f"{home}/{character['id']}/name")
        try:
            Character.model_validate(character)
        except ValidationError:
            raise ChangedSince(f"{home}/{character['id']}/max_health") from None
    return characters
