"""What a recap is chosen from: the journal in outline, and how far each person has read it."""

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from tgbot.store.database import Database

_DEEPEST = 2000  # entries


class Bookmark(NamedTuple):
    since: int = 0
    until: int = 0
    at: float = 0


class Outline(NamedTuple):
    """An entry without its words."""

    id: int
    at: float
    user_id: int
    told: bool  # it stands, and is more than a move in a battle
    headline: bool
    deliberate: bool  # someone changed something: neither a roll nor a night
    personal: bool  # it touched the reader's hero


def mark(db: Database, campaign_id: int, user_id: int) -> Bookmark:
    query = "SELECT since, until, at FROM recap_marks WHERE campaign_id = ? AND user_id = ?"
    return Bookmark(*db.execute(query, (campaign_id, user_id)).fetchone() or ())


def set_mark(db: Database, campaign_id: int, user_id: int, mark: Bookmark) -> None:
    db.execute("INSERT INTO recap_marks VALUES (?, ?, ?, ?, ?)", (campaign_id, user_id, *mark))


def outlines(db: Database, campaign_id: int, after_id: int, hero_id: str) -> Iterator[Outline]:
    """Of the later entries that the group has been told, the newest first."""
    rows = db.execute(
        "SELECT id, at, user_id, NOT undone AND kind != 'undo' AND coalesce(gist, text) != '', "
        "ifnull(gist != '', 0), changes IS NOT NULL AND kind != 'clock', "
        "ifnull(instr(changes, ?), 0) > 0 FROM journal "
        "WHERE campaign_id = ? AND id > ? AND NOT backstage ORDER BY id DESC LIMIT ?",
        (f'"characters/{hero_id}/', campaign_id, after_id, _DEEPEST),
    )
    return map(Outline._make, rows)


def values_before(
    db: Database, campaign_id: int, entry_id: int, fields: Collection[str]
) -> dict[str, Any]:
    """By path: what those of these fields that have changed since were before this entry."""
    rows = db.execute(
        "SELECT touched.key, json_extract(touched.value, '$[0]'), min(journal.id) "
        "FROM journal, json_each(journal.changes) AS touched, json_each(?) AS field "
        "WHERE campaign_id = ? AND journal.id >= ? AND NOT backstage "
        "AND touched.key LIKE '%/' || field.value GROUP BY touched.key",
        (json.dumps(list(fields)), campaign_id, entry_id),
    )
    return {path: value for path, value, _ in rows}
