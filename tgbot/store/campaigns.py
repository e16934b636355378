"""Campaigns: one row each, with the whole state as JSON."""

from datetime import datetime

from tgbot.campaign.record import Record
from tgbot.store.database import Database


def _columns(record: Record, due: datetime | None) -> tuple[str, float | None]:
    return record.model_dump_json(exclude_defaults=True), due.timestamp() if due else None


def create(db: Database, chat_id: int, record: Record, due: datetime | None) -> int:
    query = "INSERT INTO campaigns (state, due_at, chat_id) VALUES (?, ?, ?)"
    return db.execute(query, (*_columns(record, due), chat_id)).lastrowid or 0


def save(db: Database, campaign_id: int, record: Record, due: datetime | None) -> None:
    query = "UPDATE campaigns SET state = ?, due_at = ? WHERE id = ?"
    db.execute(query, (*_columns(record, due), campaign_id))


def load(db: Database, campaign_id: int) -> tuple[int, Record]:
    """Its chat and its state; KeyError once it is deleted."""
    query = "SELECT chat_id, state FROM campaigns WHERE id = ?"
    if not (row := db.execute(query, (campaign_id,)).fetchone()):
        raise KeyError(campaign_id)
    return row[0], Record.model_validate_json(row[1])


def in_chat(db: Database, chat_id: int) -> int | None:
    row = db.execute("SELECT id FROM campaigns WHERE chat_id = ?", (chat_id,)).fetchone()
    return row[0] if row else None


def chat_of(db: Database, campaign_id: int) -> int | None:
    row = db.execute("SELECT chat_id FROM campaigns WHERE id = ?", (campaign_id,)).fetchone()
    return row[0] if row else None


def gms(db: Database, chat_id: int) -> list[int]:
    query = "SELECT value FROM campaigns, json_each(state, '$.gms') WHERE chat_id = ?"
    return [row[0] for row in db.execute(query, (chat_id,))]


def has_asked(db: Database, campaign_id: int, user_id: int) -> bool:
    """Whether this person has been asked for text. Talk is not worth loading the state for."""
    query = (
        "SELECT json_extract(state, ?) FROM campaigns WHERE id = ? AND instr(state, '\"prompts\":')"
    )
    row = db.execute(query, (f'$.prompts."{user_id}"', campaign_id)).fetchone()
    return bool(row and row[0])


def may_await(db: Database, chat_id: int) -> bool:
    """False where there is surely no battle and no owed roll: defaults are not stored."""
    query = """SELECT instr(state, '"battle":') OR instr(state, '"owed":') FROM campaigns"""
    row = db.execute(f"{query} WHERE chat_id = ?", (chat_id,)).fetchone()
    return bool(row and row[0])


def due_in(db: Database, chat_id: int, moment: datetime) -> int | None:
    """This chat's campaign, if the clock had work there by this moment."""
    query = "SELECT id FROM campaigns WHERE chat_id = ? AND due_at <= ?"
    row = db.execute(query, (chat_id, moment.timestamp())).fetchone()
    return row[0] if row else None


def due_after(db: Database, moment: datetime) -> list[int]:
    query = "SELECT id FROM campaigns WHERE due_at > ?"
    return [row[0] for row in db.execute(query, (moment.timestamp(),))]


def due(db: Database, now: datetime) -> list[int]:
    query = "SELECT id FROM campaigns WHERE due_at <= ? ORDER BY due_at"
    return [row[0] for row in db.execute(query, (now.timestamp(),))]


def move_chat(db: Database, old: int, new: int) -> None:
    db.execute("UPDATE OR IGNORE campaigns SET chat_id = ? WHERE chat_id = ?", (new, old))


def delete(db: Database, campaign_id: int) -> None:
    db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))
