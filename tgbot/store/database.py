"""Opening the database, its schema version, its transactions and its copies."""

import runpy
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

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
    """Whatever is written survives a crash at once. It survives a power cut too once a
    transaction has waited for the disk: all share one log, so that takes earlier writes along."""

    def __init__(self, path: Path | str) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None)
        self.execute = self._connection.execute
        self._after_commit: list[Callable[[], None]] = []
        self._unflushed = True  # an earlier run may have died before its flush
        version = self.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            self.close()
            raise NewerDatabase(path)
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON"):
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

    def column(self, query: str, *parameters: object) -> list[Any]:
        return [row[0] for row in self.execute(query, parameters)]

    def number(self, query: str, *parameters: object) -> int | None:
        """The one value that a query finds, if it finds any."""
        return next(iter(self.column(query, *parameters)), None)

    def text(self, query: str, *parameters: object) -> str | None:
        return next(iter(self.column(query, *parameters)), None)

    def flush(self) -> None:
        """Wait for the disk, if a transaction has not. So commands that come together wait once."""
        if self._unflushed:
            self.execute("PRAGMA synchronous = FULL")
            try:
                self.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")  # the least write
            finally:
                self.execute("PRAGMA synchronous = NORMAL")
            self._unflushed = False

    @contextmanager
    def trial(self) -> Iterator[None]:
        """A transaction that is always rolled back."""
        with suppress(_Tried), self.transaction():
            yield
            raise _Tried

    def after_commit(self, callback: Callable[[], None]) -> None:
        self._after_commit.append(callback)

    def joined(self) -> AbstractContextManager[None]:
        """A part of the transaction that is open, or else one of its own."""
        return nullcontext() if self._connection.in_transaction else self.transaction()

    @contextmanager
    def transaction(self, wait: bool = True) -> Iterator[None]:
        """All or nothing. They nest, and none may be held across an `await`."""
        outermost, mark = not self._connection.in_transaction, len(self._after_commit)
        self._unflushed |= not wait
        if waits := outermost and wait:
            self.execute("PRAGMA synchronous = FULL")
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
        finally:
            if waits:
                self.execute("PRAGMA synchronous = NORMAL")
        if outermost:
            callbacks, self._after_commit = self._after_commit, []
            for callback in callbacks:
                callback()


def back_up(database: Path, target: Path) -> None:
    """`target` becomes one self-contained file, and only once the copy is whole."""
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / target.name
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as made:
            source.backup(made)
            made.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)


def verify(database: Path) -> None:
    """Raise what opening or reading this file would."""
    with closing(sqlite3.connect(database)) as source:
        if source.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise NewerDatabase(database)
        if source.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("database disk image is malformed")
