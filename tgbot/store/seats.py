"""The campaigns that a person can play from their private chat."""

from collections.abc import Iterable
from typing import NamedTuple

from tgbot.store.database import Database


class Membership(NamedTuple):
    campaign_id: int
    chat_id: int
    chosen: bool
    left: bool  # the person is known to have left that chat


def of(db: Database, user_id: int) -> list[Membership]:
    rows = db.execute(
        "SELECT campaign_id, chat_id, chosen, departures.user_id IS NOT NULL "
        "FROM seats JOIN campaigns ON campaigns.id = campaign_id "
        "LEFT JOIN departures USING (chat_id, user_id) WHERE seats.user_id = ? ORDER BY 1",
        (user_id,),
    )
    return list(map(Membership._make, rows))


def held(db: Database, user_id: int) -> dict[int, int]:
    """The chat of each campaign that this person has not left."""
    return {place.campaign_id: place.chat_id for place in of(db, user_id) if not place.left}


def add(db: Database, campaign_id: int, users: Iterable[int]) -> None:
    for user_id in users:
        db.execute("INSERT OR IGNORE INTO seats VALUES (?, ?, 0)", (user_id, campaign_id))


def choose(db: Database, user_id: int, campaign_id: int) -> None:
    db.execute(
        "UPDATE seats SET chosen = campaign_id = ? WHERE user_id = ?", (campaign_id, user_id)
    )
