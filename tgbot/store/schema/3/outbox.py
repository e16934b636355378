"""Format 1 queued plain text, where the last place of each listed name was a mention."""

import json
import sqlite3
from typing import Any


def migrate(db: sqlite3.Connection) -> None:
    query = "SELECT id, message FROM outbox WHERE json_extract(message, '$.text') IS NOT NULL"
    for row_id, stored in db.execute(query).fetchall():
        message = json.loads(stored)
        message["spans"] = _spans(message.pop("text"), message.pop("mentions"))
        db.execute("UPDATE outbox SET message = ? WHERE id = ?", (json.dumps(message), row_id))


def _spans(text: str, mentions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    tail: list[dict[str, Any]] = []
    for person in reversed(mentions):
        before, name, after = text.rpartition(person["name"])
        if name:
            mention = {"text": name, "style": "mention", "user": person["id"]}
            text, tail = before, [mention, {"text": after}, *tail]
    return [span for span in ({"text": text}, *tail) if span["text"]]
