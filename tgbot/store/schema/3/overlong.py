"""Format 1 let a list or a text outgrow a spreadsheet's cell, which showed only its beginning.

The things that did not fit go to the ground, and the rest of a text into the journal.
"""

import sqlite3
import time
from collections import Counter
from collections.abc import Iterator

from tgbot.store.documents import Json, rewriting

_CELL, _MOST_THINGS = 32_767, 500
_PLACES = ("hands", "worn", "belt", "backpack")
_TEXTS = ("specialisations", "spells", "techniques", "notes")


def migrate(db: sqlite3.Connection) -> None:
    for campaign_id, record in rewriting(db, "campaigns", "state"):
        db.executemany(
            "INSERT INTO journal (campaign_id, at, kind, author, line, text, backstage) "
            "VALUES (?, ?, 'clock', 'обновление', '', ?, ?)",
            [(campaign_id, time.time(), text, of_npc) for text, of_npc in _cut(record["game"])],
        )


def _cut(game: Json) -> Iterator[tuple[str, bool]]:
    for who in game.get("characters", []) + game.get("creatures", []):
        role = who.get("role", "hero")
        for place in _PLACES:
            things = who.get(place, [])
            if rest := things[_fitting(things) :]:
                who[place] = things[: -len(rest)]
                if role == "template":  # it owns nothing real to drop
                    yield f"{who['name']}, не поместилось в ячейку: {', '.join(rest)}", True
                else:
                    game["ground"] = game.get("ground", []) + rest
                    yield f"{who['name']}: лишние вещи лежат на земле, /loot", False
        for field in _TEXTS:
            text = who.get(field, "")
            head = text.encode("utf-16-le")[: 2 * _CELL].decode("utf-16-le", "ignore")
            if head != text:
                who[field] = head
                yield f"{who['name']}, не поместилось в ячейку: {text[len(head) :]}", role != "hero"


def _fitting(things: list[str]) -> int:
    """How many of them a cell holds, written as «меч, факел x3»."""
    counts: Counter[str] = Counter()
    length = -len(", ")
    for number, thing in enumerate(things[:_MOST_THINGS]):
        counts[thing] += 1
        if (count := counts[thing]) == 1:
            length += len(", ") + len(thing.encode("utf-16-le")) // 2
        else:
            length += len(" x2") if count == 2 else len(str(count)) - len(str(count - 1))
        if length > _CELL:
            return number
    return _MOST_THINGS
