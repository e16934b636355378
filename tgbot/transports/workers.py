"""Background work, one task at a time for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

log = logging.getLogger(__name__)


class Workers:
    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._wanted: set[Hashable] = set()

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """If this key's work is under way, it runs once more when it ends."""
        self._wanted.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key, work))

    async def stop(self, grace: float = 0) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=grace)
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await work()
        except Exception:
            log.exception("Background work failed: %s", key)
        finally:
            del self._tasks[key]
