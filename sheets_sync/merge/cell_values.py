"""What a cell comes to when both the game and a person have changed it."""

from rules.model import limits
from rules.model.character import Items
from rules.model.effects.conditions import key, stacks_up
from rules.model.items import without
from sheets_sync.tabs.cells import Value, same
from sheets_sync.tabs.columns import HEALTH, CellKind, Column


def three_way(column: Column, base: Value, ours: Value, theirs: Value) -> Value:
    """The result for a cell that a person has changed from `base`."""
    if same(ours, base) or same(ours, theirs):
        return theirs
    if isinstance(base, tuple) and isinstance(ours, tuple) and isinstance(theirs, tuple):
        if column.kind is CellKind.CONDITIONS:
            return _conditions(base, ours, theirs)
        return _lists(base, ours, theirs)
    if base is None and column.field == "coins":
        base = 0  # a new row's blank
    if column.kind is CellKind.COUNTER and base is not None:
        base, ours, theirs = whole(base), whole(ours), whole(theirs)
        # Two wounds that were each survived never add up to a death, nor two purchases to a debt.
        floor = 1 if column is HEALTH else limits.BOUNDS.get(column.field, (0, 0))[0]
        return max(ours + theirs - base, min(floor, ours, theirs))
    return theirs


def _lists(base: Items, ours: Items, theirs: Items) -> Items:
    return without(ours, without(base, theirs)) + without(theirs, base)


def _conditions(base: Items, ours: Items, theirs: Items) -> Items:
    """By name, since a tick rewrites a condition: one that was left alone keeps the game's count,
    and one that was erased ends whatever its count is now."""
    merged: Items = ()
    for name in dict.fromkeys(map(key, ours + theirs)):
        was, mine, typed = (
            tuple(c for c in side if key(c) == name) for side in (base, ours, theirs)
        )
        if same(was, typed):
            merged += mine
        elif stacks_up(name) and mine != typed:
            merged += _lists(was, mine, typed)
        else:
            merged += typed
    return merged


def whole(value: Value) -> int:
    assert isinstance(value, int)
    return value
