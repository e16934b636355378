"""Campaigns: one row each, with the whole state as JSON."""

from datetime import datetime
from functools import lru_cache

from tgbot.campaign.record import Record
from tgbot.store.database import Database

# Most commands are rolls and looks, which leave the state as it was. A large one is not kept.
_parsed = lru_cache(maxsize=256)(Record.model_validate_json)
_LARGE = 30_000  # characters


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
    chat_id, state = row
    return chat_id, _parsed(state) if len(state) < _LARGE else Record.model_validate_json(state)


def in_chat(db: Database, chat_id: int) -> int | None:
    return db.number("SELECT id FROM campaigns WHERE chat_id = ?", chat_id)


def chat_of(db: Database, campaign_id: int) -> int | None:
    return db.number("SELECT chat_id FROM campaigns WHERE id = ?", campaign_id)


def gms(db: Database, chat_id: int) -> list[int]:
    query = "SELECT value FROM campaigns, json_each(state, '$.gms') WHERE chat_id = ?"
    return db.column(query, chat_id)


def has_asked(db: Database, campaign_id: int, user_id: int) -> bool:
    """Whether this person has been asked for text. Talk is not worth loading the state for."""
    query = (
        "SELECT json_extract(state, ?) FROM campaigns WHERE id = ? AND instr(state, '\"prompts\":')"
    )
    return bool(db.text(query, f'$.prompts."{user_id}"', campaign_id))


def may_await(db: Database, chat_id: int) -> bool:
    """False where there is surely no battle and no owed roll: defaults are not stored."""
    query = """SELECT instr(state, '"battle":') OR instr(state, '"owed":') FROM campaigns"""
    return bool(db.number(f"{query} WHERE chat_id = ?", chat_id))


def due_in(db: Database, chat_id: int, moment: datetime) -> int | None:
    """This chat's campaign, if the clock had work there by this moment."""
    query = "SELECT id FROM campaigns WHERE chat_id = ? AND due_at <= ?"
    return db.number(query, chat_id, moment.timestamp())


def due_after(db: Database, moment: datetime) -> list[int]:
    return db.column("SELECT id FROM campaigns WHERE due_at > ?", moment.timestamp())


def due(db: Database, now: datetime) -> list[int]:
    return db.column("SELECT id FROM campaigns WHERE due_at <= ? ORDER BY due_at", now.timestamp())


def delete(db: Database, campaign_id: int) -> None:
    db.execute("DELETE FROM campaigns WHERE id = ?", (campaign_id,))
