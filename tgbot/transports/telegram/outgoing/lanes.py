"""Which of a chat's waiting messages go next, and when.

While the budget is ample, all go in their order. When it is short, results go before views, and
of several views of one thing only the newest is left.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from time import monotonic

from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Outgoing
from tgbot.store import journal, outbox
from tgbot.store.database import Database
from tgbot.transports.telegram.budget import Budget
from tgbot.transports.telegram.retry import store

MOST_JOINED = 100
MOST_OVERTAKINGS = 3  # in a row, so that lively play does not keep a view back for ever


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


class Lane:
    def __init__(self, db: Database, chat_id: int, per_minute: int) -> None:
        self._db, self._chat_id = db, chat_id
        self._budget = Budget(per_minute, 60)
        # Views begin to be spread out sooner, which leaves room for the next result.
        self._for_results, self._for_views = per_minute // 4, per_minute // 2
        self._overtakings = 0
        self._emptied = False  # the only waiting message was handed out, and none has come since
        self._news = asyncio.Event()
        # Campaigns whose secrets are passed over for now, and those of which the person was told.
        self.held: set[int] = set()
        self.told_of: set[int] = set()
        self.watch: Watch | None = None  # None: the buttons have to be read
        self.topic: int | None = None  # the last forum topic that took a message

    def nudge(self) -> None:
        self._emptied = False
        self._news.set()

    def spend(self) -> None:
        self._budget.spend(monotonic())

    def is_idle(self) -> bool:
        """Nothing waits, and a call that nobody needs would delay nothing."""
        ample = self._budget.covers(1, monotonic(), self._for_views)
        return ample and not any(outbox.counts(self._db, self._chat_id))

    async def room(self) -> None:
        if delay := self._budget.delay(monotonic(), self._for_results):
            await asyncio.sleep(delay)

    async def next(self) -> dict[int, Outgoing]:
        """Wait for the budget, and return the rows of which one message is to be made."""
        db, chat_id, budget = self._db, self._chat_id, self._budget
        while True:
            results, views = (0, 0) if self._emptied else outbox.counts(db, chat_id)
            if not results + views:
                return {}
            reserve = self._for_views if views else self._for_results
            if budget.covers(results + views, monotonic(), reserve):
                self._emptied = results + views == 1
                return outbox.oldest(db, chat_id, 1, held=self.held)
            reserve = self._for_results if results else self._for_views
            if not (delay := budget.delay(monotonic(), reserve)):
                break
            self._news.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), delay)
        if results and (not views or self._overtakings < MOST_OVERTAKINGS):
            self._overtakings += bool(views)
            return outbox.oldest(db, chat_id, MOST_JOINED, views=False)
        self._overtakings = 0
        await store(outbox.drop_outdated_views, db, chat_id)
        return outbox.oldest(db, chat_id, MOST_JOINED, views=True)
