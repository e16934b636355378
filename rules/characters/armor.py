"""A creature's armour, given as one number. It is kept as a natural thing that makes up the rest,
so that a shield or a spell still counts on top."""

from collections.abc import Mapping
from typing import Any

from rules.model import limits
from rules.model.character import Character, Place
from rules.model.effects import stats
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, fold

_OWN = "своя защита"


def as_worn(who: Character, values: Mapping[str, Any], ruleset: Ruleset) -> dict[str, Any]:
    """The values with `worn` in place of `armor`. None leaves what the rest of its things give."""
    fields = dict(values)
    if "armor" not in fields:
        return fields
    wanted, (low, high) = fields.pop("armor"), limits.BOUNDS["armor"]
    if wanted is not None and not low <= wanted <= high:
        raise Refusal(Why.OUT_OF_RANGE, field="armor", low=low, high=high)
    hands, worn = (tuple(fields.get(p, who.items(p))) for p in (Place.HANDS, Place.WORN))
    who = who.evolve(hands=hands, worn=worn, conditions=())
    if wanted == stats.armor(who, ruleset):
        return fields
    worn = tuple(item for item in worn if fold(bare_name(item)) != _OWN)
    if wanted is not None and (rest := wanted - stats.armor(who.evolve(worn=worn), ruleset)):
        worn += (f"{_OWN} (броня {rest:+}, природная)",)
    return fields | {Place.WORN.value: worn}
