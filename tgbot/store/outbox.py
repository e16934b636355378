"""Messages that wait to be sent."""

from tgbot.messages import Outgoing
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
