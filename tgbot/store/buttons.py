"""Keyboards. A button's data is only a pointer here, since 64 bytes cannot hold a command."""

import json
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from rules.russian.text import fold
from tgbot.messages.envelopes import Key
from tgbot.messages.reply import Button
from tgbot.store.database import Database

LIFETIME = timedelta(days=90)

_BUTTONS = TypeAdapter(list[Button])


@dataclass(frozen=True)
class Pressed:
    keyboard: int
    button: Button
    revision: int  # the campaign's, when the button was offered
    ticket: str
    used: bool


def add(
    db: Database, chat_id: int, rows: list[list[Button]], revision: int, now: datetime
) -> tuple[tuple[Key, ...], ...]:
    at, flat = int(now.timestamp()), [button for row in rows for button in row]
    keyboard = db.execute(
        "INSERT INTO keyboards (chat_id, at, revision, buttons) VALUES (?, ?, ?, ?)",
        (chat_id, at, revision, _BUTTONS.dump_json(flat, exclude_defaults=True).decode()),
    ).lastrowid
    # The time is part of the data because a restored backup issues its ids again.
    data = (f"{keyboard}.{at}.{index}" for index in range(len(flat)))
    return tuple(
        tuple(Key(label=b.label, data=next(data), url=b.url, colour=b.colour) for b in row)
        for row in rows
    )


def find(db: Database, chat_id: int, data: str, user: int = 0) -> Pressed | None:
    if not (match := re.fullmatch(r"([0-9]{1,15})\.([0-9]{1,15})\.([0-9]{1,3})", data)):
        return None
    keyboard, at, index = map(int, match.groups())
    query = "SELECT revision, buttons, used FROM keyboards WHERE id = ? AND at = ? AND chat_id = ?"
    row = db.execute(query, (keyboard, at, chat_id)).fetchone()
    if not row or index >= len(listed := _BUTTONS.validate_json(row[1])):
        return None
    ticket = (listed[index].group or str(index)) + f":{user}" * listed[index].each
    return Pressed(keyboard, listed[index], row[0], ticket, ticket in json.loads(row[2]))


def newest_labelled(db: Database, chat_id: int, part: str) -> str | None:
    """The data of the newest button whose label holds this text; the shortest such label."""
    query = "SELECT id, at, buttons FROM keyboards WHERE chat_id = ? ORDER BY id DESC"
    for keyboard, at, stored in db.execute(query, (chat_id,)):
        labels = [fold(button.label) for button in _BUTTONS.validate_json(stored)]
        if fitting := [label for label in labels if fold(part) in label]:
            return f"{keyboard}.{at}.{labels.index(min(fitting, key=len))}"
    return None


def use_up(db: Database, pressed: Pressed) -> None:
    query = "UPDATE keyboards SET used = json_insert(used, '$[#]', ?) WHERE id = ?"
    db.execute(query, (pressed.ticket, pressed.keyboard))


def move_chat(db: Database, old: int, new: int) -> None:
    db.execute("UPDATE keyboards SET chat_id = ? WHERE chat_id = ?", (new, old))


def forget_chat(db: Database, chat_id: int) -> None:
    db.execute("DELETE FROM keyboards WHERE chat_id = ?", (chat_id,))


def prune(db: Database, now: datetime) -> None:
    db.execute("DELETE FROM keyboards WHERE at < ?", ((now - LIFETIME).timestamp(),))
