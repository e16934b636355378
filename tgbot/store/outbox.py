"""Messages that wait to be sent."""

import json
from collections.abc import Collection, Sequence

from tgbot.messages.envelopes import Outgoing
from tgbot.store.database import Database


def add(db: Database, message: Outgoing) -> None:
    query = "INSERT INTO outbox (chat_id, view, message) VALUES (?, ?, ?)"
    db.execute(query, (message.chat_id, message.view, message.model_dump_json()))


def drain(db: Database) -> list[Outgoing]:
    """Take every message out, for a transport whose sending cannot fail."""
    with db.transaction():
        messages = db.column("SELECT message FROM outbox ORDER BY id")
        db.execute("DELETE FROM outbox")
    return list(map(Outgoing.model_validate_json, messages))


def chats(db: Database) -> list[int]:
    return db.column("SELECT DISTINCT chat_id FROM outbox")


def counts(db: Database, chat_id: int) -> tuple[int, int]:
    """How many results wait, and how many views."""
    query = "SELECT count(*), count(nullif(view, '')) FROM outbox WHERE chat_id = ?"
    waiting, views = db.execute(query, (chat_id,)).fetchone()
    return waiting - views, views


def oldest(
    db: Database, chat_id: int, limit: int, views: bool | None = None, held: Collection[int] = ()
) -> dict[int, Outgoing]:
    """Of the views alone, of the rest, or of both; never a secret of a `held` campaign."""
    query = (
        "SELECT id, message FROM outbox WHERE chat_id = ?1 AND (?2 IS NULL OR (view != '') = ?2) "
        "AND (?4 IS NULL OR coalesce(json_extract(message, '$.secret.campaign_id'), 0) "
        "NOT IN (SELECT value FROM json_each(?4))) ORDER BY id LIMIT ?3"
    )
    rows = db.execute(query, (chat_id, views, limit, json.dumps([*held]) if held else None))
    return {row_id: Outgoing.model_validate_json(message) for row_id, message in rows}


def drop_outdated_views(db: Database, chat_id: int) -> None:
    """The newest view of a thing takes the oldest one's place in the line."""
    query = "SELECT min(id), max(id) FROM outbox WHERE chat_id = ? AND view != '' GROUP BY view"
    with db.transaction():
        for first, last in db.execute(f"{query} HAVING count(*) > 1", (chat_id,)).fetchall():
            db.execute(
                "UPDATE outbox SET message = (SELECT message FROM outbox WHERE id = ?) "
                "WHERE id = ?",
                (last, first),
            )
            db.execute(
                "DELETE FROM outbox WHERE chat_id = ?1 AND id > ?2 "
                "AND view = (SELECT view FROM outbox WHERE id = ?2)",
                (chat_id, first),
            )


def remove(db: Database, ids: Sequence[int]) -> None:
    db.execute(f"DELETE FROM outbox WHERE id IN ({','.join('?' * len(ids))})", ids)
