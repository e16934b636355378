"""What is known of a Telegram chat, apart from its game."""

from datetime import datetime, timedelta
from enum import StrEnum

from tgbot.campaign.person import Person
from tgbot.store.database import Database

WRITERS_REMEMBERED = timedelta(days=1)  # nothing but a tap proves who writes as a channel


class Mark(StrEnum):
    """What was learnt or said once, and holds from then on."""

    COMMENTS = "comments"  # it holds the comments of a channel
    TOLD_OF_PRIVACY = "told of privacy"


def is_marked(db: Database, chat_id: int, mark: Mark) -> bool:
    return bool(db.number("SELECT 1 FROM chat_marks WHERE chat_id = ? AND mark = ?", chat_id, mark))


def add_mark(db: Database, chat_id: int, mark: Mark) -> bool:
    """False if it was there already."""
    query = "INSERT OR IGNORE INTO chat_marks VALUES (?, ?)"
    return db.execute(query, (chat_id, mark)).rowcount == 1


def moves(db: Database) -> dict[int, int]:
    """The old and new ids of groups that became supergroups."""
    return dict(db.execute("SELECT old, new FROM moved_chats"))


def move(db: Database, old: int, new: int) -> None:
    """Repeating it is harmless."""
    db.execute("INSERT OR IGNORE INTO moved_chats (old, new) VALUES (?, ?)", (old, new))
    for table in ("campaigns", "keyboards", "departures"):
        db.execute(f"UPDATE OR IGNORE {table} SET chat_id = ? WHERE chat_id = ?", (new, old))
    query = "UPDATE outbox SET chat_id = ?1, message = json_set(message, '$.chat_id', ?1) "
    db.execute(query + "WHERE chat_id = ?2", (new, old))


def put_writer(db: Database, chat_id: int, channel_id: int, person: Person, now: datetime) -> None:
    row = (chat_id, channel_id, now.timestamp(), person.id, person.name)
    db.execute("INSERT OR REPLACE INTO channel_writers VALUES (?, ?, ?, ?, ?)", row)


def writer_of(db: Database, chat_id: int, channel_id: int, now: datetime) -> Person | None:
    """Who writes here as this channel."""
    query = (
        "SELECT user_id, name FROM channel_writers WHERE chat_id = ? AND channel_id = ? AND at > ?"
    )
    since = (now - WRITERS_REMEMBERED).timestamp()
    row = db.execute(query, (chat_id, channel_id, since)).fetchone()
    return Person(id=row[0], name=row[1]) if row else None
