"""Format 1 counted a fighter's bleeding in the battle. It is a condition of the character now."""

import sqlite3

from tgbot.store.documents import Json, rewriting

_BLEEDING = "Кровотечение"
# No battle has this checksum, so /undo says that the battle has changed since.
_NO_WAY_BACK = {"back": [], "sum": -1}


def migrate(db: sqlite3.Connection) -> None:
    bleeds = "instr({}, '\"bleeding\"')".format
    for _, record in rewriting(db, "campaigns", "state", bleeds("state")):
        _record(record)
    for _, message in rewriting(db, "outbox", "message", bleeds("message")):
        _record(message.get("attachment") or {})
    for _, changes in rewriting(db, "journal", "changes", bleeds("changes")):
        _changes(changes)


def _take_stacks(battle: Json | None) -> dict[str, list[str]]:
    fighters = battle["fighters"] if battle else []
    return {fighter["id"]: [_BLEEDING] * fighter.pop("bleeding", 0) for fighter in fighters}


def _record(record: Json) -> None:
    game = record.get("game", {})
    stacks = _take_stacks(game.get("battle"))
    for character in game.get("characters", []):
        if wounds := stacks.get(character["id"]):
            character["conditions"] = character.get("conditions", []) + wounds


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
