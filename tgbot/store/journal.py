"""Who did what, with the values before and after, and how far each person has read it."""

import json
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

from tgbot.campaign.diff import Changes
from tgbot.campaign.journal import Entry, Origin
from tgbot.store.database import Database
from tgbot.store.documents import dump

_COLUMNS = "id, at, kind, author, line, text, undone, veiled_line, veiled_text, backstage, gist"
_DEEPEST = 2000  # entries


def _entry(row: tuple[Any, ...]) -> Entry:
    entry_id, at, kind, author, line, text, undone, veiled_line, veiled_text = row[:-2]
    moment = datetime.fromtimestamp(at, UTC)
    veiled = None if veiled_text is None else (veiled_line, veiled_text)
    marks = bool(undone), bool(row[-2]), row[-1]
    return Entry(moment, Origin(kind), author, line, text, veiled, entry_id, *marks)


def add(
    db: Database, campaign_id: int, entry: Entry, changes: Changes, user_id: int, out_of_sight: bool
) -> int:
    touched = dump(changes) if changes else None
    said = (entry.author, entry.line, entry.text, *(entry.veiled or (None, None)), entry.gist)
    query = (
        "INSERT INTO journal (campaign_id, at, kind, changes, user_id, backstage, out_of_sight, "
        "author, line, text, veiled_line, veiled_text, gist) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
    )
    row = (campaign_id, entry.at.timestamp(), entry.origin.value, touched, user_id, entry.backstage)
    return db.execute(query, (*row, out_of_sight, *said)).lastrowid or 0


def revision(db: Database, campaign_id: int, backstage: bool = True) -> int:
    """Without `backstage`, it moves only with what the group hears of."""
    query = "SELECT id FROM journal WHERE campaign_id = ? AND backstage <= ? ORDER BY id DESC"
    return db.number(f"{query} LIMIT 1", campaign_id, backstage) or 0


def latest(db: Database, campaign_id: int, count: int = -1, backstage: bool = False) -> list[Entry]:
    """The last entries, or all of them, oldest first. With `backstage`, those ones too."""
    query = (
        f"SELECT {_COLUMNS} FROM journal WHERE campaign_id = ? AND backstage <= ? "
        "ORDER BY id DESC LIMIT ?"
    )
    return [_entry(row) for row in db.execute(query, (campaign_id, backstage, count))][::-1]


def named(db: Database, campaign_id: int, ids: Sequence[int]) -> list[Entry]:
    """Oldest first."""
    marks = ",".join("?" * len(ids))
    query = f"SELECT {_COLUMNS} FROM journal WHERE campaign_id = ? AND id IN ({marks}) ORDER BY id"
    return [_entry(row) for row in db.execute(query, (campaign_id, *ids))]


def undoable(
    db: Database, campaign_id: int, ids: Sequence[int], gm: int, out_of_sight: bool
) -> list[tuple[Entry, Changes]]:
    """Those of these entries that still stand, the newest first; with no ids, the last command.

    Of what the group has not heard, only this GM's own counts, and in the group only if it was
    asked for there. The GM's own spreadsheet and the clock have no user.
    """
    marks = ",".join("?" * len(ids))
    which = (
        f"id IN ({marks}) AND kind IN ('command', 'auto', 'sheet', 'clock') ORDER BY id DESC"
        if ids
        else "kind IN ('command', 'auto') ORDER BY id DESC LIMIT 1"
    )
    rows = db.execute(
        f"SELECT {_COLUMNS}, changes FROM journal WHERE campaign_id = ? "
        "AND (NOT backstage OR user_id IN (?, 0) AND out_of_sight <= ?) "
        f"AND changes IS NOT NULL AND NOT undone AND {which}",
        (campaign_id, gm, out_of_sight, *ids),
    )
    return [(_entry(row[:-1]), json.loads(row[-1])) for row in rows]


def sheet_edits(db: Database, campaign_id: int, since: int) -> list[int]:
    query = "SELECT id FROM journal WHERE campaign_id = ? AND id > ? AND kind = 'sheet' "
    return db.column(f"{query}AND changes IS NOT NULL AND NOT backstage", campaign_id, since)


def touched_by_nights_alone(db: Database, campaign_id: int, since: int) -> set[str]:
    """Of the paths that later entries touched, and of the characters that they lead into."""
    rows = db.execute(
        "SELECT DISTINCT touched.key, kind = 'clock' "
        "FROM journal, json_each(journal.changes) AS touched "
        "WHERE campaign_id = ? AND journal.id > ? AND kind != 'undo' AND NOT undone",
        (campaign_id, since),
    ).fetchall()
    nights, others = (
        {path for key, clock in rows if clock == wanted for path in (key, key.rpartition("/")[0])}
        for wanted in (True, False)
    )
    return nights - others


def mark_undone(db: Database, entry_id: int) -> None:
    db.execute("UPDATE journal SET undone = 1 WHERE id = ?", (entry_id,))


def touched_since(db: Database, campaign_id: int, since: int, paths: Collection[str]) -> bool:
    query = (
        "SELECT 1 FROM journal, json_each(journal.changes) AS touched "
        "WHERE campaign_id = ? AND journal.id > ? AND NOT backstage "
        "AND touched.key IN (SELECT value FROM json_each(?)) LIMIT 1"
    )
    return bool(db.number(query, campaign_id, since, json.dumps(list(paths))))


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


def bookmark(db: Database, campaign_id: int, user_id: int) -> Bookmark:
    query = "SELECT since, until, at FROM recap_marks WHERE campaign_id = ? AND user_id = ?"
    return Bookmark(*db.execute(query, (campaign_id, user_id)).fetchone() or ())


def set_bookmark(db: Database, campaign_id: int, user_id: int, mark: Bookmark) -> None:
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
