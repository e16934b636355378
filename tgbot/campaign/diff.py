"""What a change touched, field by field, and putting it back. Both follow from the models.

A path names a field: «ground», «settings/zone», «characters/<id>/coins», or «characters/<id>» for
a whole character that came or went. A field marked `Permanent` has no path, so nothing takes it
back.
"""

from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import TypeAdapter, ValidationError

from rules.model.character import Character
from rules.model.value import Permanent, Value
from tgbot.campaign import deltas
from tgbot.campaign.record import Record

V = TypeVar("V", bound=Value)
# For each path, its JSON values before and after; for a list of texts, what came and went; for a
# value that may be absent, such as the battle, what changed inside it.
Changes = dict[str, Any]


_POSITION = "position"  # of a member that went, so that it comes back to its place


class ChangedSince(Exception):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path


class _Field(NamedTuple):
    codec: TypeAdapter[Any]  # of the field, or of one member if it has members
    nested: bool  # a value with fields of its own
    members: bool  # values that are told apart by their ids


@cache
def _fields(model: type[Value]) -> dict[str, _Field]:
    found = {}
    for name, info in model.model_fields.items():
        if Permanent not in info.metadata:
            kind: Any = info.annotation
            member, *rest = get_args(kind) or (kind,)
            members = rest == [...] and _is_value(member) and "id" in member.model_fields
            found[name] = _Field(TypeAdapter(member if members else kind), _is_value(kind), members)
    return found


def _is_value(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Value)


def _inside(path: str) -> str:
    """The game's fields stand at the top, beside the record's own."""
    return "" if path == "game" else f"{path}/"


def between(before: Record, after: Record) -> Changes:
    return dict(_differences(before, after, ""))


def _differences(before: Value, after: Value, prefix: str) -> Iterator[tuple[str, Any]]:
    was, now = before.__dict__, after.__dict__
    for name, field in _fields(type(after)).items():
        old, new, path = was[name], now[name], prefix + name
        if old is new:
            continue
        if field.nested:
            yield from _differences(old, new, _inside(path))
        elif field.members:
            olds, news = ({member.id: member for member in each} for each in (old, new))
            for key in olds | news:
                if key not in olds or key not in news:
                    yield f"{path}/{key}", _pair(field, olds.get(key), news.get(key))
                    if key not in news and key != old[-1].id:
                        yield f"{path}/{key}/{_POSITION}", list(olds).index(key)
                elif olds[key] is not news[key]:
                    yield from _differences(olds[key], news[key], f"{path}/{key}/")
        elif old != new and isinstance(old, Value) and type(old) is type(new):
            yield path, deltas.of_value(*_pair(field, old, new))
        elif old != new:
            texts = isinstance(old, tuple) and all(isinstance(each, str) for each in (*old, *new))
            yield path, deltas.of_list(old, new) if texts else _pair(field, old, new)


def _pair(field: _Field, *values: object) -> list[Any]:
    dump = field.codec.dump_python
    return [v if v is None else dump(v, mode="json", exclude_defaults=True) for v in values]


def reverted(value: V, changes: Changes, nightly: Collection[str] = (), prefix: str = "") -> V:
    """The value with just these fields put back, unless one has changed again.

    Only nights have changed the `nightly` paths since, and a night is no obstacle.
    """
    restored: dict[str, Any] = {}
    for name, field in _fields(type(value)).items():
        now, path = getattr(value, name), prefix + name
        if field.nested:
            restored[name] = reverted(now, changes, nightly, _inside(path))
        elif field.members:
            restored[name] = _members_reverted(field, now, changes, nightly, path)
        elif path in changes and path in nightly and not isinstance(now, Value | None):
            restored[name] = _across_nights(now, changes[path])
        elif path in changes:
            restored[name] = _earlier(field, now, changes[path], path)
    if isinstance(value, Character) and f"{prefix}health" in nightly:
        health = restored.get("health", value.health)
        was_alive = changes.get(f"{prefix}health", [0])[0] > 0
        least = int(was_alive and value.alive)  # the difference alone never kills
        restored["health"] = min(max(health, least), restored.get("max_health", value.max_health))
    try:
        return value.evolve(**restored)
    except ValidationError:  # an old value clashes with a field that the change never touched
        raise ChangedSince(prefix) from None


def _members_reverted(
    field: _Field, members: tuple[Any, ...], changes: Changes, nightly: Collection[str], path: str
) -> tuple[Any, ...]:
    by_id = {member.id: member for member in members}
    order = list(by_id)
    inside = (each.removeprefix(f"{path}/") for each in changes if each.startswith(f"{path}/"))
    for key in dict.fromkeys(each.partition("/")[0] for each in inside):
        own = f"{path}/{key}"
        if own in changes and own in nightly and key in by_id:
            by_id[key] = None
        elif own in changes:
            if key not in by_id:
                order.insert(changes.get(f"{own}/{_POSITION}", len(order)), key)
            by_id[key] = _earlier(field, by_id.get(key), changes[own], own)
        elif key in by_id:
            by_id[key] = reverted(by_id[key], changes, nightly, f"{own}/")
        else:
            raise ChangedSince(own)
    return tuple(filter(None, map(by_id.get, order)))


def _across_nights(now: Any, change: Any) -> Any:
    """A counter goes back by its difference, and a list by what came and went. A mark that lasts
    until the night stays as the night left it."""
    if isinstance(change, dict):
        return deltas.list_undone_loosely(now, change)
    return now + change[0] - change[1] if type(now) is int else now


def _earlier(field: _Field, now: Any, change: Any, path: str) -> object:
    if isinstance(change, dict) and "back" in change:
        if (stored := deltas.value_undone(_pair(field, now)[0], change)) is None:
            raise ChangedSince(path)
        return field.codec.validate_python(stored)
    if isinstance(change, dict):
        if (earlier := deltas.list_undone(now, change)) is None:
            raise ChangedSince(path)
        return earlier
    old, new = (v if v is None else field.codec.validate_python(v) for v in change)
    if now == new:
        return old
    inner = _differences(new, now, f"{path}/") if field.members and now and new else iter(())
    raise ChangedSince(next(inner, (path,))[0])
