"""«Общак»: the party's common coins, and a row for each stack of its things."""

import zlib
from dataclasses import replace

from rules.model import limits
from rules.model.actions import RuleAction, SetPurse
from rules.model.campaign import Campaign
from rules.model.character import Items
from rules.model.items import item_key, shown, stacks, without
from rules.model.refusal import Refusal
from rules.model.ruleset import Ruleset
from rules.things import lists
from rules.things.counts import is_coins
from sheets_sync.tabs import columns
from sheets_sync.tabs.cells import Unreadable, Value, explain
from sheets_sync.tabs.columns import CellKind, Column
from sheets_sync.tabs.tab import Row, Tab, TabView

COINS = "Монеты"
_COINS_ID = "put-00000000"
_COLUMNS = (
    replace(
        columns.NAME, header="Что", width=28, hint="По одной вещи в строке. Новую впишите следом."
    ),
    Column("Сколько", "count", CellKind.COUNTER, 10, "Целое число. При 0 вещь уходит из общака."),
    columns.ID,
)


class PurseTab(Tab):
    def rows(self, view: TabView) -> dict[str, Row]:
        listed = {_id(item): (item, count) for item, count in stacks(_things(view.game))}
        listed = {_COINS_ID: (COINS, view.game.purse_coins)} | listed
        return {i: {"name": name, "count": count, "id": i} for i, (name, count) in listed.items()}

    def edit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        things = _things(game)
        if record_id == _COINS_ID:
            if not is_coins(str(values.get("name", COINS))):
                raise Unreadable("эта строка для монет. Вещь впишите в свободную")
            coins = _within(values.get("count", game.purse_coins), limits.BOUNDS["coins"][1])
            return SetPurse(things, coins)
        old = tuple(item for item in things if _id(item) == record_id)
        if not old:
            raise Unreadable("этой вещи в общаке уже нет")
        stack: Row = {"name": old[0], "count": len(old)}
        return _with(game, without(things, old), stack | values, ruleset)

    def admit(self, game: Campaign, ruleset: Ruleset, record_id: str, values: Row) -> RuleAction:
        if values.get("count") == 0:
            raise Unreadable("у новой вещи количество должно быть больше нуля")
        return _with(game, _things(game), values, ruleset)

    def is_built_in(self, view: TabView, record_id: str) -> bool:
        return record_id == _COINS_ID and not view.game.purse_coins


def _things(game: Campaign) -> Items:
    """Cursed ones go by their names alone, which the rules know them by too."""
    return tuple(map(shown, game.purse))


def _id(item: str) -> str:
    return f"put-{zlib.crc32(item_key(item).encode()):08x}"


def _with(game: Campaign, others: Items, stack: Row, ruleset: Ruleset) -> SetPurse:
    try:
        entries = lists.read(str(stack["name"]), ruleset).checked().entries
    except Refusal as refusal:
        raise Unreadable(explain(refusal)) from None
    if len(entries) != 1:
        raise Unreadable("здесь по одной вещи в строке")
    if not (item := entries[0].item) or is_coins(item.rstrip("?")):
        raise Unreadable(f"монеты я считаю в строке «{COINS}»: поправьте число там")
    if item_key(shown(item)) in map(item_key, others):
        raise Unreadable("это уже есть в общаке: поправьте число в той строке")
    count, named = stack.get("count", 1), entries[0].times
    if named > 1 and count not in (1, named):
        raise Unreadable(f"в названии {named}, а в «Сколько» {count}; оставьте одно число")
    count = _within(named if named > 1 else count, limits.ITEMS_ON_GROUND - len(others))
    return SetPurse(others + (item,) * count, game.purse_coins)


def _within(count: Value, most: int) -> int:
    if not isinstance(count, int) or not 0 <= count <= most:
        raise Unreadable(f"нужно число от 0 до {most}")
    return count


PURSE = PurseTab(
    "Общак",
    _COLUMNS,
    position=1,
    how_to_remove="Чтобы убрать из общака, впишите 0 в «Сколько»",
    ids_follow_names=True,
)
