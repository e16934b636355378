"""What the host sets, in the environment or in `.env`."""

import os
import re
from difflib import SequenceMatcher, get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass
from zoneinfo import ZoneInfo, available_timezones

from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

PREFIX = "PRIVAL_"
ENV_FILE = Path(".env")
WORKBOOK, GMS_WORKBOOK = "table.xlsx", "gm.xlsx"
ENCODING = "utf-8-sig"
HOW_TO_GET_A_TOKEN = (
    "Напишите /newbot боту @BotFather в Telegram и сохраните токен в файле .env: PRIVAL_TOKEN=…"
)

# How alike two names must be. PRIVATE_TOKEN and PRIVAL_SYNC_SEQUENCES fall short.
_SAME_PREFIX, _SAME_NAME = 0.8, 0.75
_BUDGET = "нужно целое число; 0 снимает ограничение"
_ORIGIN = "нужен адрес вида http://127.0.0.1:8081"

_Path = Annotated[Path, AfterValidator(Path.expanduser)]
_Origin = Annotated[str, AfterValidator(lambda typed: _address(typed, ("http", "https")))]
_Decimal = Annotated[float, BeforeValidator(lambda typed: str(typed).replace(",", "."))]
_AnyCase = BeforeValidator(lambda typed: typed.strip().upper())


class SettingsError(Exception):
    """One line for the host: the setting and what it should hold. It never quotes a value."""


class Settings(BaseSettings):
    """A field's description is the remedy that the host sees when its value is wrong."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding=ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    token: SecretStr | None = Field(
        None, description="нужен токен вида 123456789:AAE…, скопируйте его у @BotFather целиком"
    )
    data_dir: _Path = Field(Path("data"), description="нужен путь к папке для данных игры")
    google_key: _Path | None = Field(None, description="нужен путь к JSON-ключу Google")
    timezone: ZoneInfo = Field(
        ZoneInfo("Europe/Moscow"),
        description="нужен часовой пояс вида Europe/Moscow или Asia/Yekaterinburg",
    )
    allowed_chats: Annotated[frozenset[int], NoDecode] = Field(
        frozenset(), description="нужны номера чатов через запятую, например -1001234567890"
    )
    proxy: SecretStr | None = Field(
        None, description="нужен адрес вида http://хост:3128 или socks5://имя:пароль@хост:1080"
    )
    rules: _Path | None = Field(None, description="нужен путь к TOML-файлу с домашними правилами")
    telegram_api_url: _Origin = Field("https://api.telegram.org", description=_ORIGIN)
    google_api_url: _Origin | None = Field(None, description=_ORIGIN)
    sync_seconds: _Decimal = Field(
        3, gt=0, allow_inf_nan=False, description="нужно число секунд больше нуля, например 2.5"
    )
    group_messages_per_minute: int = Field(20, ge=0, description=_BUDGET)
    messages_per_second: int = Field(30, ge=0, description=_BUDGET)
    google_requests_per_minute: int = Field(60, ge=0, description=_BUDGET)
    web_url: str | None = Field(
        None, description="нужен внешний адрес приложения вида https://prival.example.org"
    )
    web_host: str = Field("127.0.0.1", description="нужен адрес вида 127.0.0.1 или 0.0.0.0")
    web_port: int = Field(8080, ge=1, le=65535, description="нужен номер порта, например 8080")
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], _AnyCase] = Field(
        "INFO", description="нужно одно из слов DEBUG, INFO, WARNING, ERROR"
    )

    @property
    def database(self) -> Path:
        return self.data_dir / "prival.db"

    @property
    def terminal_database(self) -> Path:
        """Apart from the bot's, so that a game in the terminal never touches a real chat."""
        return self.data_dir / "terminal.db"

    @property
    def workbook(self) -> Path:
        return self.data_dir / WORKBOOK

    @property
    def proxy_url(self) -> str | None:
        return self.proxy.get_secret_value() if self.proxy else None

    @property
    def telegram_proxy(self) -> str | None:
        """Ours, or else the environment's, where aiohttp would miss ALL_PROXY and SOCKS."""
        api, proxies = urlsplit(self.telegram_api_url), getproxies()
        found = proxies.get(api.scheme) or proxies.get("all")
        if self.proxy or not found or proxy_bypass(api.netloc):
            return self.proxy_url
        return found if "://" in found else f"http://{found}"

    @property
    def secrets(self) -> tuple[str, ...]:
        """The strings that no log may show."""
        token = self.token.get_secret_value().partition(":")[2] if self.token else None
        password = urlsplit(self.telegram_proxy or "").password
        return tuple(secret for secret in (token, password) if secret)

    def bot_token(self) -> str:
        if not self.token:
            raise SettingsError(f"PRIVAL_TOKEN не задан. {HOW_TO_GET_A_TOKEN}")
        return self.token.get_secret_value()

    @field_validator("token", mode="before")
    @classmethod
    def _whole_token(cls, typed: str | None) -> str | None:
        token = (typed or "").strip()
        if token and not re.fullmatch(r"\d+:[\w-]+", token, re.ASCII):
            raise ValueError
        return token or None

    @field_validator("timezone", mode="plain")
    @classmethod
    def _zone_in_any_case(cls, typed: str | ZoneInfo) -> ZoneInfo:
        name = str(typed).strip()
        try:
            return ZoneInfo(name)
        except (LookupError, OSError):
            known = {zone.lower(): zone for zone in available_timezones()}
            if name.lower() not in known:
                raise ValueError from None
            return ZoneInfo(known[name.lower()])

    @field_validator("allowed_chats", mode="before")
    @classmethod
    def _listed(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        return re.findall(r"[^\s,;\[\]]+", re.sub("[−–—]", "-", typed))

    @field_validator("proxy", mode="before")
    @classmethod
    def _proxy_address(cls, typed: str | None) -> str | None:
        address = typed and _address(typed, ("http", "https", "socks5", "socks5h"))
        if address and not urlsplit(address).port:
            raise ValueError
        return address

    @field_validator("web_url")
    @classmethod
    def _public_address(cls, typed: str | None) -> str | None:
        """Telegram opens nothing but HTTPS. The slash keeps the page's addresses under a path."""
        if typed and re.search(r"[?#@\s]", typed.strip()):
            raise ValueError
        return typed and f"{_address(typed, ('https',))}/"

    @field_validator("web_host")
    @classmethod
    def _bare_host(cls, typed: str) -> str:
        host = typed.strip().strip("[]")
        if not re.fullmatch(r"[A-Za-z\d-]{1,63}(?:\.[A-Za-z\d-]{1,63})*", host):
            ip_address(host)
        return host


def load_settings() -> Settings:
    try:
        _refuse_unknown_lines()
        _refuse_misspelt_names()
        return Settings()
    except (OSError, UnicodeError):
        raise SettingsError(
            f"Не могу прочитать {ENV_FILE}: сохраните его в UTF-8 и проверьте права на чтение."
        ) from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        remedy = Settings.model_fields[name].description
        raise SettingsError(f"{PREFIX}{name.upper()}: {remedy}.") from None


def _refuse_unknown_lines() -> None:
    """A mistyped PRIVAL_ALLOWED_CHATS would otherwise leave the bot open to everyone."""
    known = [PREFIX + name.upper() for name in Settings.model_fields]
    for line in dotenv_values(ENV_FILE, encoding=ENCODING):
        # A line with no "=" is all name, and may run on into a secret.
        found = re.match(f"{PREFIX}[A-Z_]*", line.upper())
        if found and line.upper() not in known:
            nearest = get_close_matches(found[0], known, n=1, cutoff=0)[0]
            raise SettingsError(
                f"В {ENV_FILE} непонятная строка {found[0]}… Возможно, нужно {nearest}=значение."
            )


def _refuse_misspelt_names() -> None:
    """The environment is shared with other programs, so only a near miss is refused there."""
    for name in (*os.environ, *dotenv_values(ENV_FILE, encoding=ENCODING)):
        if meant := _meant_by(name.upper()):
            shown = re.split(r"[^\w-]", name.strip())[0]
            raise SettingsError(f"Нет такой настройки: {shown}. Возможно, нужно {PREFIX}{meant}.")


def _meant_by(name: str) -> str | None:
    known = [field.upper() for field in Settings.model_fields]
    if name.startswith(PREFIX) and name.removeprefix(PREFIX) in known:
        return None
    head, *words = re.findall(r"[^\W_]+", name) or [""]
    rest = "_".join(words)
    if head + "_" != PREFIX:
        near = SequenceMatcher(None, head, PREFIX.rstrip("_")).ratio() >= _SAME_PREFIX
        return rest if near and rest in known else None
    # Of all slips this one costs most, so any word of that name is enough.
    if any(word.startswith(("ALLOW", "ALOW", "CHAT")) for word in words):
        return "ALLOWED_CHATS"
    reordered = (each for each in known if sorted(each.split("_")) == sorted(words))
    return next(iter([*reordered, *get_close_matches(rest, known, cutoff=_SAME_NAME)]), None)


def _address(typed: str, schemes: tuple[str, ...]) -> str:
    address = typed.strip().rstrip("/")
    parts = urlsplit(address)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    return address
