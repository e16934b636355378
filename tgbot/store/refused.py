"""Refused messages. For a few minutes an edit of one runs; an edit of any other never does."""

import zlib
from datetime import datetime, timedelta

from tgbot.messages.envelopes import Incoming
from tgbot.store.database import Database

CORRECTABLE = timedelta(minutes=10)


def add(db: Database, message: Incoming, now: datetime) -> None:
    row = (message.chat_id, message.message_id, now.timestamp(), _checksum(message))
    db.execute("INSERT OR REPLACE INTO refused VALUES (?, ?, ?, ?)", row)


def is_corrected_by(db: Database, edit: Incoming, now: datetime) -> bool:
    """Telegram also reports edits that leave the text as it was, such as a link's preview."""
    query = (
        "SELECT 1 FROM refused WHERE chat_id = ? AND message_id = ? AND at >= ? AND checksum != ?"
    )
    since = (edit.sent_at or now) - CORRECTABLE
    row = (edit.chat_id, edit.message_id, since.timestamp(), _checksum(edit))
    return db.execute(query, row).fetchone() is not None


def remove(db: Database, chat_id: int, message_id: int | None) -> None:
    db.execute("DELETE FROM refused WHERE chat_id = ? AND message_id = ?", (chat_id, message_id))


def _checksum(message: Incoming) -> int:
    return zlib.crc32(message.text.encode())
