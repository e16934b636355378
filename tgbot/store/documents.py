"""Stored JSON without its models, which a migration cannot count on."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def rewriting(
    db: sqlite3.Connection, table: str, column: str, where: str = "1"
) -> Iterator[tuple[int, Any]]:
    """Each row's id and document, the newest first. What the loop changes in one is stored."""
    query = f"SELECT rowid, {column} FROM {table} WHERE {where} ORDER BY rowid DESC"
    for row_id, stored in db.execute(query).fetchall():
        before = dump(document := json.loads(stored))
        yield row_id, document
        if (after := dump(document)) != before:
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (after, row_id))
