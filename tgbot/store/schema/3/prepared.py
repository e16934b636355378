"""Format 2 showed everybody what a GM had made in private. It becomes secret, and the GM is told.

The journal is rewritten to match, so that /undo goes on working.
"""

import json
import re
import sqlite3
from typing import Any

from rules.russian.text import bare_name, fold, split_list, split_tags
from tgbot.campaign import deltas
from tgbot.store.documents import Json, dump, rewriting

_PLACES = ("hands", "worn", "belt", "backpack")
_TAGGED = re.compile(r"(?i)\b(?:тайно|скрыто)\b")
_NOTICE = (
    "🤫 После обновления то, что вы готовили в личке, стало секретом: {}. Игроки этого больше не "
    "видят, и из общей таблицы оно исчезнет. Ничего не потеряно: всё это здесь, в /bestiary и "
    "/define, и в вашей собственной таблице, если привязать её: /sheet мастер и ссылка. Показать "
    "группе: /reveal.\nВ истории версий общей таблицы прежние строки остались. Если это важно, "
    "перенесите игру в копию таблицы: у копии истории нет."
)


def migrate(db: sqlite3.Connection) -> None:
    for campaign_id, record in rewriting(db, "campaigns", "state"):
        rows = db.execute(
            "SELECT id, changes, backstage AND NOT undone AND kind = 'command' FROM journal "
            "WHERE campaign_id = ? AND changes IS NOT NULL ORDER BY id DESC",
            (campaign_id,),
        ).fetchall()
        entries = {row[0]: json.loads(row[1]) for row in rows}
        private = [entries[row[0]] for row in rows if row[2]]
        game, history = record["game"], list(entries.values())
        if not (names := _creatures(game, private, history) + _entries(game, private, history)):
            continue
        changed = [(dump(changes), entry_id) for entry_id, changes in entries.items()]
        db.executemany("UPDATE journal SET changes = ? WHERE id = ?", changed)
        listed = ", ".join(names[:20]) + (" и другое" if names[20:] else "")
        for gm in record["gms"]:
            message = {"chat_id": gm, "spans": [{"text": _NOTICE.format(listed)}], "keep": True}
            message["secret"] = {"campaign_id": campaign_id}
            db.execute("INSERT INTO outbox (chat_id, message) VALUES (?, ?)", (gm, dump(message)))


def _creatures(game: Json, private: list[Json], history: list[Json]) -> list[str]:
    paths = (path.split("/") for changes in private for path in changes)
    ids = {path[1] for path in paths if path[0] == "creatures"}
    made = [each for each in game.get("creatures", []) if each["id"] in ids]
    names = {fold(each["name"]) for each in made}
    copies = [
        each
        for each in game.get("characters", [])
        if each.get("role") == "npc" and re.sub(r" \d+$", "", fold(each["name"])) in names
    ]
    for home, listed in (("creatures", made), ("characters", copies)):
        for each in listed:
            own = f"{home}/{each['id']}"
            for version in filter(None, (each, *(v for c in history for v in c.get(own, ())))):
                version.update(secret=True, secret_notes=version.pop("notes", ""))
            for changes in history:
                if f"{own}/notes" in changes:
                    changes[f"{own}/secret_notes"] = changes.pop(f"{own}/notes")
    return [each["name"] for each in made]


def _entries(game: Json, private: list[Json], history: list[Json]) -> list[str]:
    lines = game.get("definitions", [])
    ids = {_id(line) for line in lines if _TAGGED.search(line.split("|")[2])}
    concealed = {fold(line.split("|")[1]) for line in lines if _id(line) in ids}
    riders = {_id(x) for x in lines if concealed & {*map(fold, split_list(x.split("|")[2]))}}
    plain = set[str]()
    for changes in private:
        for _, went, came in changes.get("definitions", {}).get("splices", ()):
            plain |= {_id(run[0]) for run in came} - {_id(run[0]) for run in went}
    # A change of a built-in entry is no new one.
    plain = {each for each in plain - ids - riders if not each.startswith("def-")}
    ids |= riders | plain
    if not any(_id(line) in ids for line in lines):
        return []
    game.update(_apart(lines, ids))
    _spell_out(game, [line.split("|") for line in lines if _id(line) in plain])
    after = lines
    for changes in (each for each in history if "definitions" in each):
        if (before := deltas.list_undone(after, changes["definitions"])) is None:
            break
        del changes["definitions"]
        for (home, old), new in zip(
            _apart(before, ids).items(), _apart(after, ids).values(), strict=True
        ):
            if old != new:
                changes[home] = deltas.of_list(old, new)
        after = before
    return [line.split("|")[1] for line in game["secret_definitions"]]


def _id(line: str) -> str:
    return line.partition("|")[0]


def _apart(lines: Any, ids: set[str]) -> dict[str, list[str]]:
    return {
        "definitions": [line for line in lines if _id(line) not in ids],
        "secret_definitions": [line for line in lines if _id(line) in ids],
    }


def _spell_out(game: Json, entries: list[list[str]]) -> None:
    """A secret entry gives a bare name nothing, so what has been given takes its tags along."""
    tags = {fold(name): listed for _, name, listed, _ in entries if listed}

    def spelt(text: str) -> str:
        known = not split_tags(text)[1] and tags.get(fold(text))
        return f"{bare_name(text)} ({known})" if known else text

    for holder in (game, *game.get("characters", []), *game.get("creatures", [])):
        for place in holder.keys() & {"ground", *_PLACES}:
            holder[place] = list(map(spelt, holder[place]))
        for field in holder.keys() & {"spells", "techniques"}:
            if (new := tuple(map(spelt, old := split_list(holder[field])))) != old:
                holder[field] = ", ".join(new)
