"""Cells of things as a character's fields: such a list may hold coins, or name another place."""

from collections.abc import Mapping

from rules.model.character import Character, Place
from rules.model.ruleset import Ruleset
from rules.things import lists


def sorted_out(
    values: Mapping[str, object], who: Character | None, ruleset: Ruleset
) -> dict[str, object]:
    """`who` is None for a new row."""
    typed = {place: parts for place in Place if isinstance(parts := values.get(place), tuple)}
    placed, coins = lists.sort_out(typed, ruleset)
    fields: dict[str, object] = dict(values)
    for place, items in placed.items():
        fields[place.value] = who.items(place) + items if who and place not in typed else items
    if coins:
        purse = values.get("coins", who.coins if who else 0)
        assert isinstance(purse, int)
        fields["coins"] = purse + coins
    return fields
