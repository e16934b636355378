"""The Bot API client: python-telegram-bot, with aiohttp as its network back end.

The default back end, httpx, spends more processor time on a request than the game does on a
command, and more still with each open connection.
"""

import os
import re
import ssl
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, cast

import aiohttp
import certifi
from aiohttp_socks import ProxyConnector
from pydantic_core import to_json
from telegram import Bot, InputFile
from telegram.error import NetworkError
from telegram.request import BaseRequest, RequestData

from config.settings import Settings

Raw = dict[str, Any]

TIMEOUT_SECONDS = 15
FILE_SECONDS = 120
REJECTED_TOKEN = (
    "PRIVAL_TOKEN: Telegram не принял токен. "
    "Скопируйте его заново у @BotFather: /mybots → ваш бот → API Token."
)


class Client(Bot):
    def before_each_call(self, prepare: Callable[[], None]) -> None:
        """A call whose `prepare` raises is not made, and fails as in an outage."""
        for requests in self._request:
            cast(Requests, requests).prepare = prepare

    async def call(self, method: str, parameters: Raw, waits: int = 0) -> Any:
        """Plain values both ways, for the calls that every command makes. None is left out.

        The library's own methods build an object of each part of a request and of its answer,
        and `get_updates` gives up on a whole batch for one update that is odd.
        """
        given = {name: value for name, value in parameters.items() if value is not None}
        if any(type(value) is InputFile for value in given.values()):
            return await self._post(method, given)
        requests = self._request[0] if method == "getUpdates" else self.request
        body = cast(RequestData, to_json(given))  # the library only hands it on to `do_request`
        return await requests.post(f"{self.base_url}/{method}", body, TIMEOUT_SECONDS + waits)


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
        jar = aiohttp.DummyCookieJar()
        session = aiohttp.ClientSession(connector=connector, proxy=proxy, cookie_jar=jar)
        self._session = await self._opened.enter_async_context(session)

    async def shutdown(self) -> None:
        await self._opened.aclose()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | bytes | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        self.prepare()
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        body = _body(request_data)
        is_file = method == "GET" or isinstance(body, aiohttp.FormData)
        timeout = aiohttp.ClientTimeout(FILE_SECONDS if is_file else seconds)
        try:
            async with self._session.request(method, url, data=body, timeout=timeout) as response:
                return response.status, await response.read()
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(f"{type(error).__name__}: {error}") from error


def _body(data: RequestData | bytes | None) -> aiohttp.BytesPayload | aiohttp.FormData | None:
    if isinstance(data, RequestData) and data.contains_files:
        form = aiohttp.FormData(data.json_parameters, quote_fields=False)
        for field, (name, content, kind) in data.multipart_data.items():
            form.add_field(field, content, filename=name, content_type=kind)
        return form
    json = to_json(data.parameters) if isinstance(data, RequestData) else data
    return aiohttp.BytesPayload(json, content_type="application/json") if json else None
