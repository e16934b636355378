"""Open pages, each waiting for its campaign to change."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus
from time import monotonic

from tgbot.transports.web.gates import TurnedAway, Visitor

WAIT_SECONDS = 25.0  # proxies and tunnels give up on a silent request soon after
SETTLE_SECONDS = 0.15  # the chat's answer goes first, and a burst of changes is shown once
PAGES_OF_ONE, PAGES_OF_ALL = 5, 2000


class OpenPages:
    def __init__(self) -> None:
        self._by_campaign: dict[int, set[asyncio.Event]] = {}
        self._by_person: dict[int, dict[str, asyncio.Event]] = {}
        self._open = 0
        self._turn = asyncio.Lock()

    def changed(self, campaign_id: int) -> None:
        for news in self._by_campaign.get(campaign_id, ()):
            news.set()

    async def wait(self, visitor: Visitor, page: str, deadline: float) -> bool:
        """Whether a change came in time. A page waits once, whatever a proxy keeps open."""
        user, campaign_id = visitor.person.id, visitor.campaign_id
        if earlier := self._by_person.get(user, {}).get(page):
            earlier.set()
        elif len(self._by_person.get(user, ())) >= PAGES_OF_ONE:
            text = f"У вас уже открыто {PAGES_OF_ONE} страниц игры. Закройте лишние."
            raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, text)
        elif self._open >= PAGES_OF_ALL:
            text = "Открыто слишком много страниц. Пока играйте в чате."
            raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, text)
        own = self._by_person.setdefault(user, {})
        watching = self._by_campaign.setdefault(campaign_id, set())
        news = own[page] = asyncio.Event()
        watching.add(news)
        self._open += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline - monotonic()):
                    await news.wait()
            await asyncio.sleep(SETTLE_SECONDS)
            return news.is_set() and own.get(page) is news
        finally:
            self._open -= 1
            watching.remove(news)
            if not watching:
                del self._by_campaign[campaign_id]
            if own.get(page) is news:
                del own[page]
                if not own:
                    del self._by_person[user]

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Pages are made one at a time, and leave the chat at least as much time as they take."""
        await self._turn.acquire()
        began = monotonic()
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(monotonic() - began, self._turn.release)
