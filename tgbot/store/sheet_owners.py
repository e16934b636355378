"""Whose each spreadsheet is, and the codes by which others prove that they can edit one."""

import json
import secrets
from typing import NamedTuple

from tgbot.campaign.seen import Audience
from tgbot.store.database import Database

_LETTERS = "bcdfghkmnpqrstvxz"


class Owner(NamedTuple):
    campaign_id: int | None  # None once it is deleted
    gms: tuple[int, ...]
    audience: Audience


def of(db: Database, *marks: str) -> Owner | None:
    """A spreadsheet is known by its own id, or by one of the IDs in its rows."""
    row = db.execute(
        "SELECT campaign_id, coalesce(json_extract(state, '$.gms'), last_gms), audience "
        "FROM sheet_owners LEFT JOIN campaigns ON campaigns.id = campaign_id "
        "WHERE spreadsheet IN (SELECT value FROM json_each(?))",
        (json.dumps(marks),),
    ).fetchone()
    return Owner(row[0], tuple(json.loads(row[1])), Audience(row[2])) if row else None


def give(db: Database, spreadsheet: str, campaign_id: int, audience: Audience) -> None:
    row = (spreadsheet, campaign_id, audience)
    db.execute("REPLACE INTO sheet_owners VALUES (?, ?, '[]', ?)", row)
    query = "DELETE FROM sheet_codes WHERE spreadsheet = ? AND campaign_id = ?"
    db.execute(query, (spreadsheet, campaign_id))


def code(db: Database, campaign_id: int, spreadsheet: str) -> str | None:
    query = "SELECT code FROM sheet_codes WHERE campaign_id = ? AND spreadsheet = ?"
    return db.text(query, campaign_id, spreadsheet)


def issue_code(db: Database, campaign_id: int, spreadsheet: str) -> str:
    fresh = "prival-" + "".join(secrets.choice(_LETTERS) for _ in range(8))
    db.execute("INSERT INTO sheet_codes VALUES (?, ?, ?)", (campaign_id, spreadsheet, fresh))
    return fresh
