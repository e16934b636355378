"""What keeps the bot from repeating itself about phrases. None of anybody's words is here."""

from tgbot.store.database import Database

LESSONS = 2


def teach(db: Database, campaign_id: int, user_id: int) -> bool:
    """Count one more lesson, unless they have had enough."""
    query = (
        "INSERT INTO speech (campaign_id, user_id, lessons) VALUES (?, ?, 1) "
        "ON CONFLICT DO UPDATE SET lessons = lessons + 1 WHERE lessons < ?"
    )
    return db.execute(query, (campaign_id, user_id, LESSONS)).rowcount == 1


def learnt(db: Database, campaign_id: int, user_id: int) -> None:
    query = (
        "INSERT INTO speech (campaign_id, user_id, lessons) VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET lessons = ?3 WHERE lessons < ?3"
    )
    db.execute(query, (campaign_id, user_id, LESSONS))


def offered(db: Database, campaign_id: int, user_id: int) -> str:
    query = "SELECT offered FROM speech WHERE campaign_id = ? AND user_id = ?"
    return db.text(query, campaign_id, user_id) or ""


def offer(db: Database, campaign_id: int, user_id: int, turn: str) -> None:
    query = (
        "INSERT INTO speech (campaign_id, user_id, offered) VALUES (?1, ?2, ?3) "
        "ON CONFLICT DO UPDATE SET offered = ?3"
    )
    db.execute(query, (campaign_id, user_id, turn))
