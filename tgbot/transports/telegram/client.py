"""The Bot API client."""

import os

from telegram import Bot
from telegram.request import HTTPXRequest

from config.settings import Settings

CONNECTIONS = 16
TIMEOUT_SECONDS = 15
REJECTED_TOKEN = (
    "PRIVAL_TOKEN: Telegram не принял токен. "
    "Скопируйте его заново у @BotFather: /mybots → ваш бот → API Token."
)


def make_bot(settings: Settings) -> Bot:
    def requests(connections: int) -> HTTPXRequest:
        return HTTPXRequest(
            connection_pool_size=connections,
            proxy=settings.proxy_url,
            connect_timeout=TIMEOUT_SECONDS,
            read_timeout=TIMEOUT_SECONDS,
            write_timeout=TIMEOUT_SECONDS,
            pool_timeout=TIMEOUT_SECONDS,
        )

    # The library's switch to its coming behaviour; without it, each 429 logs a deprecation.
    os.environ["PTB_TIMEDELTA"] = "true"
    return Bot(
        settings.bot_token(),
        base_url=f"{settings.telegram_api_url}/bot",
        base_file_url=f"{settings.telegram_api_url}/file/bot",
        request=requests(CONNECTIONS),
        get_updates_request=requests(1),
    )
