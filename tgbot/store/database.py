"""Opening the database, its schema version and its transactions."""

import runpy
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path

# Folder N of `schema` holds the steps that take version N - 1 to N: SQL scripts, and modules with a
# `migrate(connection)`. Each kind runs in the order of its names. A released folder never changes.
MIGRATIONS = [
    sorted(step for step in folder.iterdir() if step.suffix in (".sql", ".py"))
    for folder in sorted(Path(__file__).with_name("schema").iterdir(), key=lambda f: int(f.name))
]

_STORAGE_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class _Tried(Exception):
    pass


class NewerDatabase(Exception):
    """A later release wrote this file."""


def is_storage_trouble(error: BaseException) -> bool:
    """Whether the disk is at fault, and not the statement."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_CODES


@cache
def _migration(module: Path) -> Callable[[sqlite3.Connection], None]:
    migrate: Callable[[sqlite3.Connection], None] = runpy.run_path(str(module))["migrate"]
    return migrate


class Database:
    def __init__(self, path: Path | str) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None)
        self.execute = self._connection.execute
        self._after_commit: list[Callable[[], None]] = []
        self._unflushed = True  # an earlier run may have died before its flush
        version = self.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            self.close()
            raise NewerDatabase(path)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            self.execute(f"PRAGMA {pragma}")
        for number, steps in enumerate(MIGRATIONS[version:], version + 1):
            self._migrate(number, steps)

    def _migrate(self, number: int, steps: Sequence[Path]) -> None:
        """One transaction: all the scripts, then the modules."""
        scripts = "\n".join(step.read_text("utf-8") for step in steps if step.suffix == ".sql")
        self._connection.executescript(f"BEGIN;\n{scripts}\nPRAGMA user_version = {number};")
        with self._connection:
            for step in steps:
                if step.suffix == ".py":
                    _migration(step)(self._connection)

    def close(self) -> None:
        self._connection.close()

    def tidy(self, query: str, parameters: Sequence[object]) -> None:
        """Run a statement without waiting for the disk: a power cut may undo it, a crash cannot."""
        with nullcontext() if self._connection.in_transaction else self._not_waiting():
            self.execute(query, parameters)

    @contextmanager
    def until_flushed(self) -> Iterator[None]:
        """What is committed in here survives a crash at once, and a power cut after `flush`.

        So commands that come together wait for the disk once. Never hold it across an `await`.
        """
        self._unflushed = True
        with self._not_waiting():
            yield

    def flush(self) -> None:
        """A commit that waits for the disk takes all earlier ones there: they share one log."""
        if self._unflushed:
            self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")  # the least that is a write
            self._unflushed = False

    @contextmanager
    def _not_waiting(self) -> Iterator[None]:
        self.execute("PRAGMA synchronous = NORMAL")
        try:
            yield
        finally:
            self.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A transaction that is always rolled back."""
        with suppress(_Tried), self.transaction():
            yield
            raise _Tried

    def after_commit(self, callback: Callable[[], None]) -> None:
        self._after_commit.append(callback)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. They nest, and none may be held across an `await`."""
        outermost, mark = not self._connection.in_transaction, len(self._after_commit)
        self.execute("BEGIN IMMEDIATE" if outermost else "SAVEPOINT step")
        try:
            yield
            self.execute("COMMIT" if outermost else "RELEASE step")
        except BaseException:
            del self._after_commit[mark:]
            if outermost:
                self._connection.rollback()
            elif self._connection.in_transaction:  # a full disk ends the transaction by itself
                self.execute("ROLLBACK TO step")
                self.execute("RELEASE step")
            raise
        if outermost:
            callbacks, self._after_commit = self._after_commit, []
            for callback in callbacks:
                callback()
