"""What is known of a Telegram chat, apart from its game."""

from datetime import datetime, timedelta
from enum import StrEnum

from tgbot.campaign.person import Person
from tgbot.store.database import Database

WRITERS_REMEMBERED = timedelta(days=1)  # nothing but a tap proves who writes as a channel
SIGHTINGS_REMEMBERED = timedelta(days=1)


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


def sightings(db: Database) -> dict[tuple[int, int], float]:
    """When people were last seen, by group and person."""
    return {(chat, user): at for chat, user, at in db.execute("SELECT * FROM sightings")}


def put_sighting(db: Database, chat_id: int, user_id: int, at: float) -> None:
    db.execute("INSERT OR REPLACE INTO sightings VALUES (?, ?, ?)", (chat_id, user_id, at))


def gm_menus(db: Database, chat_id: int) -> dict[int, int]:
    """Who has been given the GM's menu of commands, with the checksum of the one that they have."""
    return dict(db.execute("SELECT user_id, checksum FROM gm_menus WHERE chat_id = ?", (chat_id,)))


def put_gm_menu(db: Database, chat_id: int, user_id: int, checksum: int | None) -> None:
    if checksum is None:
        db.execute("DELETE FROM gm_menus WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))
    else:
        db.execute("INSERT OR REPLACE INTO gm_menus VALUES (?, ?, ?)", (chat_id, user_id, checksum))


def prune(db: Database, now: datetime) -> None:
    db.execute("DELETE FROM sightings WHERE at < ?", ((now - SIGHTINGS_REMEMBERED).timestamp(),))


def has_left(db: Database, chat_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM departures WHERE chat_id = ? AND user_id = ?"
    return bool(db.number(query, chat_id, user_id))


def mark_left(db: Database, chat_id: int, user_id: int, gone: bool) -> None:
    if gone:
        db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (chat_id, user_id))
    else:
        db.execute("DELETE FROM departures WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))
