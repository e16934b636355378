"""The old and new ids of groups that became supergroups."""

from tgbot.store.database import Database


def add(db: Database, old: int, new: int) -> None:
    db.execute("INSERT OR IGNORE INTO moved_chats (old, new) VALUES (?, ?)", (old, new))


def load(db: Database) -> dict[int, int]:
    return dict(db.execute("SELECT old, new FROM moved_chats").fetchall())
