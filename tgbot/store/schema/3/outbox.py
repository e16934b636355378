"""Format 1 queued plain text, where the last place of each listed name was a mention."""

import sqlite3

from tgbot.store.documents import Json, rewriting


def migrate(db: sqlite3.Connection) -> None:
    is_plain = "json_extract(message, '$.text') IS NOT NULL"
    for _, message in rewriting(db, "outbox", "message", is_plain):
        message["spans"] = _spans(message.pop("text"), message.pop("mentions"))


def _spans(text: str, mentions: list[Json]) -> list[Json]:
    tail: list[Json] = []
    for person in reversed(mentions):
        before, name, after = text.rpartition(person["name"])
        if name:
            mention = {"text": name, "style": "mention", "user": person["id"]}
            text, tail = before, [mention, {"text": after}, *tail]
    return [span for span in ({"text": text}, *tail) if span["text"]]
