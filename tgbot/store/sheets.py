"""Sync state: spreadsheets' links and owners, unanswered /sheet and /sync, and workbooks' bases."""

import json
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import TypeAdapter

from sheets_sync.google.addresses import Addresses
from sheets_sync.merge.state import Memory
from sheets_sync.tabs.tab import Row
from tgbot.campaign.seen import Audience
from tgbot.store.database import Database

KEPT_WORKBOOKS = 100

TERMINAL = "terminal"  # begins the stamps of the file that stands for the group's spreadsheet

# adopt: link, now that the GM has answered the preview. import: look for a party in the linked one.
# cards, rows: turn «Персонажи» so, unless that would cost people something.
RequestKind = Literal["link", "adopt", "import", "status", "sync", "cards", "rows"]
_LETTERS = "bcdfghkmnpqrstvxz"


class Link(NamedTuple):
    """A campaign has a spreadsheet for each audience."""

    campaign_id: int
    audience: Audience


@dataclass
class LinkState:
    tabs: dict[str, Memory] = field(default_factory=dict)
    trouble: str = ""  # what the GM has been told is wrong
    said: set[str] = field(default_factory=set)  # the notices that are given only once
    held: list[str] = field(default_factory=list)  # edits to announce when their burst is over
    held_since: int | None = None  # the journal's revision before them
    places: Addresses = field(default_factory=dict)
    gm: int = 0  # who linked it, if it is the GM's own


@dataclass
class FileState:
    tabs: dict[str, Memory] = field(default_factory=dict)
    exported: dict[str, dict[str, Row]] = field(default_factory=dict)  # the bases before any came
    taken: list[str] = field(default_factory=list)  # digests of the files that were sent back


class SheetRequest(NamedTuple):
    id: int
    campaign_id: int
    kind: RequestKind
    spreadsheet: str
    thread_id: int | None
    asker: int
    audience: Audience  # whose spreadsheet it is about
    private: bool  # asked out of the group's sight, and answered there

    @property
    def link(self) -> Link:
        return Link(self.campaign_id, self.audience)


_LINK, _FILE = TypeAdapter(LinkState), TypeAdapter(FileState)


def links(db: Database) -> list[tuple[Link, str, float]]:
    """Each with its spreadsheet and its time of last use, the latest first."""
    rows = db.execute(
        "SELECT campaign_id, audience, spreadsheet, used_at FROM sheet_links ORDER BY used_at DESC"
    )
    return [(Link(row[0], Audience(row[1])), row[2], row[3]) for row in rows]


def spreadsheet_of(
    db: Database, campaign_id: int, audience: Audience = Audience.GROUP
) -> str | None:
    query = "SELECT spreadsheet FROM sheet_links WHERE campaign_id = ? AND audience = ?"
    return db.text(query, campaign_id, audience)


def has_own_cells(db: Database, campaign_id: int) -> bool:
    """Whether the group has a spreadsheet or a file that the bot writes into."""
    return bool(spreadsheet_of(db, campaign_id) or latest_stamp(db, campaign_id, TERMINAL))


def linked_elsewhere(db: Database, campaign_id: int, spreadsheet: str) -> int | None:
    """The other campaign that syncs it now."""
    query = "SELECT campaign_id FROM sheet_links WHERE spreadsheet = ? AND campaign_id != ?"
    return db.number(query, spreadsheet, campaign_id)


def link(db: Database, which: Link, spreadsheet: str, now: datetime) -> None:
    """Linking the same spreadsheet again keeps all that is known of it."""
    if spreadsheet_of(db, *which) != spreadsheet:
        unlink(db, which)
        row = (which.campaign_id, spreadsheet, now.timestamp(), which.audience)
        db.execute("INSERT INTO sheet_links VALUES (?, ?, ?, '{}', ?)", row)


def unlink(db: Database, which: Link) -> None:
    own = "campaign_id = ? AND audience = ?"
    db.execute(f"DELETE FROM sheet_links WHERE {own}", which)
    db.execute(f"DELETE FROM sheet_requests WHERE {own} AND kind = 'link'", which)


def let_go(db: Database, spreadsheet: str) -> None:
    db.execute("DELETE FROM sheet_links WHERE spreadsheet = ?", (spreadsheet,))


def link_state(db: Database, campaign_id: int, spreadsheet: str) -> LinkState | None:
    """None once the campaign is no longer linked to this spreadsheet."""
    query = "SELECT state FROM sheet_links WHERE campaign_id = ? AND spreadsheet = ?"
    row = db.execute(query, (campaign_id, spreadsheet)).fetchone()
    return _LINK.validate_json(row[0]) if row else None


def save_link_state(db: Database, spreadsheet: str, state: LinkState, now: datetime) -> None:
    db.execute(
        "UPDATE sheet_links SET state = ?1, used_at = ?2 WHERE spreadsheet = ?3 AND state != ?1",
        (_LINK.dump_json(state).decode(), now.timestamp(), spreadsheet),
    )


def ask(
    db: Database,
    about: Link,
    kind: RequestKind,
    spreadsheet: str,
    thread_id: int | None,
    asker: int,
    private: bool,
) -> None:
    row = (about.campaign_id, kind, spreadsheet, thread_id, asker, about.audience, private)
    db.execute("INSERT INTO sheet_requests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)


def call_off_turn(db: Database, campaign_id: int) -> None:
    query = "DELETE FROM sheet_requests WHERE campaign_id = ? AND kind IN ('cards', 'rows')"
    db.execute(query, (campaign_id,))


def requests(db: Database) -> list[SheetRequest]:
    rows = db.execute("SELECT * FROM sheet_requests ORDER BY id")
    return [SheetRequest._make([*row[:-2], Audience(row[-2]), bool(row[-1])]) for row in rows]


def close_request(db: Database, request: SheetRequest) -> bool:
    """False if a later request has replaced it, or its campaign is gone."""
    return db.execute("DELETE FROM sheet_requests WHERE id = ?", (request.id,)).rowcount == 1


def file_state(db: Database, campaign_id: int, stamp: str) -> FileState | None:
    query = "SELECT state FROM workbooks WHERE campaign_id = ? AND stamp = ?"
    row = db.execute(query, (campaign_id, stamp)).fetchone()
    return _FILE.validate_json(row[0]) if row else None


def latest_stamp(db: Database, campaign_id: int, prefix: str) -> str:
    query = "SELECT stamp FROM workbooks WHERE campaign_id = ? AND stamp LIKE ? ORDER BY id DESC"
    return db.text(query, campaign_id, f"{prefix}%") or ""


def save_file_state(db: Database, campaign_id: int, stamp: str, state: FileState) -> None:
    """Only the most recently used stamps are kept."""
    row = (campaign_id, stamp, _FILE.dump_json(state).decode())
    db.execute("INSERT INTO workbooks (campaign_id, stamp, state) VALUES (?, ?, ?)", row)
    db.execute(
        "DELETE FROM workbooks WHERE id IN "
        "(SELECT id FROM workbooks WHERE campaign_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (campaign_id, KEPT_WORKBOOKS),
    )


class Owner(NamedTuple):
    campaign_id: int | None  # None once it is deleted
    gms: tuple[int, ...]
    audience: Audience


def owner_of(db: Database, *marks: str) -> Owner | None:
    """A spreadsheet is known by its own id, or by one of the IDs in its rows."""
    row = db.execute(
        "SELECT campaign_id, coalesce(json_extract(state, '$.gms'), last_gms), audience "
        "FROM sheet_owners LEFT JOIN campaigns ON campaigns.id = campaign_id "
        "WHERE spreadsheet IN (SELECT value FROM json_each(?))",
        (json.dumps(marks),),
    ).fetchone()
    return Owner(row[0], tuple(json.loads(row[1])), Audience(row[2])) if row else None


def set_owner(db: Database, spreadsheet: str, campaign_id: int, audience: Audience) -> None:
    row = (spreadsheet, campaign_id, audience)
    db.execute("REPLACE INTO sheet_owners VALUES (?, ?, '[]', ?)", row)
    query = "DELETE FROM sheet_codes WHERE spreadsheet = ? AND campaign_id = ?"
    db.execute(query, (spreadsheet, campaign_id))


def code(db: Database, campaign_id: int, spreadsheet: str) -> str | None:
    """By which someone who is not its owner proves that they can edit it."""
    query = "SELECT code FROM sheet_codes WHERE campaign_id = ? AND spreadsheet = ?"
    return db.text(query, campaign_id, spreadsheet)


def issue_code(db: Database, campaign_id: int, spreadsheet: str) -> str:
    fresh = "prival-" + "".join(secrets.choice(_LETTERS) for _ in range(8))
    db.execute("INSERT INTO sheet_codes VALUES (?, ?, ?)", (campaign_id, spreadsheet, fresh))
    return fresh
