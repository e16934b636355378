"""Keyboards. A button's data is only a pointer here, since 64 bytes cannot hold a command."""

import json
import re
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rules.russian.text import clip, fold
from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Key, Keyboard
from tgbot.store import journal
from tgbot.store.database import Database

LIFETIME = timedelta(days=90)
_LABEL = 48  # characters


class Pressed(NamedTuple):
    keyboard: int
    button: Control
    campaign_id: int  # 0: it was offered where there was no game
    revision: int  # the campaign's, when the button was offered
    ticket: str
    used: bool


def add(
    db: Database, chat_id: int, campaign_id: int, rows: list[list[Control]], now: datetime
) -> Keyboard:
    if not rows:
        return ()
    at, flat = int(now.timestamp()), [button for row in rows for button in row]
    stored = f"[{','.join(button.json() for button in flat)}]"
    keyboard = db.execute(
        "INSERT INTO keyboards (chat_id, campaign_id, at, revision, buttons) "
        "VALUES (?, ?, ?, ?, ?)",
        (chat_id, campaign_id or None, at, journal.revision(db, campaign_id), stored),
    ).lastrowid
    # The time is part of the data because a restored backup issues its ids again.
    data = (f"{keyboard}.{at}.{index}" for index in range(len(flat)))
    return tuple(
        tuple(
            Key(label=clip(b.label, _LABEL), data=next(data), url=b.url, colour=b.colour)
            for b in row
        )
        for row in rows
    )


@lru_cache(maxsize=1024)
def _read(stored: str) -> Control | None:
    """None for an action that a later release has dropped or changed."""
    try:
        return Control.of(stored)
    except ValueError:
        return None


def find(db: Database, chat_id: int, data: str, user: int = 0) -> Pressed | None:
    if not (match := re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,15})\.([0-9]{1,3})", data)):
        return None
    keyboard, at, index = map(int, match.groups())
    row = db.execute(
        "SELECT json_extract(buttons, ?4), used, "
        "coalesce(campaign_id, (SELECT id FROM campaigns WHERE chat_id = ?3), 0), revision "
        "FROM keyboards WHERE id = ?1 AND at = ?2 AND chat_id = ?3",
        (keyboard, at, chat_id, f"$[{index}]"),
    ).fetchone()
    if not row or not row[0] or not (button := _read(row[0])):
        return None
    ticket = (button.group or str(index)) + (f":{user}" if button.each else "")
    return Pressed(keyboard, button, row[2], row[3], ticket, ticket in json.loads(row[1]))


def is_stale(db: Database, found: Pressed) -> bool:
    watches = found.button.seen
    return bool(watches) and journal.touched_since(db, found.campaign_id, found.revision, watches)


def working(db: Database, chat_id: int, keyboard: Keyboard) -> dict[Key, Control]:
    """The keys that are neither used up nor stale."""
    stale: dict[object, bool] = {}
    kept = {}
    for key in chain.from_iterable(keyboard):
        if not (found := find(db, chat_id, key.data)) or found.used:
            continue
        if (alike := (found.keyboard, found.button.seen)) not in stale:
            stale[alike] = is_stale(db, found)
        if not stale[alike]:
            kept[key] = found.button
    return kept


def newest_labelled(db: Database, chat_id: int, part: str) -> str | None:
    """The data of the newest button whose label holds this text; the shortest such label."""
    query = "SELECT id, at, buttons FROM keyboards WHERE chat_id = ? ORDER BY id DESC"
    for keyboard, at, stored in db.execute(query, (chat_id,)):
        labels = [fold(button["label"]) for button in json.loads(stored)]
        if fitting := [label for label in labels if fold(part) in label]:
            return f"{keyboard}.{at}.{labels.index(min(fitting, key=len))}"
    return None


def use_up(db: Database, pressed: Pressed) -> None:
    query = "UPDATE keyboards SET used = json_insert(used, '$[#]', ?) WHERE id = ?"
    db.execute(query, (pressed.ticket, pressed.keyboard))


def forget_chat(db: Database, chat_id: int) -> None:
    for table in ("keyboards", "sent"):
        db.execute(f"DELETE FROM {table} WHERE chat_id = ?", (chat_id,))


def prune(db: Database, now: datetime) -> None:
    for table in ("keyboards", "sent"):
        db.execute(f"DELETE FROM {table} WHERE at < ?", ((now - LIFETIME).timestamp(),))
