"""The source that waits for «Импорт», and which heroes have played since they came."""

from typing import NamedTuple

from pydantic import TypeAdapter

from sheets_sync.importing.findings import Destination
from tgbot.campaign.reports import Offer
from tgbot.store.database import Database

_OFFER = TypeAdapter(Offer)


class OldTab(NamedTuple):
    """A tab that an import by link has copied. People may go on editing it, in vain."""

    spreadsheet: str
    id: int
    title: str
    digest: str  # of its cells; empty until they have all been read
    destination: Destination
    private: bool  # the group has not heard of the import


def put(db: Database, campaign_id: int, private: bool, offer: Offer) -> int:
    row = (campaign_id, private, _OFFER.dump_json(offer).decode())
    return db.execute("INSERT INTO import_offers VALUES (NULL, ?, ?, ?)", row).lastrowid or 0


def amend(db: Database, number: int, offer: Offer) -> None:
    row = (_OFFER.dump_json(offer).decode(), number)
    db.execute("UPDATE import_offers SET state = ? WHERE id = ?", row)


def waiting(db: Database, campaign_id: int, private: bool) -> tuple[int, Offer] | None:
    query = "SELECT id, state FROM import_offers WHERE campaign_id = ? AND private = ?"
    row = db.execute(query, (campaign_id, private)).fetchone()
    return (row[0], _OFFER.validate_json(row[1])) if row else None


def close(db: Database, number: int) -> None:
    db.execute("DELETE FROM import_offers WHERE id = ?", (number,))


def call_off_link(db: Database, campaign_id: int) -> None:
    """Forget a spreadsheet that is offered or agreed to, but not linked yet."""
    query = (
        "DELETE FROM import_offers "
        "WHERE campaign_id = ? AND json_extract(state, '$.spreadsheet') != ''"
    )
    db.execute(query, (campaign_id,))
    query = "DELETE FROM sheet_requests WHERE campaign_id = ? AND kind = 'adopt'"
    db.execute(query, (campaign_id,))


def old_tabs(db: Database, campaign_id: int, spreadsheet: str) -> list[OldTab]:
    query = "SELECT * FROM old_tabs WHERE campaign_id = ? AND spreadsheet = ?"
    return [OldTab(*row[1:]) for row in db.execute(query, (campaign_id, spreadsheet))]


def watch(db: Database, campaign_id: int, tab: OldTab) -> None:
    db.execute("INSERT INTO old_tabs VALUES (?, ?, ?, ?, ?, ?, ?)", (campaign_id, *tab))


def stop_watching(db: Database, campaign_id: int, tab: OldTab) -> None:
    query = "DELETE FROM old_tabs WHERE campaign_id = ? AND spreadsheet = ? AND id = ?"
    db.execute(query, (campaign_id, tab.spreadsheet, tab.id))


def note_arrival(db: Database, campaign_id: int, hero_id: str, revision: int) -> None:
    db.execute("INSERT INTO imported_heroes VALUES (?, ?, ?)", (campaign_id, hero_id, revision))


def imported(db: Database, campaign_id: int) -> dict[str, int]:
    query = "SELECT hero_id, revision FROM imported_heroes WHERE campaign_id = ?"
    return dict(db.execute(query, (campaign_id,)).fetchall())


def has_played(db: Database, campaign_id: int, hero_id: str, revision: int | None) -> bool:
    """Whether a person has changed the hero, or taken them into a battle, since they came.

    A claim is no play, nor is a night that came by itself, nor anything that was undone.
    """
    row = db.execute(
        "SELECT 1 FROM journal, json_each(journal.changes) AS touched "
        "WHERE campaign_id = :campaign AND kind IN ('command', 'sheet') AND NOT undone "
        "AND journal.id > coalesce((SELECT min(id) FROM journal "
        "  WHERE campaign_id = :campaign AND id > :revision), 0) "
        "AND instr(journal.changes, :hero) AND ("
        "  touched.key = 'battle' AND instr(touched.value, json_quote(:hero)) "
        "  OR instr(touched.key, :path) = 1 "
        "  AND touched.key NOT IN (:path || 'owner', :path || 'benched')) LIMIT 1",
        {
            "campaign": campaign_id,
            "hero": hero_id,
            "path": f"characters/{hero_id}/",
            "revision": revision,
        },
    )
    return row.fetchone() is not None
