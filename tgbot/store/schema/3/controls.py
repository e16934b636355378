"""Buttons and prompts were command lines. They become controls that say those lines.

A line that nobody would type, or that meant something else when tapped, becomes its action.
"""

import re
import sqlite3

from tgbot.store.documents import dump, rewriting


def migrate(db: sqlite3.Connection) -> None:
    for _, buttons in rewriting(db, "keyboards", "buttons"):
        for button in buttons:
            button["does"] = _does(button.pop("line"), button.pop("choices", []))
            button["seen"] = button.pop("watches", [])
    for _, state in rewriting(db, "campaigns", "state"):
        for prompt in state.get("prompts", {}).values():
            # The reply now goes last: «learn … за #a1» becomes «learn за #a1».
            text = re.sub(r"^(\w+)(.*) …(.*)$", r"\1\3\2", prompt.pop("line"))
            control = {"label": "", "does": {"text": text}, "holes": [{"field": ""}]}
            prompt["control"] = dump(control)
            prompt["out_of_sight"] = prompt.pop("aside", False)


def _does(line: str, answers: list[list[str]]) -> object:
    if owed := re.fullmatch(r"owed #(\d+)(?: §)? за #(\S+)", line):
        roll = {"by": owed[2], "number": int(owed[1]), "specialisation": dict(answers).get("§", "")}
        return {"MakeOwedRoll": roll}
    if re.fullmatch(r"undo(?: #\d+)+", line):
        return {"Undo": {"entries": list(map(int, re.findall(r"\d+", line)))}}
    if game := re.fullmatch(r"game #(\d+)", line):
        return {"ChooseGame": {"campaign_id": int(game[1])}}
    if (cast := re.fullmatch(r"cast § за #(\S+)", line)) and len(answers) == 1:
        return {"ShowMoves": {"by": cast[1], "only": "cast"}}  # a tap asked for the target
    return {"text": line, "answers": answers}
