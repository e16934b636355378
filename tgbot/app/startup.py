"""Opening what a game needs. Whatever the host must mend becomes one line."""

import errno
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from config.ruleset import load_ruleset
from config.settings import GMS_WORKBOOK, Settings, SettingsError
from rules.notation.dice import Dice
from tgbot.game.door import Door
from tgbot.store.database import Database, NewerDatabase

if TYPE_CHECKING:
    from sheets_sync.google.client import Google

log = logging.getLogger(__name__)


@contextmanager
def open_door(
    settings: Settings, database: Path, clock: Callable[[], datetime], dice: Dice
) -> Iterator[Door]:
    ruleset = load_ruleset(settings.rules)
    lock = FileLock(settings.data_dir / "prival.lock", timeout=0)
    try:
        with data_trouble(database):
            settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            _close_to_others(settings)
            db = Database(database)
        with closing(db):
            yield Door(db, ruleset, clock, dice, settings.timezone.key)
    finally:
        lock.release()


def _close_to_others(settings: Settings) -> None:
    """New files follow the umask. These may be older, or restored from a copy."""
    databases = (settings.database, settings.terminal_database)
    files = [Path(f"{path}{part}") for path in databases for part in ("", "-wal", "-shm")]
    gms_workbook = settings.workbook.with_name(GMS_WORKBOOK)
    for file in filter(Path.exists, [*files, settings.workbook, gms_workbook]):
        try:
            file.chmod(0o600)
        except OSError as error:
            log.warning("Others may be able to read %s: %s", file, error.strerror)


@contextmanager
def data_trouble(database: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        problem = f"с папкой {database.parent} уже работает другая копия prival. Остановите её."
    except NewerDatabase:
        problem = f"базу {database} записала более новая версия. Обновите prival; база не тронута."
    except (OSError, sqlite3.OperationalError) as error:
        problem = f"не могу писать в {database.parent} ({error}). Проверьте путь, права и место."
    except sqlite3.DatabaseError:
        problem = f"файл {database} повреждён. Восстановите его из резервной копии."
    else:
        return
    raise SettingsError(f"PRIVAL_DATA_DIR: {problem}")


@contextmanager
def port_trouble(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            problem = f"PRIVAL_WEB_PORT: порт {port} занят или запрещён. Укажите другой."
        else:
            problem = f"PRIVAL_WEB_HOST: здесь нет адреса {host}. Обычно нужен 127.0.0.1."
        raise SettingsError(problem) from None


def connect_google(settings: Settings) -> "Google | None":
    if not settings.google_key:
        return None
    from sheets_sync.google.client import BadKey, connect

    try:
        return connect(settings.google_key, settings.google_api_url, settings.proxy_url)
    except BadKey as error:
        raise SettingsError(str(error)) from None
