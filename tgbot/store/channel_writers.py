"""Who writes as a channel. Nothing proves it but a tap, so it is asked again each day."""

from datetime import datetime, timedelta

from tgbot.campaign.person import Person
from tgbot.store.database import Database

REMEMBERED = timedelta(days=1)


def put(db: Database, chat_id: int, channel_id: int, person: Person, now: datetime) -> None:
    row = (chat_id, channel_id, now.timestamp(), person.id, person.name)
    db.execute("INSERT OR REPLACE INTO channel_writers VALUES (?, ?, ?, ?, ?)", row)


def find(db: Database, chat_id: int, channel_id: int, now: datetime) -> Person | None:
    query = (
        "SELECT user_id, name FROM channel_writers WHERE chat_id = ? AND channel_id = ? AND at > ?"
    )
    row = db.execute(query, (chat_id, channel_id, (now - REMEMBERED).timestamp())).fetchone()
    return Person(id=row[0], name=row[1]) if row else None
