"""Counting work that the process did not live to finish, so that it is not repeated for ever."""

from datetime import datetime, timedelta

from tgbot.store.database import Database

MOST = 3
_REMEMBERED = timedelta(days=2)


def made(db: Database, subject: str) -> int:
    row = db.execute("SELECT made FROM attempts WHERE subject = ?", (subject,)).fetchone()
    return row[0] if row else 0


def begin(db: Database, subject: str, now: datetime) -> None:
    query = (
        "INSERT INTO attempts VALUES (?, 1, ?) ON CONFLICT (subject) DO UPDATE SET made = made + 1"
    )
    db.execute(query, (subject, now.timestamp()))


def end(db: Database, subject: str) -> None:
    db.execute("DELETE FROM attempts WHERE subject = ?", (subject,))


def prune(db: Database, now: datetime) -> None:
    db.execute("DELETE FROM attempts WHERE at < ?", ((now - _REMEMBERED).timestamp(),))
