"""What our messages show, for as long as their buttons work: `buttons.prune` ends both."""

from datetime import datetime

from rules.model.value import Value
from tgbot.messages.envelopes import Keyboard
from tgbot.messages.text import Text
from tgbot.store.database import Database


class Shown(Value):
    message_id: int
    results: Text = ()  # what an edit keeps
    keyboard: Keyboard = ()
    entries: tuple[int, ...] = ()
    asker: int = 0
    campaign_id: int | None = None  # in private: where a reply to it goes
    photo: bool = False
    cause: int | None = None
    perishable: bool = False


def put(db: Database, chat_id: int, shown: Shown, now: datetime) -> None:
    if not shown.keyboard:  # nothing can edit it any more
        shown = shown.evolve(results=(), perishable=False)
    stored = shown.model_dump_json(exclude_defaults=True)
    row = (chat_id, shown.message_id, now.timestamp(), shown.cause, shown.perishable, stored)
    db.execute("INSERT OR REPLACE INTO sent VALUES (?, ?, ?, ?, ?, ?)", row)


def find(db: Database, chat_id: int, message_id: int) -> Shown | None:
    query = "SELECT shown FROM sent WHERE chat_id = ? AND message_id = ?"
    shown = db.text(query, chat_id, message_id)
    return Shown.model_validate_json(shown) if shown else None


def entries(db: Database, chat_id: int, message_id: int) -> tuple[int, ...]:
    """What one of our messages tells of, or our answer to someone's message."""
    query = (
        "SELECT shown FROM sent WHERE chat_id = ?1 AND message_id >= ?2 "
        "AND ?2 IN (message_id, cause) ORDER BY message_id LIMIT 1"
    )
    shown = db.text(query, chat_id, message_id)
    return Shown.model_validate_json(shown).entries if shown else ()


def perishable(db: Database, chat_id: int, limit: int) -> list[Shown]:
    """The newest first."""
    query = (
        "SELECT shown FROM sent INDEXED BY sent_perishable WHERE chat_id = ? AND perishable "
        "ORDER BY message_id DESC LIMIT ?"
    )
    return list(map(Shown.model_validate_json, db.column(query, chat_id, limit)))
