"""Google's Sheets API through gspread. A call blocks, is one request, and is never repeated."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from hashlib import sha256
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import requests
from google.auth.exceptions import GoogleAuthError, RefreshError
from google.auth.transport.requests import AuthorizedSession, Request
from google.oauth2.service_account import Credentials
from gspread.exceptions import APIError
from gspread.http_client import HTTPClient
from gspread.urls import SPREADSHEET_URL

from sheets_sync.tabs.grid import Cell, Grid, Sheet, was_typed_as_date

Json = dict[str, Any]

TIMEOUT_SECONDS = 10
_ORIGIN = "https://sheets.googleapis.com/"
_SCOPES = ["https://www.googleapis.com/auth/spreadsheets"]
_BOOK = "properties/title,namedRanges"
_TABS = "properties(sheetId,title,gridProperties(rowCount,columnCount))"
CELL_FIELDS = (
    "userEnteredValue/formulaValue,effectiveValue,formattedValue,"
    "userEnteredFormat/numberFormat,note"
)
FORMATS, RUNS = ("userEnteredFormat", "dataValidation"), "textFormatRuns"
_OBSTACLES = (
    "protectedRanges(protectedRangeId,range,warningOnly,requestingUserCanEdit),tables/tableId"
)
_REFUSALS = (
    "invalid_grant",
    "invalid_client",
    "invalid_request",
    "invalid_scope",
    "unauthorized_client",
    "disabled_client",
    "deleted_client",
    "access_denied",
)


class BadKey(Exception):
    """One line for the host. It quotes nothing from the key."""


class Fault(Enum):
    AWAY = auto()  # down, slow or unreachable: a write may have landed, or may yet
    QUOTA = auto()
    KEY = auto()  # Google no longer accepts the service account
    CLOCK = auto()  # the host's is so far off that Google will not take the key's signature
    API_OFF = auto()
    FORBIDDEN = auto()
    NOT_FOUND = auto()
    INVALID = auto()  # a missing tab, a fence, a protected range, an Office file


class GoogleError(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        super().__init__(f"{fault.name}: {detail}")
        self.fault = fault


@dataclass(frozen=True)
class Contents:
    title: str
    sheets: dict[str, Sheet]
    digest: bytes = b""  # equal for equal answers
    others: tuple[Sheet, ...] = ()  # people's own tabs, where a pass has asked for them


class Google:
    """Safe to call from several threads: each call borrows a client of its own."""

    def __init__(self, credentials: Credentials, api_url: str | None, proxy: str | None) -> None:
        self.email: str = credentials.service_account_email
        self._credentials, self._api_url, self._proxy = credentials, api_url, proxy
        self._idle: SimpleQueue[HTTPClient] = SimpleQueue()

    def list_tabs(self, spreadsheet: str) -> Contents:
        """Every tab, without its cells."""
        return self._get(spreadsheet, {"fields": f"{_BOOK},sheets({_TABS})"})

    def read(self, spreadsheet: str, titles: Sequence[str], formats: bool = False) -> Contents:
        """These tabs at one instant, if asked with their formats. INVALID if any is missing."""
        parts, cell = f"{_TABS},{_OBSTACLES}", CELL_FIELDS
        if formats:
            parts += ",conditionalFormats,basicFilter/range"
            cell = ",".join((cell.replace("userEnteredFormat/numberFormat,", ""), *FORMATS, RUNS))
        fields = f"{_BOOK},sheets({parts},data/rowData/values({cell}))"
        ranges = ["'{}'".format(title.replace("'", "''")) for title in titles]
        return self._get(spreadsheet, {"fields": fields, "ranges": ranges})

    def write(self, spreadsheet: str, batch: Sequence[Json]) -> None:
        with self._client() as client:
            client.batch_update(spreadsheet, {"requests": batch})

    def check_key(self) -> None:
        session = self._route(requests.Session())
        try:
            self._credentials.refresh(Request(session))  # type: ignore[no-untyped-call]
        except GoogleAuthError as error:
            raise _explained(error) from None

    def fetch(self, spreadsheet: str, params: Json) -> tuple[Json, bytes]:
        """The answer of `spreadsheets.get`, and its digest."""
        with self._client() as client:
            params |= {"prettyPrint": "false"}
            response = client.request("get", SPREADSHEET_URL % spreadsheet, params=params)
            return response.json(), sha256(response.content).digest()

    def _get(self, spreadsheet: str, params: Json) -> Contents:
        found, digest = self.fetch(spreadsheet, params)
        named = found.get("namedRanges", ())
        sheets = {tab["properties"]["title"]: sheet_of(tab, named) for tab in found["sheets"]}
        return Contents(found["properties"]["title"], sheets, digest)

    @contextmanager
    def _client(self) -> Iterator[HTTPClient]:
        try:
            client = self._idle.get_nowait()
        except Empty:
            client = self._new_client()
        try:
            yield client
        except (APIError, GoogleAuthError, requests.RequestException) as error:
            raise _explained(error) from None
        finally:
            self._idle.put(client)

    def _new_client(self) -> HTTPClient:
        tokens = Request(self._route(requests.Session()))
        session = AuthorizedSession(self._credentials, auth_request=tokens)  # type: ignore[no-untyped-call]
        client = HTTPClient(self._credentials, self._route(session))
        client.set_timeout(TIMEOUT_SECONDS)
        return client

    def _route(self, session: requests.Session) -> requests.Session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Route(self._api_url, self._proxy))
        return session


class _Route(requests.adapters.HTTPAdapter):
    """gspread's address is a constant, and google-auth would wait two minutes for a token."""

    def __init__(self, api_url: str | None, proxy: str | None) -> None:
        super().__init__()
        self._api_url, self._proxy = api_url, proxy

    def send(
        self, request: requests.PreparedRequest, *args: Any, **kwargs: Any
    ) -> requests.Response:
        if self._api_url and request.url:
            request.url = request.url.replace(_ORIGIN, self._api_url.rstrip("/") + "/", 1)
            kwargs["proxies"] = {}  # those of the environment were chosen for Google's address
        if self._proxy:
            kwargs["proxies"] = {"all": self._proxy}
        kwargs["timeout"] = TIMEOUT_SECONDS
        return super().send(request, *args, **kwargs)


def connect(key_path: Path, api_url: str | None = None, proxy: str | None = None) -> Google:
    """Read the key. Nothing is sent until the first call."""
    try:
        key = json.loads(Path(key_path).read_text("utf-8-sig"))
        credentials = Credentials.from_service_account_info(key, scopes=_SCOPES)  # type: ignore[no-untyped-call]
    except OSError:
        problem = "файл не найден или недоступен. Проверьте путь к JSON-ключу"
    except (ValueError, TypeError, AttributeError):
        problem = (
            "это не ключ сервисного аккаунта. Скачайте новый в Google Cloud: "
            "Service Accounts → Keys → Add key → JSON"
        )
    else:
        return Google(credentials, api_url, proxy)
    raise BadKey(f"PRIVAL_GOOGLE_KEY: {problem}.")


def _explained(error: Exception) -> GoogleError:
    """By status alone: Google's messages may come in any language."""
    if not isinstance(error, APIError):
        fault = _token_fault(error) if isinstance(error, RefreshError) else Fault.AWAY
        return GoogleError(fault, type(error).__name__)
    status, text = error.response.status_code, error.response.text
    if error.code == -1:  # not JSON, so a proxy or a block page has answered, and not the API
        return GoogleError(Fault.AWAY, str(status))
    faults = {
        400: Fault.INVALID,
        401: Fault.KEY,
        403: Fault.API_OFF if "SERVICE_DISABLED" in text else Fault.FORBIDDEN,
        404: Fault.NOT_FOUND,
        429: Fault.QUOTA,
    }
    return GoogleError(
        faults.get(status, Fault.AWAY), f"{status} {error.error.get('message')}"[:300]
    )


def _token_fault(error: RefreshError) -> Fault:
    """Only an OAuth refusal blames the key. google-auth takes a passing 502 for final too."""
    answer = next((part for part in error.args if isinstance(part, dict)), {})
    if answer.get("error") not in _REFUSALS:
        return Fault.AWAY
    # A wrong clock and a revoked key get the same code, so here the description has to decide.
    return Fault.CLOCK if "short-lived" in str(answer.get("error_description")) else Fault.KEY


def sheet_of(tab: Mapping[str, Any], named: Sequence[Json] = ()) -> Sheet:
    size = tab["properties"].get("gridProperties", {})
    grid: Grid = {}
    for r, row in enumerate(tab.get("data", [{}])[0].get("rowData", ())):
        values = enumerate(row.get("values", ()))
        if line := {c: _cell(given) for c, given in values if given}:
            grid[r] = line
    sheet_id, title = tab["properties"].get("sheetId", 0), tab["properties"].get("title", "")
    if own := [each for each in named if each.get("range", {}).get("sheetId", 0) == sheet_id]:
        tab = {**tab, "namedRanges": own}
    return Sheet(sheet_id, grid, size.get("rowCount", 0), size.get("columnCount", 0), title, tab)


def _cell(given: Mapping[str, Any]) -> Cell:
    formula = given.get("userEnteredValue", {}).get("formulaValue", "")
    kind, value = next(iter(given.get("effectiveValue", {"": None}).items()))
    if kind == "errorValue":
        return Cell(given.get("formattedValue", "#"), formula, True, note=given.get("note", ""))
    if value is None and formula:
        value = ""  # Google always calculates, and leaves an empty result out
    date = date_format = ""
    number_format = given.get("userEnteredFormat", {}).get("numberFormat", {})
    if number_format.get("type") in ("DATE", "TIME", "DATE_TIME"):
        date_format = number_format.get("pattern") or "dd.mm.yyyy"
        if kind == "numberValue" and was_typed_as_date(value):
            date = given.get("formattedValue", "")
    return Cell(value, formula, False, date, date_format, given.get("note", ""))
