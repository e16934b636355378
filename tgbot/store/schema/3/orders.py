"""An order holds its actions, where format 2 had an encoding of its own for them."""

import sqlite3
from typing import Any

from tgbot.store.documents import Json, rewriting

_NAMES = {"end": "EndTurn"}


def migrate(db: sqlite3.Connection) -> None:
    for _, state in rewriting(db, "campaigns", "state", "json_type(state, '$.orders') = 'array'"):
        state["orders"] = [_order(order) for order in state["orders"]]
    for _, changes in rewriting(db, "journal", "changes", """changes LIKE '%"orders/%'"""):
        changes.update({path: _change(path, each) for path, each in changes.items()})


def _change(path: str, change: Any) -> Any:
    match path.split("/"):
        case ["orders", _]:
            return [order and _order(order) for order in change]
        case ["orders", by, "deeds"]:
            return [[_action(by, deed) for deed in deeds] for deeds in change]
        case _:
            return change


def _order(order: Json) -> Json:
    return order | {"deeds": [_action(order["id"], deed) for deed in order["deeds"]]}


def _action(by: str, deed: Json) -> Json:
    kind, thing, (target, *more) = deed["kind"], deed.get("thing"), deed.get("targets", [None])
    walk = {"by": by, **deed["walk"]} if "walk" in deed else None
    then = walk and {"Move": walk}
    manner = {name: deed.get(name) for name in ("advantage", "aimed")}
    own: Json = {
        "attack": {"target": target, "weapon": thing, **manner, "then": then},
        "cast": {"power": thing, "target": target, "then": then, "more": more or None},
        "drink": {"item": thing, "then": then},
        "fetch": {"item": thing, "then": then},
        "move": walk or {},
        "step": {"slot": deed.get("slot", 0)},
    }
    fields = {name: value for name, value in own.get(kind, {}).items() if value is not None}
    return {_NAMES.get(kind, kind.capitalize()): {"by": by, **fields}}
