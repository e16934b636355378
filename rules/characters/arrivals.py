"""Heroes who were made elsewhere join the game."""

from collections.abc import Mapping, Sequence

from rules.characters.edits import admit
from rules.model import gear
from rules.model.actions import Newcomer
from rules.model.character import Items, Place
from rules.model.draft import Draft
from rules.model.items import without
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS, WEAPONS, ItemKind


def bring(draft: Draft, newcomers: Sequence[Newcomer], fields: Sequence[str]) -> None:
    """A replaced hero keeps their id, their player and whatever is not among `fields`."""
    lying = draft.campaign.ground
    for newcomer in newcomers:
        if newcomer.replaces is None:
            admit(draft, draft.fresh_id(), newcomer.values)
            continue
        before, old = draft.campaign, draft[newcomer.replaces]
        draft.campaign = before.without([old.id])
        kept = {k: v for k, v in old.__dict__.items() if k not in (*fields, "id", "role")}
        admit(draft, old.id, {**kept, **newcomer.values})
        # What did not fit the first time lies on the ground already.
        dropped = without(draft.campaign.ground[len(before.ground) :], lying)
        draft.campaign = before.put(draft[old.id]).evolve(ground=before.ground + dropped)


def stow(
    placed: Mapping[Place, Items], arms: Items, loose: Items, ruleset: Ruleset
) -> dict[Place, Items]:
    """Find places for things that have none, as far as they fit.

    A weapon goes in hand, then a shield or a second weapon, and the best armour is worn. `arms`
    are meant for the hands, whatever the catalogue makes of them. What a place cannot hold goes
    to the backpack, and what that cannot hold to the belt; the backpack keeps the rest, overfull.
    """
    result = {place: tuple(placed.get(place, ())) for place in Place}
    rest = [*arms, *loose]

    def kind(item: str) -> ItemKind:
        return gear.traits(item, ruleset).kind

    def move(items: list[str], place: Place) -> None:
        for item in items:
            if not gear.pack((*result[place], item), place, ruleset)[1]:
                result[place] += (item,)
                rest.remove(item)
                return

    if not any(kind(item) in WEAPONS for item in result[Place.HANDS]):
        named = [i for i in arms if gear.as_weapon(i, ruleset) and kind(i) is ItemKind.GEAR]
        weapons = [item for item in arms if kind(item) in WEAPONS] or named
        move(weapons or [item for item in loose if kind(item) in WEAPONS], Place.HANDS)
    if not gear.of_kind(result[Place.HANDS], ItemKind.SHIELD, ruleset):
        move([item for item in rest if kind(item) is ItemKind.SHIELD], Place.HANDS)
    if not placed.get(Place.HANDS):
        move([item for item in rest if kind(item) in WEAPONS], Place.HANDS)
    if not any(kind(item) in ARMORS for item in result[Place.WORN]):
        armors = [item for item in rest if kind(item) in ARMORS]
        move(sorted(armors, key=lambda item: kind(item) is ItemKind.LIGHT_ARMOR), Place.WORN)
    for place in (Place.HANDS, Place.BELT):
        result[place], left = gear.pack(result[place], place, ruleset)
        rest += left
    packed, left = gear.pack(result[Place.BACKPACK] + tuple(rest), Place.BACKPACK, ruleset)
    result[Place.BELT], left = gear.pack(result[Place.BELT] + left, Place.BELT, ruleset)
    result[Place.BACKPACK] = packed + left
    return result
