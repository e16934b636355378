"""An order holds its actions, where format 2 had an encoding of its own for them."""

import json
import sqlite3
from typing import Any

_NAMES = {"end": "EndTurn"}


def migrate(db: sqlite3.Connection) -> None:
    query = "SELECT id, state FROM campaigns WHERE json_extract(state, '$.orders') IS NOT NULL"
    for row, stored in db.execute(query).fetchall():
        state = json.loads(stored)
        state["orders"] = [_order(order) for order in state["orders"]]
        db.execute("UPDATE campaigns SET state = ? WHERE id = ?", (_text(state), row))
    query = """SELECT id, changes FROM journal WHERE changes LIKE '%"orders/%'"""
    for row, stored in db.execute(query).fetchall():
        changes = {path: _change(path, each) for path, each in json.loads(stored).items()}
        db.execute("UPDATE journal SET changes = ? WHERE id = ?", (_text(changes), row))


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _change(path: str, change: Any) -> Any:
    match path.split("/"):
        case ["orders", _]:
            return [order and _order(order) for order in change]
        case ["orders", by, "deeds"]:
            return [[_action(by, deed) for deed in deeds] for deeds in change]
    return change


def _order(order: dict[str, Any]) -> dict[str, Any]:
    return order | {"deeds": [_action(order["id"], deed) for deed in order["deeds"]]}


def _action(by: str, deed: dict[str, Any]) -> dict[str, Any]:
    kind, thing, (target, *more) = deed["kind"], deed.get("thing"), deed.get("targets", [None])
    walk = {"by": by, **deed["walk"]} if "walk" in deed else None
    then = walk and {"Move": walk}
    manner = {name: deed.get(name) for name in ("advantage", "aimed")}
    own: dict[str, Any] = {
        "attack": {"target": target, "weapon": thing, **manner, "then": then},
        "cast": {"power": thing, "target": target, "then": then, "more": more or None},
        "drink": {"item": thing, "then": then},
        "fetch": {"item": thing, "then": then},
        "move": walk or {},
        "step": {"slot": deed.get("slot", 0)},
    }
    fields = {name: value for name, value in own.get(kind, {}).items() if value is not None}
    return {_NAMES.get(kind, kind.capitalize()): {"by": by, **fields}}
