"""Logging to standard error, with secrets cut out of every line."""

import logging
import re
import sys
from collections.abc import Iterable
from types import TracebackType

_HIDDEN = "<hidden>"
_SECRET_SHAPES = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY-----[\w+/=\\\r\n]*",
    r"eyJ[\w-]+\.[\w-]+\.[\w-]+",  # a signed request for access to Google
    r"ya29\.[\w.-]+",  # the access that Google grants
    r"(?<=Bearer )[\w.-]+",
)
_CHATTY = ("apscheduler", "filelock", "PIL", "pymorphy3", "urllib3")


class Redacting(logging.Formatter):
    """Works on the finished text, because libraries put the token in URLs and in exceptions."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = re.compile("|".join([*map(re.escape, secrets), *_SECRET_SHAPES]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub(_HIDDEN, super().format(record))


def start_logging(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(max(logging.WARNING, logging.root.level))
    sys.excepthook = _log_crash


def _log_crash(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("Crashed", exc_info=(kind, error, traceback))
