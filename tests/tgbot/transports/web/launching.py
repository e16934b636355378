"""Launch data, signed as Telegram signs it."""

import hashlib
import hmac
from urllib.parse import urlencode


def sign(fields, token, at):
    fields = fields | {"auth_date": int(at), "signature": "not-checked-but-signed"}
    secret = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    text = "\n".join(f"{key}={fields[key]}" for key in sorted(fields))
    return urlencode(fields | {"hash": hmac.new(secret, text.encode(), hashlib.sha256).hexdigest()})
