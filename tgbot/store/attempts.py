"""Counting work that the process did not live to finish, so that it is not repeated for ever."""

from datetime import datetime

from tgbot.store.database import Database

MOST = 3


def made(db: Database, subject: str) -> int:
    return db.number("SELECT made FROM attempts WHERE subject = ?", subject) or 0


def begin(db: Database, subject: str, now: datetime) -> None:
    query = (
        "INSERT INTO attempts VALUES (?, 1, ?) ON CONFLICT (subject) DO UPDATE SET made = made + 1"
    )
    db.execute(query, (subject, now.timestamp()))


def end(db: Database, subject: str) -> None:
    db.execute("DELETE FROM attempts WHERE subject = ?", (subject,))
