"""Buttons and prompts of format 2 become controls."""

import json
import runpy
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import tgbot.store
from rules.model import actions as do
from tgbot import actions as ask
from tgbot.messages.controls import Control, Hole, Say

STEP = Path(tgbot.store.__file__).with_name("schema") / "3" / "controls.py"
THING = [["§", "Лес"]]


def migrated(buttons=(), state=None):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE keyboards AS SELECT 1 id, ? buttons", (json.dumps(buttons),))
        db.execute("CREATE TABLE campaigns AS SELECT 1 id, ? state", (json.dumps(state or {}),))
        runpy.run_path(str(STEP))["migrate"](db)
        row = db.execute("SELECT buttons, state FROM keyboards, campaigns").fetchone()
        return map(json.loads, row)


@pytest.mark.parametrize(
    ("line", "choices", "does"),
    [
        ("kit § за #a-1", THING, Say("kit § за #a-1", (("§", "Лес"),))),
        ("owed #7 § за #a-1", THING, do.MakeOwedRoll("a-1", 7, "Лес")),
        ("owed #7 за #a-1", [], do.MakeOwedRoll("a-1", 7)),
        ("undo #12 #13", [], ask.Undo((12, 13))),
        ("game #3", [], ask.ChooseGame(3)),
        ("cast § за #a-1", THING, ask.ShowMoves("a-1", "cast")),
    ],
)
def test_a_button(line, choices, does):
    old = {"label": "Так", "line": line, "choices": choices, "watches": ["battle"], "user": 5}
    (new,), _ = migrated([old])
    assert Control.of(json.dumps(new)) == Control("Так", does, seen=("battle",), user=5)


def test_a_prompt_takes_its_reply_last():
    _, state = migrated(state={"prompts": {"5": {"line": "levelup специализация … за #a-1"}}})
    control = Control.of(state["prompts"]["5"]["control"])
    assert control == Control("", Say("levelup за #a-1 специализация"), (Hole(""),))
