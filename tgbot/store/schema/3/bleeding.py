"""Format 1 counted a fighter's bleeding in the battle. It is a condition of the character now."""

import json
import sqlite3
from typing import Any

Json = dict[str, Any]

_BLEEDING = "Кровотечение"
# No battle has this checksum, so /undo says that the battle has changed since.
_NO_WAY_BACK = {"back": [], "sum": -1}


def migrate(db: sqlite3.Connection) -> None:
    for table, column, mend in (
        ("campaigns", "state", _record),
        ("outbox", "message", _message),
        ("journal", "changes", _changes),
    ):
        query = f"SELECT id, {column} FROM {table} WHERE instr({column}, '\"bleeding\"')"
        for row_id, stored in db.execute(query).fetchall():
            mend(value := json.loads(stored))
            mended = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            db.execute(f"UPDATE {table} SET {column} = ? WHERE id = ?", (mended, row_id))


def _take_stacks(battle: Json | None) -> dict[str, list[str]]:
    fighters = battle["fighters"] if battle else []
    return {fighter["id"]: [_BLEEDING] * fighter.pop("bleeding", 0) for fighter in fighters}


def _record(record: Json) -> None:
    game = record.get("game", {})
    stacks = _take_stacks(game.get("battle"))
    for character in game.get("characters", []):
        if wounds := stacks.get(character["id"]):
            character["conditions"] = character.get("conditions", []) + wounds


def _message(message: Json) -> None:
    _record(message.get("attachment") or {})


def _changes(changes: Json) -> None:
    if not isinstance(battle := changes.get("battle"), list):
        if battle:
            changes["battle"] = _NO_WAY_BACK
        return
    before, after = map(_take_stacks, battle)
    for fighter_id in before | after:
        pair = [before.get(fighter_id, []), after.get(fighter_id, [])]
        own = f"characters/{fighter_id}"
        if pair[0] == pair[1]:
            continue
        if own in changes:  # came or went with the battle
            for character, wounds in zip(changes[own], pair, strict=True):
                if character:
                    character["conditions"] = character.get("conditions", []) + wounds
        elif changes.setdefault(f"{own}/conditions", pair) is not pair:
            changes["battle"] = _NO_WAY_BACK
