"""Ringing the campaigns' timers, in their place among what people sent.

While Telegram holds messages that we have not heard, a night waits for those that came before it.
"""

import asyncio
import logging
from datetime import datetime, timedelta

from tgbot.game import clock
from tgbot.game.door import Door
from tgbot.sheets.service import SheetSync
from tgbot.store import campaigns

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
# Many campaigns share one hour for the night. A few at a time leave room for commands, and let
# each one's sheet be read within Google's quota.
AT_ONCE = 4
KEPT_BY_TELEGRAM = timedelta(days=1)


class Timekeeper:
    def __init__(self, door: Door, sync: SheetSync) -> None:
        self._door, self._sync = door, sync

    async def tick(self) -> None:
        if not await self.ring():
            await asyncio.sleep(RETRY_SECONDS)

    async def ring(self) -> bool:
        """All that is due, unless an unheard message may have come before it."""
        door, passed = self._door, []
        until = None if door.listening else door.clock() - KEPT_BY_TELEGRAM
        due = iter(campaigns.due(door.db, until or door.clock()))

        async def take_turns() -> None:
            for campaign_id in due:
                passed.append(await self.pass_time(campaign_id, until))
                await asyncio.sleep(0)

        await asyncio.gather(*(take_turns() for _ in range(AT_ONCE)))
        return all(passed)

    async def pass_time(self, campaign_id: int, until: datetime | None) -> bool:
        """Up to a moment, only nights: a move that was sent late still beats its deadline."""
        try:
            await self._sync.refresh(campaign_id)
            if until:
                clock.pass_time(self._door, campaign_id, until)
            else:
                clock.run_due(self._door, campaign_id)
        except Exception:
            log.exception("The night of campaign %d failed, and will be tried again", campaign_id)
            return False
        return True
