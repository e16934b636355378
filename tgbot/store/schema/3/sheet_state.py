"""Sync state that format 1 wrote, and that format 2 has not touched since."""

import json
import sqlite3
from typing import Any


def migrate(db: sqlite3.Connection) -> None:
    for table in ("sheet_links", "workbooks"):
        for row_id, stored in db.execute(f"SELECT rowid, state FROM {table}").fetchall():
            state = json.loads(stored)
            for title, memory in state.get("tabs", {}).items():
                _mend(title, memory)
            if table == "sheet_links" and not state.get("places"):
                ids = {title: tab.get("sheet_id") for title, tab in state.get("tabs", {}).items()}
                state["places"] = {title: [i, title] for title, i in ids.items() if i is not None}
            mended = json.dumps(state, ensure_ascii=False, separators=(",", ":"))
            db.execute(f"UPDATE {table} SET state = ? WHERE rowid = ?", (mended, row_id))


def _mend(title: str, memory: dict[str, Any]) -> None:
    """Format 1 had no «Состояния». If people kept such a column, all in it is theirs to add."""
    if memory.pop("format", 1) == 1 and title == "Персонажи":
        for base in memory.get("base", {}).values():
            base.setdefault("conditions", [])
