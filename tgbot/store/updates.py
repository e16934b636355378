"""What came from Telegram: updates that have run, were refused, or wait for their turn."""

import zlib
from collections.abc import Iterable
from datetime import datetime, timedelta

from tgbot.messages.envelopes import Incoming
from tgbot.store.database import Database

# Telegram delivers an update again for a day at most, and may reuse ids after a quiet week.
REMEMBERED = timedelta(days=2)
CORRECTABLE = timedelta(minutes=10)


def claim(db: Database, update_id: int | None, now: datetime) -> bool:
    """False for an update that has run already. One with no id is always new."""
    query = "INSERT OR IGNORE INTO updates (id, at) VALUES (?, ?)"
    return update_id is None or db.execute(query, (update_id, now.timestamp())).rowcount == 1


def has_run(db: Database, update_id: int) -> bool:
    return bool(db.number("SELECT 1 FROM updates WHERE id = ?", update_id))


def prune(db: Database, now: datetime) -> None:
    query = "DELETE FROM updates WHERE at < ? AND id NOT IN (SELECT update_id FROM inbox)"
    db.execute(query, ((now - REMEMBERED).timestamp(),))
    for table in ("attempts", "channel_writers", "refused", "unsigned"):
        db.execute(f"DELETE FROM {table} WHERE at < ?", ((now - REMEMBERED).timestamp(),))


def hold(db: Database, arrivals: Iterable[tuple[int, str]]) -> None:
    with db.transaction():
        for row in arrivals:
            db.execute("INSERT OR IGNORE INTO inbox (update_id, arrival) VALUES (?, ?)", row)


def held(db: Database) -> list[str]:
    return db.column("SELECT arrival FROM inbox ORDER BY position")


def release(db: Database, update_id: int) -> None:
    db.execute("DELETE FROM inbox WHERE update_id = ?", (update_id,))


def keep_unsigned(db: Database, update_id: int, arrival: str, now: datetime) -> None:
    query = "INSERT OR REPLACE INTO unsigned VALUES (?, ?, ?)"
    db.execute(query, (update_id, now.timestamp(), arrival))


def unsigned(db: Database, update_id: str) -> str | None:
    return db.text("SELECT arrival FROM unsigned WHERE update_id = ?", update_id)


def attempts(db: Database, subject: str) -> int:
    """How often this work was begun by a process that did not live to end it."""
    return db.number("SELECT made FROM attempts WHERE subject = ?", subject) or 0


def begin_attempt(db: Database, subject: str, now: datetime) -> None:
    query = "INSERT INTO attempts VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET made = made + 1"
    db.execute(query, (subject, now.timestamp()))


def end_attempt(db: Database, subject: str) -> None:
    db.execute("DELETE FROM attempts WHERE subject = ?", (subject,))


def mark_refused(db: Database, message: Incoming, now: datetime) -> None:
    """For a few minutes an edit of this message runs; an edit of any other never does."""
    row = (message.chat_id, message.message_id, now.timestamp(), _checksum(message))
    db.execute("INSERT OR REPLACE INTO refused VALUES (?, ?, ?, ?)", row)


def is_corrected_by(db: Database, edit: Incoming, now: datetime) -> bool:
    """Telegram also reports edits that leave the text as it was, such as a link's preview."""
    query = (
        "SELECT 1 FROM refused WHERE chat_id = ? AND message_id = ? AND at >= ? AND checksum != ?"
    )
    since = (edit.sent_at or now) - CORRECTABLE
    return bool(db.number(query, edit.chat_id, edit.message_id, since.timestamp(), _checksum(edit)))


def unmark_refused(db: Database, chat_id: int, message_id: int | None) -> None:
    db.execute("DELETE FROM refused WHERE chat_id = ? AND message_id = ?", (chat_id, message_id))


def _checksum(message: Incoming) -> int:
    return zlib.crc32(message.text.encode())
