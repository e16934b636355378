"""The updates that have had their effect."""

from datetime import datetime

from tgbot.store.database import Database


def claim(db: Database, update_id: int, now: datetime) -> bool:
    """False for an update that has run already."""
    query = "INSERT OR IGNORE INTO updates (id, at) VALUES (?, ?)"
    return db.execute(query, (update_id, now.timestamp())).rowcount == 1
