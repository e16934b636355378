"""Logging to standard error, with no secrets and nothing that people wrote."""

import logging
import re
import sqlite3
import sys
import traceback
from collections.abc import Iterable
from typing import Any

_HIDDEN = "<hidden>"
_SECRET_SHAPES = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\\\r\n]*",
    r"eyJ[\w-]+\.[\w-]+\.[\w-]+",  # a signed request for access to Google
    r"ya29\.[\w.-]+",  # the access that Google grants
    r"(?<=Bearer )[\w.-]+",
)
_OURS = ("config", "rules", "sheets_sync", "tgbot")
# Any other error may quote the value that it met, and that may be a secret roll.
_IMPERSONAL = (AttributeError, ImportError, NameError, OSError, sqlite3.Error, TypeError)
_IMPERSONAL_PACKAGES = ("telegram", "sheets_sync.google")


class Redacting(logging.Formatter):
    """Works on the finished text, because libraries put the token in URLs and in exceptions."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = re.compile("|".join([*map(re.escape, secrets), *_SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub(_HIDDEN, super().format(record))

    def formatException(self, ei: Any) -> str:
        told, error = dict[int, str](), ei[1]
        while error and id(error) not in told:
            frames = "".join(traceback.format_tb(error.__traceback__))
            told[id(error)] = f"Traceback (most recent call last):\n{frames}{_title(error)}"
            error = error.__cause__ or error.__context__
        return "\n\n".join(reversed(told.values()))


def _title(error: BaseException) -> str:
    kind = type(error)
    impersonal = isinstance(error, _IMPERSONAL) or kind.__module__.startswith(_IMPERSONAL_PACKAGES)
    return f"{kind.__qualname__}: {error}" if impersonal else kind.__qualname__


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    # Libraries quote whole messages in their debugging lines, and this one in its errors too.
    least = max(logging.WARNING, logging.getLevelNamesMapping()[level])
    logging.basicConfig(level=least, handlers=[handler], force=True)
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    logging.captureWarnings(True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    sys.excepthook = lambda *crash: logging.getLogger(__name__).critical("Crashed", exc_info=crash)
