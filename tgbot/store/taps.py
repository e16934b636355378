"""Taps in the Mini App that have had their effect, with the answers that a retry gets again."""

from datetime import datetime, timedelta

from tgbot.store.database import Database

_KEPT = timedelta(days=1)  # as long as a page stays good


def add(db: Database, campaign_id: int, user_id: int, tap: str, html: str, now: datetime) -> None:
    db.execute("DELETE FROM taps WHERE at < ?", ((now - _KEPT).timestamp(),))
    row = campaign_id, user_id, tap, now.timestamp(), html
    db.execute("INSERT INTO taps VALUES (?, ?, ?, ?, ?)", row)


def answer(db: Database, campaign_id: int, user_id: int, tap: str) -> str | None:
    query = "SELECT answer FROM taps WHERE campaign_id = ? AND user_id = ? AND id = ?"
    return db.text(query, campaign_id, user_id, tap)
