"""Who did what, with the values before and after."""

import json
from collections.abc import Collection
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from tgbot.campaign.diff import Changes
from tgbot.store.database import Database


class Kind(StrEnum):
    COMMAND = "command"  # the only kind that /undo takes back
    UNDO = "undo"
    SHEET = "sheet"
    CLOCK = "clock"


class Entry(NamedTuple):
    id: int
    at: datetime
    kind: Kind
    author: str
    line: str  # as typed, or the button's label
    text: str
    undone: bool


_COLUMNS = "id, at, kind, author, line, text, undone"


def _entry(row: tuple[Any, ...]) -> Entry:
    entry_id, at, kind, author, line, text, undone = row
    moment = datetime.fromtimestamp(at, UTC)
    return Entry(entry_id, moment, Kind(kind), author, line, text, bool(undone))


def add(
    db: Database,
    campaign_id: int,
    at: datetime,
    kind: Kind,
    author: str,
    line: str,
    text: str,
    changes: Changes,
) -> None:
    touched = json.dumps(changes, ensure_ascii=False, separators=(",", ":")) if changes else None
    db.execute(
        "INSERT INTO journal (campaign_id, at, kind, author, line, text, changes) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (campaign_id, at.timestamp(), kind.value, author, line, text, touched),
    )


def revision(db: Database, campaign_id: int) -> int:
    query = "SELECT max(id) FROM journal WHERE campaign_id = ?"
    return db.execute(query, (campaign_id,)).fetchone()[0] or 0


def latest(db: Database, campaign_id: int, count: int = -1) -> list[Entry]:
    """The last entries, or all of them, oldest first."""
    query = f"SELECT {_COLUMNS} FROM journal WHERE campaign_id = ? ORDER BY id DESC LIMIT ?"
    return [_entry(row) for row in db.execute(query, (campaign_id, count))][::-1]


def last_undoable(db: Database, campaign_id: int) -> tuple[Entry, Changes] | None:
    row = db.execute(
        f"SELECT {_COLUMNS}, changes FROM journal WHERE campaign_id = ? AND kind = ? "
        "AND changes IS NOT NULL AND NOT undone ORDER BY id DESC LIMIT 1",
        (campaign_id, Kind.COMMAND.value),
    ).fetchone()
    return (_entry(row[:-1]), json.loads(row[-1])) if row else None


def mark_undone(db: Database, entry_id: int) -> None:
    db.execute("UPDATE journal SET undone = 1 WHERE id = ?", (entry_id,))


def touched_since(db: Database, campaign_id: int, since: int, paths: Collection[str]) -> bool:
    row = db.execute(
        "SELECT 1 FROM journal, json_each(journal.changes) AS touched "
        "WHERE campaign_id = ? AND journal.id > ? "
        "AND touched.key IN (SELECT value FROM json_each(?)) LIMIT 1",
        (campaign_id, since, json.dumps(list(paths))),
    )
    return row.fetchone() is not None
