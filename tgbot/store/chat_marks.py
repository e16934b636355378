"""What was learnt or said once in a chat, and holds from then on."""

from enum import StrEnum

from tgbot.store.database import Database


class Mark(StrEnum):
    COMMENTS = "comments"  # it holds the comments of a channel
    TOLD_OF_PRIVACY = "told of privacy"


def has(db: Database, chat_id: int, mark: Mark) -> bool:
    query = "SELECT 1 FROM chat_marks WHERE chat_id = ? AND mark = ?"
    return db.execute(query, (chat_id, mark)).fetchone() is not None


def add(db: Database, chat_id: int, mark: Mark) -> bool:
    """False if it was there already."""
    query = "INSERT OR IGNORE INTO chat_marks VALUES (?, ?)"
    return db.execute(query, (chat_id, mark)).rowcount == 1
