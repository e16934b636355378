"""Messages that wait to be sent."""

from collections.abc import Sequence

from tgbot.messages.envelopes import Outgoing
from tgbot.store.database import Database


def add(db: Database, message: Outgoing) -> None:
    query = "INSERT INTO outbox (chat_id, message) VALUES (?, ?)"
    db.execute(query, (message.chat_id, message.model_dump_json()))


def move_chat(db: Database, old: int, new: int) -> None:
    query = "UPDATE outbox SET chat_id = ?1, message = json_set(message, '$.chat_id', ?1) "
    db.execute(query + "WHERE chat_id = ?2", (new, old))


def drain(db: Database) -> list[Outgoing]:
    """Take every message out, for a transport whose sending cannot fail."""
    with db.transaction():
        rows = db.execute("SELECT message FROM outbox ORDER BY id").fetchall()
        db.execute("DELETE FROM outbox")
    return [Outgoing.model_validate_json(message) for (message,) in rows]


def chats(db: Database) -> list[int]:
    return [row[0] for row in db.execute("SELECT DISTINCT chat_id FROM outbox")]


def count(db: Database, chat_id: int) -> int:
    query = "SELECT count(*) FROM outbox WHERE chat_id = ?"
    return int(db.execute(query, (chat_id,)).fetchone()[0])


def oldest(db: Database, chat_id: int, limit: int) -> dict[int, Outgoing]:
    query = "SELECT id, message FROM outbox WHERE chat_id = ? ORDER BY id LIMIT ?"
    rows = db.execute(query, (chat_id, limit)).fetchall()
    return {row_id: Outgoing.model_validate_json(message) for row_id, message in rows}


def remove(db: Database, ids: Sequence[int]) -> None:
    db.tidy(f"DELETE FROM outbox WHERE id IN ({','.join('?' * len(ids))})", ids)
