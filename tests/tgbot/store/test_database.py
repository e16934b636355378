import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest

from tgbot.store import database, updates
from tgbot.store.database import MIGRATIONS, Database, NewerDatabase, is_storage_trouble

NOW = datetime(2027, 1, 11, tzinfo=UTC)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.db"


@pytest.fixture
def db(path):
    with closing(Database(path)) as opened:
        yield opened


def test_a_newer_database_is_refused_untouched(db, path):
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    db.close()
    before = path.read_bytes()
    with pytest.raises(NewerDatabase):
        Database(path)
    assert path.read_bytes() == before


def test_a_failed_inner_step_takes_back_only_itself(db):
    called = []
    with db.transaction():
        updates.claim(db, 1, NOW)
        db.after_commit(lambda: called.append("outer"))
        with suppress(ValueError), db.transaction():
            updates.claim(db, 2, NOW)
            db.after_commit(lambda: called.append("inner"))
            raise ValueError
        assert not called
    assert (updates.has_run(db, 1), updates.has_run(db, 2), called) == (True, False, ["outer"])


def test_a_full_disk_is_told_from_a_wrong_statement(db):
    db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.Error) as full:
        updates.hold(db, [(1, "small"), (2, "x" * 100_000)])
    with pytest.raises(sqlite3.Error) as wrong:
        db.execute("SELECT nothing FROM inbox")
    assert (is_storage_trouble(full.value), is_storage_trouble(wrong.value)) == (True, False)
    assert not updates.held(db)


def test_a_transaction_waits_for_the_disk_and_a_lone_statement_does_not(db):
    for enter in (db.transaction, db.joined):
        with suppress(ValueError), enter():
            assert db.execute("PRAGMA synchronous").fetchone() == (2,)
            raise ValueError
        assert db.execute("PRAGMA synchronous").fetchone() == (1,)


def test_commits_that_did_not_wait_share_one_write_that_does(db, path):
    def logged():
        return path.with_name("game.db-wal").stat().st_size

    for update_id in (1, 2):
        with db.transaction(wait=False), db.transaction():
            assert db.execute("PRAGMA synchronous").fetchone() == (1,)
            updates.claim(db, update_id, NOW)
    before = logged()
    ran = []
    db._connection.set_trace_callback(ran.append)
    db.flush()
    assert ran[:2] == ["PRAGMA synchronous = FULL", f"PRAGMA user_version = {len(MIGRATIONS)}"]
    assert (flushed := logged()) > before
    db.flush()
    assert logged() == flushed


def test_held_updates_keep_their_order_when_ids_start_anew(db):
    updates.hold(db, [(900, "first"), (5, "second")])
    updates.hold(db, [(900, "again")])
    assert updates.held(db) == ["first", "second"]


def test_old_ids_are_forgotten_unless_they_could_be_replayed(db):
    for update_id, age in [(1, 3), (2, 3), (3, 1)]:
        updates.claim(db, update_id, NOW - timedelta(days=age))
    updates.hold(db, [(2, "")])
    updates.prune(db, NOW)
    assert [updates.claim(db, update_id, NOW) for update_id in (1, 2, 3)] == [True, False, False]


def test_a_backup_is_one_file_with_what_was_committed(db, path, tmp_path):
    (tmp_path / "safe").mkdir()
    target = tmp_path / "safe" / "copy.db"
    updates.claim(db, 1, NOW)
    with db.transaction():
        updates.claim(db, 2, NOW)
        database.back_up(path, target)
    assert list(target.parent.iterdir()) == [target]
    with closing(Database(target)) as copy:
        assert (updates.has_run(copy, 1), updates.has_run(copy, 2)) == (True, False)
