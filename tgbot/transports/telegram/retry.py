"""Waiting out trouble that passes: an unreachable Telegram, a 429, a full disk."""

import asyncio
import itertools
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import ParamSpec, TypeVar

from telegram import error as api

from tgbot.store.database import is_storage_trouble

log = logging.getLogger(__name__)
T = TypeVar("T")
P = ParamSpec("P")

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 8
_LOGGED_TRY = 50  # a long outage gets a line every few minutes

# Asking again gets the same answer.
_FINAL = (api.BadRequest, api.ChatMigrated, api.Forbidden, api.InvalidToken)


async def persist(call: Callable[[], Awaitable[T]], doing: str, tries: int | None = None) -> T:
    """Repeat a call for as long as its failure may pass, or up to `tries` times."""
    pause = FIRST_PAUSE_SECONDS
    for made in itertools.count(1):
        try:
            result = await call()
        except (api.TelegramError, sqlite3.Error) as error:
            if made == tries or not _passes(error):
                raise
            wait = _asked_wait(error) or pause
            if made % _LOGGED_TRY == 1:
                log.warning("Cannot %s, and will keep trying: %s", doing, error)
        else:
            if made > 1:
                log.info("Managed to %s at try %d", doing, made)
            break
        await asyncio.sleep(wait)
        pause = min(pause * 2, LONGEST_PAUSE_SECONDS)
    return result


async def store(write: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Write to the database, waiting for as long as the disk refuses."""

    async def call() -> T:
        return write(*args, **kwargs)

    return await persist(call, "write to the database")


def _passes(error: Exception) -> bool:
    if isinstance(error, sqlite3.Error):
        return is_storage_trouble(error)
    return not isinstance(error, _FINAL)


def _asked_wait(error: Exception) -> float:
    asked = error.retry_after if isinstance(error, api.RetryAfter) else 0
    return asked.total_seconds() if isinstance(asked, timedelta) else asked
