"""The Bot API client: python-telegram-bot, with aiohttp as its network back end.

The default back end, httpx, spends more processor time on a request than the game does on a
command, and more still with each open connection.
"""

import os
import re
import ssl
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, cast
from urllib.parse import urlencode

import aiohttp
import certifi
from aiohttp_socks import ProxyConnector
from telegram import Bot
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

from config.settings import Settings

Raw = dict[str, Any]

TIMEOUT_SECONDS = 15
FILE_SECONDS = 120
_PLAIN_FORM = "application/x-www-form-urlencoded"
REJECTED_TOKEN = (
    "PRIVAL_TOKEN: Telegram не принял токен. "
    "Скопируйте его заново у @BotFather: /mybots → ваш бот → API Token."
)


class Client(Bot):
    def before_each_call(self, prepare: Callable[[], None]) -> None:
        """A call whose `prepare` raises is not made, and fails as in an outage."""
        for requests in self._request:
            cast(Requests, requests).prepare = prepare

    async def poll(self, offset: int | None, seconds: int, kinds: Sequence[str]) -> list[Raw]:
        """Updates as they came. `get_updates` gives up on a whole batch for one that is odd."""
        asked = {"offset": offset, "timeout": seconds, "allowed_updates": kinds}
        batch = await self._post("getUpdates", asked, read_timeout=TIMEOUT_SECONDS + seconds)
        return cast(list[Raw], batch)

    async def say(self, parameters: Raw) -> int:
        """The new message's id. `send_message` would build an object of all that comes back."""
        return int(cast(Raw, await self._post("sendMessage", parameters))["message_id"])


def make_bot(settings: Settings) -> Client:
    # The library's switch to its coming behaviour; without it, each 429 logs a deprecation.
    os.environ["PTB_TIMEDELTA"] = "true"
    return Client(
        settings.bot_token(),
        base_url=f"{settings.telegram_api_url}/bot",
        base_file_url=f"{settings.telegram_api_url}/file/bot",
        request=Requests(settings.telegram_proxy),
        get_updates_request=Requests(settings.telegram_proxy),
    )


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context(cafile=certifi.where())


class Requests(BaseRequest):
    def __init__(self, proxy: str | None = None) -> None:
        self._proxy = proxy
        self._opened = AsyncExitStack()
        self.prepare: Callable[[], None] = lambda: None

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        proxy, tls = self._proxy, _tls()
        connector: aiohttp.TCPConnector
        if proxy and proxy.startswith("socks"):
            # The proxy resolves names, since where Telegram is blocked its name may be too.
            socks = re.sub("^socks(5h)?:", "socks5:", proxy).replace("socks4a:", "socks4:", 1)
            connector = ProxyConnector.from_url(socks, rdns=True, ssl=tls)
            proxy = None
        else:
            connector = aiohttp.TCPConnector(ssl=tls)
        session = aiohttp.ClientSession(connector=connector, proxy=proxy)
        self._session = await self._opened.enter_async_context(session)

    async def shutdown(self) -> None:
        await self._opened.aclose()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        self.prepare()
        fields = request_data.json_parameters if request_data else {}
        files = request_data.multipart_data if request_data else {}
        form: aiohttp.FormData | aiohttp.BytesPayload
        if files:
            form = aiohttp.FormData(fields, quote_fields=False)
            for field, (name, content, kind) in files.items():
                form.add_field(field, content, filename=name, content_type=kind)
        else:  # FormData gets a multipart writer ready even where none is needed
            form = aiohttp.BytesPayload(urlencode(fields).encode(), content_type=_PLAIN_FORM)
        # Only a long poll names its own timeout.
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        timeout = aiohttp.ClientTimeout(FILE_SECONDS if files or method == "GET" else seconds)
        try:
            body = form if method == "POST" else None
            async with self._session.request(method, url, data=body, timeout=timeout) as response:
                return response.status, await response.read()
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from error
