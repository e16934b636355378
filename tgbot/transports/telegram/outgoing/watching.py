"""Knowing that a chat's buttons still work, without reading them."""

from collections.abc import Iterable

from tgbot.messages.controls import Control
from tgbot.store import journal
from tgbot.store.database import Database


class Watch:
    """The fields that live buttons depend on, and how far the journal has left them alone."""

    def __init__(self, db: Database, campaign_id: int) -> None:
        self._db, self._campaign_id = db, campaign_id
        self._revision = journal.revision(db, campaign_id)
        self._paths: set[str] = set()

    def add(self, live: Iterable[Control]) -> None:
        self._paths.update(path for control in live for path in control.seen)

    def is_calm(self, campaign_id: int) -> bool:
        db, paths = self._db, self._paths
        if campaign_id != self._campaign_id:
            return False
        if paths and journal.touched_since(db, campaign_id, self._revision, paths):
            return False
        self._revision = journal.revision(db, campaign_id)
        return True
