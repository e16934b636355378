"""People who are known to have left a group."""

from tgbot.store.database import Database


def has(db: Database, chat_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM departures WHERE chat_id = ? AND user_id = ?"
    return bool(db.number(query, chat_id, user_id))


def mark(db: Database, chat_id: int, user_id: int, gone: bool) -> None:
    if gone:
        db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (chat_id, user_id))
    else:
        db.execute("DELETE FROM departures WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))
