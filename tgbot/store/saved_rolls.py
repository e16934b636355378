"""Saved rolls. They belong to a person, and follow them into any chat."""

from tgbot.store.database import Database


def of(db: Database, user_id: int) -> dict[str, str]:
    query = "SELECT name, formula FROM saved_rolls WHERE user_id = ? ORDER BY name"
    return dict(db.execute(query, (user_id,)).fetchall())


def put(db: Database, user_id: int, name: str, formula: str) -> None:
    db.execute("INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?)", (user_id, name, formula))


def delete(db: Database, user_id: int, name: str) -> None:
    db.execute("DELETE FROM saved_rolls WHERE user_id = ? AND name = ?", (user_id, name))
