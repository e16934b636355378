"""When people were last seen in a group."""

from datetime import datetime

from tgbot.store.database import Database

VOUCHES_SECONDS = 24 * 3600


def load(db: Database) -> dict[tuple[int, int], float]:
    return {(chat, user): at for chat, user, at in db.execute("SELECT * FROM sightings")}


def put(db: Database, chat_id: int, user_id: int, at: float) -> None:
    db.execute("INSERT OR REPLACE INTO sightings VALUES (?, ?, ?)", (chat_id, user_id, at))


def prune(db: Database, now: datetime) -> None:
    db.execute("DELETE FROM sightings WHERE at < ?", (now.timestamp() - VOUCHES_SECONDS,))
