"""Format 2 took «стрелы 20» for one thing, and the 3 of «зелье лечения (3)» for damage.

Stored lists are read again, as their cells now are. So are the journal's changes, going back from
the present, and what was last agreed with each sheet, or a merge would double the difference.
"""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any

from config.ruleset import load_ruleset
from rules.model import house, limits
from rules.model.campaign import Campaign
from rules.model.character import Place
from rules.model.items import with_uses
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, fold
from rules.things import lists, uses
from tgbot.campaign import deltas
from tgbot.store.documents import Json, dump, rewriting

_PLACES = [place.value for place in Place]
_USES = ("used_today", "used_in_battle")
_HOMES = ("characters", "creatures")
# In claws and teeth a bare number was meant as damage: the built-in rat had one.
_NATURAL_DAMAGE = re.compile(r"(?<=[(,] )\d+(?=[,)])|(?<=\()\d+(?=,)")
_host = cache(load_ruleset)


def migrate(db: sqlite3.Connection) -> None:
    for campaign_id, record in rewriting(db, "campaigns", "state"):
        game = record["game"]
        own = Campaign(tag="", definitions=tuple(game.get("definitions", ())))
        ruleset = house.in_force(own, _host())
        _journal(db, campaign_id, deepcopy(game), ruleset)
        _sheets(db, campaign_id, ruleset)
        for home in _HOMES:
            for character in game.get(home, ()):
                character.update(_carried(character, ruleset))
        game.update(_lying(game, ruleset))


def _meant(items: Iterable[str]) -> list[str]:
    return [_NATURAL_DAMAGE.sub(r"урон \g<0>", i) if "природн" in i else i for i in items]


def _carried(character: Json, ruleset: Ruleset) -> Json:
    """The fields that change. A list that would outgrow its cell stays as it is."""
    old = {place: character.get(place, []) for place in _PLACES}
    placed, coins = lists.sort_out({Place(k): _meant(v) for k, v in old.items()}, ruleset)
    total = character.get("coins", 0) + coins
    if max(map(len, placed.values())) > limits.ITEMS_IN_PLACE or total > limits.BOUNDS["coins"][1]:
        return {}
    used = Counter(name for field in _USES for name in character.get(field, ()))
    marked = {k.value: [_as_used(item, used, ruleset) for item in v] for k, v in placed.items()}
    new: Json = {place: items for place, items in marked.items() if items != old[place]}
    return new | ({"coins": total} if coins else {})


def _as_used(item: str, used: Counter[str], ruleset: Ruleset) -> str:
    """A wand's uses were counted on its bearer, by its name."""
    name, left = fold(bare_name(item)), uses.left(item, ruleset)
    if not left or not (spent := min(used[name], left)):
        return item
    used[name] -= spent
    return with_uses(item, left - spent)


def _lying(game: Json, ruleset: Ruleset) -> Json:
    old = game.get("ground", [])
    placed, coins = lists.sort_out({Place.BACKPACK: old}, ruleset)
    items = [item for each in placed.values() for item in each]
    if items == old or len(items) > limits.ITEMS_ON_GROUND:
        return {}
    return {"ground": items} | ({"ground_coins": coins} if coins else {})


def _journal(db: sqlite3.Connection, campaign_id: int, game: Json, ruleset: Ruleset) -> None:
    """Each change becomes the difference of the two states as they are read now."""
    holders = {f"{home}/{c['id']}/": c for home in _HOMES for c in game.get(home, ())} | {"": game}
    own = f"campaign_id = {campaign_id} AND changes != ''"
    for _, changes in rewriting(db, "journal", "changes", own):
        for prefix in dict.fromkeys(path[: path.rfind("/") + 1] for path in list(changes)):
            if prefix in holders:
                holders[prefix] = _step_back(holders[prefix], prefix, changes, ruleset)
        for path, pair in changes.items():
            if path.count("/") == 1 and path.startswith(_HOMES):  # one who came or went
                holders[f"{path}/"] = pair[0] or {}
                changes[path] = [each and each | _carried(each, ruleset) for each in pair]


def _step_back(after: Json, prefix: str, changes: Json, ruleset: Ruleset) -> Json:
    """Rewrite the changes of one character, or of the ground; return it as it was before them."""
    fields = [*_PLACES, "coins"] if prefix else ["ground", "ground_coins"]
    before = dict(after)
    for field in (*fields, *_USES):
        if isinstance(change := changes.get(prefix + field), list):
            before[field] = change[0]
        elif change:
            if (earlier := deltas.list_undone(after.get(field, []), change)) is None:
                return after
            before[field] = list(earlier)
    reread = _carried if prefix else _lying
    if before == after or not any(mends := [reread(each, ruleset) for each in (before, after)]):
        return before
    for field in fields:
        blank: Any = 0 if "coins" in field else []
        old, new = (before | mends[0]).get(field, blank), (after | mends[1]).get(field, blank)
        changes.pop(prefix + field, None)
        if old != new:
            changes[prefix + field] = [old, new] if blank == 0 else deltas.of_list(old, new)
    return before


def _sheets(db: sqlite3.Connection, campaign_id: int, ruleset: Ruleset) -> None:
    for table in ("sheet_links", "workbooks"):
        for _, state in rewriting(db, table, "state", f"campaign_id = {campaign_id}"):
            state.update(json.loads(dump(state), object_hook=lambda row: _as_cells(row, ruleset)))


def _as_cells(row: Json, ruleset: Ruleset) -> Json:
    for place in Place:
        items = row.get(place)
        if isinstance(items, list) and all(isinstance(item, str) for item in items):
            read = ((item, lists.read(item, ruleset)) for item in items)
            row[place.value] = [p for item, listed in read for p in listed.parts(place) or [item]]
    return row
