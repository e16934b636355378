"""Google's token endpoint and the two Sheets calls that the bot makes, on loopback.

with GoogleServer() as google:
    google.write_key(path)            # PRIVAL_GOOGLE_KEY; google.url is PRIVAL_GOOGLE_API_URL
    book = google.new_spreadsheet()   # /sheet book.url
    book.type("Торин", "Монеты", "7")
    book.read("Торин", "Здоровье")    # LookupError until the bot has written the row
"""

import json
import threading
import time
from base64 import urlsafe_b64decode
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic_core import from_json, to_json

from tests.servers.spreadsheet import Refused, Spreadsheet

EMAIL = "prival@example-project.iam.gserviceaccount.com"
_LATE = "Invalid JWT: Token must be a short-lived token (60 minutes) and in a reasonable timeframe."


class _Raw(Exception):
    """An answer that is not the Sheets API's: a status and a body."""


@cache
def _private_key():
    key = rsa.generate_private_key(
        public_exponent=65537, key_size=1024
    )  # 2,048 bits take 0.1 s to load
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(pem, pkcs8, serialization.NoEncryption()).decode()


class GoogleServer:
    def __init__(self):
        self.latency = 0.0  # seconds before each answer
        self.down = False  # hang up without an answer
        self.status = None  # answer every Sheets call with this error, such as 429
        self.key_revoked = False
        self.token_error = None  # (status, body) of the token endpoint; text is sent as a web page
        self.clock_ahead = 0  # seconds by which Google's clock is ahead of the host's
        self._token = 1
        self.before_write = None  # called once, just before the next write is applied
        self.lose_answers = 0  # apply this many writes, then hang up
        self.calls = []  # (time.monotonic(), "read" or "write", spreadsheet id)
        self.books = {}

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.google = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def write_key(self, path):
        key = {
            "type": "service_account",
            "client_email": EMAIL,
            "private_key": _private_key(),
            "token_uri": f"{self.url}/token",
        }
        Path(path).write_text(json.dumps(key), "utf-8")
        return path

    def new_spreadsheet(self, role="writer"):
        """`role` is the bot's: "writer", "reader" or None."""
        book = Spreadsheet(f"1{len(self.books):043}", role)
        self.books[book.id] = book
        return book

    def count(self, kind):
        return sum(call[1] == kind for call in self.calls)

    def answer(self, method, target, authorization, body):
        """The JSON to send, or None to hang up."""
        if self.latency:
            time.sleep(self.latency)
        url = urlsplit(target)
        if self.down:
            return None
        if url.path == "/token":
            return self._grant(parse_qs(body.decode())["assertion"][0])
        if authorization != f"Bearer token-{self._token}" or self.key_revoked:
            raise Refused(401, "Invalid credentials")
        key = url.path.removeprefix("/v4/spreadsheets/").removesuffix(":batchUpdate")
        self.calls.append((time.monotonic(), "read" if method == "GET" else "write", key))
        book = self._open(key, writing=method != "GET")
        if method == "GET":
            with book.lock:
                return book.get(parse_qs(url.query).get("ranges", []))
        hook, self.before_write = self.before_write, None
        if hook:
            hook()
        with book.lock:
            answer = book.update(from_json(body)["requests"])
        if self.lose_answers:
            self.lose_answers -= 1
            return None
        return answer

    def expire_tokens(self):
        self._token += 1

    def _grant(self, assertion):
        claims = json.loads(urlsafe_b64decode(assertion.split(".")[1] + "=="))
        if self.token_error:
            raise _Raw(*self.token_error)
        if self.key_revoked:
            raise _Raw(
                400, {"error": "invalid_grant", "error_description": "Invalid JWT Signature."}
            )
        if not claims["iat"] - 300 < time.time() + self.clock_ahead < claims["exp"] + 300:
            raise _Raw(400, {"error": "invalid_grant", "error_description": _LATE})
        return {"access_token": f"token-{self._token}", "expires_in": 3600}

    def _open(self, key, writing):
        if self.status:
            raise Refused(self.status, "Not now")
        if not (book := self.books.get(key)):
            raise Refused(404, "Requested entity was not found")
        if book.role is None or (writing and book.role != "writer"):
            raise Refused(403, "The caller does not have permission")
        if book.office_file:
            raise Refused(400, "This operation is not supported for this document")
        return book


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, authorization = 200, self.headers.get("Authorization")
        try:
            answer = self.server.google.answer(self.command, self.path, authorization, body)
        except Refused as error:
            status, answer = error.status, {"error": {"code": error.status, "message": str(error)}}
        except _Raw as error:
            status, answer = error.args
        if answer is None:
            self.close_connection = True
            return
        page = isinstance(answer, str)
        data = answer.encode() if page else to_json(answer)
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if page else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_):
        pass
