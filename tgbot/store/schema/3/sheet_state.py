"""Sync state that format 1 wrote, and that format 2 has not touched since."""

import sqlite3

from tgbot.store.documents import Json, rewriting


def migrate(db: sqlite3.Connection) -> None:
    for table in ("sheet_links", "workbooks"):
        for _, state in rewriting(db, table, "state"):
            for title, memory in state.get("tabs", {}).items():
                _mend(title, memory)
            if table == "sheet_links" and not state.get("places"):
                ids = {title: tab.get("sheet_id") for title, tab in state.get("tabs", {}).items()}
                state["places"] = {title: [i, title] for title, i in ids.items() if i is not None}


def _mend(title: str, memory: Json) -> None:
    """Format 1 had no «Состояния». If people kept such a column, all in it is theirs to add."""
    if memory.pop("format", 1) == 1 and title == "Персонажи":
        for base in memory.get("base", {}).values():
            base.setdefault("conditions", [])
