"""Buttons and prompts were command lines. They become controls that say those lines."""

import json
import re
import sqlite3


def migrate(db: sqlite3.Connection) -> None:
    for keyboard, stored in db.execute("SELECT id, buttons FROM keyboards").fetchall():
        buttons = json.loads(stored)
        for button in buttons:
            button["does"] = {"text": button.pop("line"), "answers": button.pop("choices", [])}
            button["seen"] = button.pop("watches", [])
        db.execute("UPDATE keyboards SET buttons = ? WHERE id = ?", (json.dumps(buttons), keyboard))
    for campaign, stored in db.execute("SELECT id, state FROM campaigns").fetchall():
        state = json.loads(stored)
        for prompt in state.get("prompts", {}).values():
            # The reply now goes last: «learn … за #a1» becomes «learn за #a1».
            text = re.sub(r"^(\w+)(.*) …(.*)$", r"\1\3\2", prompt.pop("line"))
            control = {"label": "", "does": {"text": text}, "holes": [{"field": ""}]}
            prompt["control"] = json.dumps(control)
        db.execute("UPDATE campaigns SET state = ? WHERE id = ?", (json.dumps(state), campaign))
