"""Looking at the database from outside the bot, which may be running."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tgbot.store.database import MIGRATIONS, NewerDatabase


def copy(database: Path, target: Path) -> None:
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
