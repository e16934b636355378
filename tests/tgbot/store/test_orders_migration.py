"""Orders of format 2 become the actions that they stood for."""

import json
import runpy
import sqlite3
from pathlib import Path

import tgbot.store
from rules.forecast.orders import Order
from rules.model import actions as do

STEP = Path(tgbot.store.__file__).with_name("schema") / "3" / "orders.py"
BACK = do.Move("a", away=True)
MEANT = [
    ({"kind": "attack", "targets": ["x"], "thing": ""}, do.Attack("a", "x", do.FISTS)),
    ({"kind": "attack", "targets": ["x"], "aimed": True}, do.Attack("a", "x", aimed=True)),
    (
        {"kind": "cast", "targets": ["x", "y"], "thing": "Гром"},
        do.Cast("a", "Гром", "x", None, ("y",)),
    ),
    ({"kind": "drink", "thing": "зелье", "walk": {"away": True}}, do.Drink("a", "зелье", BACK)),
    ({"kind": "fetch", "thing": "нож", "walk": {}}, do.Fetch("a", "нож", do.Move("a"))),
    ({"kind": "move", "walk": {"away": True}}, BACK),
    ({"kind": "step", "slot": 4}, do.Step("a", 4)),
    ({"kind": "defend"}, do.Defend("a")),
    ({"kind": "flee"}, do.Flee("a")),
    ({"kind": "end"}, do.EndTurn("a")),
]


def test_in_the_campaign_and_in_the_journal():
    old, actions = zip(*MEANT, strict=True)
    stored, db = {"id": "a", "deeds": old}, sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE campaigns (id, state); CREATE TABLE journal (id, changes)")
    db.execute("INSERT INTO campaigns VALUES (1, ?)", [json.dumps({"orders": [stored]})])
    changes = {"orders/a": [None, stored], "orders/a/deeds": [old[:1], old], "away": [[], ["a"]]}
    db.execute("INSERT INTO journal VALUES (1, ?)", [json.dumps(changes)])

    runpy.run_path(str(STEP))["migrate"](db)

    (now,) = json.loads(db.execute("SELECT state FROM campaigns").fetchone()[0])["orders"]
    order = Order.model_validate(now)
    assert order.deeds == actions
    assert order.model_dump(mode="json", exclude_defaults=True) == now
    assert json.loads(db.execute("SELECT changes FROM journal").fetchone()[0]) == changes | {
        "orders/a": [None, now],
        "orders/a/deeds": [now["deeds"][:1], now["deeds"]],
    }
    db.close()
