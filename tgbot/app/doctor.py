"""`prival doctor`: what works, what does not, and how to mend it. Safe beside a running bot."""

import asyncio
import os
import shutil
from collections.abc import Iterator
from enum import Enum, auto
from tempfile import TemporaryFile

import requests
from telegram import User
from telegram.error import InvalidToken, TelegramError

from config.ruleset import RulesError, load_ruleset
from config.settings import Settings, SettingsError
from tgbot.app.startup import connect_google, data_trouble
from tgbot.sheets.checkup import check_sheet
from tgbot.store import database
from tgbot.transports.telegram.client import REJECTED_TOKEN, make_bot
from tgbot.transports.web.server import MARK

LOW_SPACE_MB = 100
VISIT_SECONDS = 10


class Diagnosis(Enum):
    FINE = "✓"
    ADVICE = "!"  # the bot runs, but something is missing
    BROKEN = "✗"


class _Found(Enum):
    OURS = auto()
    ANOTHER = auto()
    BAD_CERTIFICATE = auto()
    NOBODY = auto()


Findings = Iterator[tuple[Diagnosis, str]]


def examine(settings: Settings, sheet_url: str | None) -> Findings:
    parts = (_rules(settings), _data(settings), _bot(settings), _address(settings))
    for part in (*parts, _google(settings, sheet_url)):
        try:
            yield from part
        except (SettingsError, RulesError) as error:
            yield Diagnosis.BROKEN, str(error)


def _rules(settings: Settings) -> Findings:
    if settings.rules:
        load_ruleset(settings.rules)
        yield Diagnosis.FINE, f"Домашние правила из {settings.rules} читаются."


def _data(settings: Settings) -> Findings:
    folder = settings.data_dir.absolute()
    with data_trouble(settings.database):
        nearest = next(path for path in (folder, *folder.parents) if path.exists())
        TemporaryFile(dir=nearest).close()
        if settings.database.exists():
            database.verify(settings.database)
    yield Diagnosis.FINE, f"Папка данных {folder} в порядке."
    if (free := shutil.disk_usage(nearest).free // 2**20) < LOW_SPACE_MB:
        yield (
            Diagnosis.ADVICE,
            f"На диске осталось {free} МБ. Освободите место, иначе игра встанет.",
        )


def _bot(settings: Settings) -> Findings:
    me = asyncio.run(_ask_telegram(settings))
    yield Diagnosis.FINE, f"Токен подходит: это @{me.username}."
    if me.can_join_groups is False:
        yield (
            Diagnosis.BROKEN,
            "Бота нельзя добавить в группу. У @BotFather: /setjoingroups → Enable.",
        )
    if me.can_read_all_group_messages:
        yield Diagnosis.FINE, "Режим приватности выключен: бот видит и русские команды."
    else:
        yield (
            Diagnosis.ADVICE,
            "Включён режим приватности (privacy mode): бот может не видеть русские команды "
            "и файлы. У @BotFather: /setprivacy → Disable, потом удалите бота из группы "
            "и добавьте снова. Или сделайте его администратором группы.",
        )
    if me.supports_inline_queries:
        yield Diagnosis.FINE, f"Броски через @{me.username} работают в любом чате."
    else:
        yield Diagnosis.ADVICE, "Броски из любого чата выключены. У @BotFather: /setinline."
    if settings.web_url and me.has_main_web_app:
        yield (
            Diagnosis.FINE,
            f"Приложение зарегистрировано у @BotFather. Адрес там должен быть {settings.web_url}",
        )
    elif settings.web_url:
        yield (
            Diagnosis.BROKEN,
            "Приложение не зарегистрировано, и кнопка /app его не откроет. У @BotFather: /mybots → "
            f"ваш бот → Bot Settings → Configure Mini App → Enable, адрес {settings.web_url}",
        )


def _address(settings: Settings) -> Findings:
    if not (url := settings.web_url):
        return
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.web_host, settings.web_host)
    local = f"http://{f'[{host}]' if ':' in host else host}:{settings.web_port}"
    if (found := _visit(url)) is _Found.OURS:
        yield Diagnosis.FINE, f"Приложение открывается по адресу {url}"
    elif found is _Found.BAD_CERTIFICATE:
        yield (
            Diagnosis.BROKEN,
            f"У {url} нет действующего сертификата, а без него Telegram приложение не откроет. "
            "Как его получить — в docs/ru/host/setup.md.",
        )
    elif (here := _visit(local)) is _Found.OURS:
        problem = "отвечает не бот" if found is _Found.ANOTHER else "никто не отвечает"
        yield (
            Diagnosis.BROKEN,
            f"По адресу {url} {problem}. Проверьте PRIVAL_WEB_URL и направьте прокси или туннель "
            f"на {local}",
        )
    elif here is _Found.ANOTHER:
        yield Diagnosis.BROKEN, f"Порт {settings.web_port} занят. Укажите другой в PRIVAL_WEB_PORT."
    else:
        yield (
            Diagnosis.ADVICE,
            f"Адрес {url} не проверен: запустите бота и повторите prival doctor.",
        )


def _visit(url: str) -> _Found:
    """Directly, as a player's phone would, and never through a proxy."""
    with requests.Session() as session:
        session.trust_env = False
        session.verify = os.environ.get("REQUESTS_CA_BUNDLE", True)
        try:
            headers = session.head(url, timeout=VISIT_SECONDS).headers
        except requests.exceptions.SSLError:
            return _Found.BAD_CERTIFICATE
        except requests.RequestException:
            return _Found.NOBODY
    return _Found.OURS if MARK in headers else _Found.ANOTHER


async def _ask_telegram(settings: Settings) -> User:
    try:
        async with make_bot(settings) as bot:
            return bot.bot
    except InvalidToken:
        raise SettingsError(REJECTED_TOKEN) from None
    except TelegramError:
        remedy = "проверьте" if settings.proxy else "если Telegram заблокирован, задайте"
        raise SettingsError(
            f"Нет связи с Telegram, токен не проверен. Посмотрите, есть ли сеть; {remedy} "
            "PRIVAL_PROXY."
        ) from None


def _google(settings: Settings, sheet_url: str | None) -> Findings:
    if not (google := connect_google(settings)):
        yield (
            Diagnosis.BROKEN if sheet_url else Diagnosis.ADVICE,
            "PRIVAL_GOOGLE_KEY не задан: живой таблицы не будет, работает только /export. "
            "Укажите путь к JSON-ключу сервисного аккаунта (шаги — в docs/ru/host/setup.md).",
        )
        return
    for fine, text in check_sheet(google, sheet_url):
        yield Diagnosis.FINE if fine else Diagnosis.BROKEN, text
    if not sheet_url:
        yield (
            Diagnosis.ADVICE,
            f"Откройте таблицу на редактирование для {google.email} "
            "и проверьте её: prival doctor <ссылка>",
        )
