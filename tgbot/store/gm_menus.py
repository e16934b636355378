"""Who has been given the GM's menu of commands in each chat."""

from tgbot.store.database import Database


def given(db: Database, chat_id: int) -> dict[int, int]:
    """Each person, with the checksum of the menu that they have."""
    return dict(db.execute("SELECT user_id, checksum FROM gm_menus WHERE chat_id = ?", (chat_id,)))


def put(db: Database, chat_id: int, user_id: int, checksum: int) -> None:
    db.execute("INSERT OR REPLACE INTO gm_menus VALUES (?, ?, ?)", (chat_id, user_id, checksum))


def remove(db: Database, chat_id: int, user_id: int) -> None:
    db.execute("DELETE FROM gm_menus WHERE chat_id = ? AND user_id = ?", (chat_id, user_id))
