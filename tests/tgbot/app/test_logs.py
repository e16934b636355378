import logging
import sys

import pytest

from config.settings import Settings
from tgbot.app.logs import Redacting

SETTINGS = Settings(_env_file=None, token="1:hunter2", proxy="socks5://me:pass+word@127.0.0.1:1")


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("POST /bot1:hunter2/getMe", "hunter2"),
        ("GET /file/bot1%3Ahunter2/documents/1", "hunter2"),
        ("no route to socks5://me:pass+word@127.0.0.1:1", "pass+word"),
        ("-----BEGIN PRIVATE KEY-----\nMIIEv\n-----END PRIVATE KEY-----", "MIIEv"),
        ("{'private_key': '-----BEGIN PRIVATE KEY-----\\nMIIEv", "MIIEv"),
        ("assertion=eyJhbGci.eyJpc3Mi.c2lnbmVk", "c2lnbmVk"),
        ("{'access_token': 'ya29.c.granted'}", "granted"),
    ],
)
def test_a_secret_shows_neither_in_a_message_nor_in_a_traceback(line, secret):
    try:
        raise OSError(line)
    except OSError:
        record = logging.LogRecord("lib", logging.DEBUG, "", 0, "saw %s", (line,), sys.exc_info())
    written = Redacting(SETTINGS.secrets).format(record)
    assert "OSError" in written
    assert secret not in written


def test_an_error_that_may_quote_a_player_shows_only_its_kind_and_place():
    roll = "краду у Миры"
    try:
        try:
            int(roll)
        except ValueError:
            raise KeyError(roll) from None
    except KeyError:
        record = logging.LogRecord("tgbot", logging.ERROR, "", 0, "failed", (), sys.exc_info())
    written = Redacting(()).format(record)
    assert all(part in written for part in ("ValueError", "KeyError", "int(roll)"))
    assert roll not in written
