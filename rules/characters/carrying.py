"""What follows when lists of things are set outright: overflow, and cursed things' hidden tags."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from rules.model import gear, limits
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place, Role
from rules.model.draft import Draft
from rules.model.events import Dropped, Overflowed
from rules.model.items import count_of, find_all, item_key, require_listable, shown, without
from rules.russian.text import bare_name

PURSE = ""  # as a holder, beside the characters' ids


def shed_overflow(draft: Draft, owner_id: str, places: Iterable[Place]) -> None:
    """The last things of an overfilled place go to the backpack, or else to the ground."""
    if draft[owner_id].role is Role.TEMPLATE:
        return  # a creature may have any number of hands, and owns nothing real to drop
    for place in sorted(places, key=lambda each: each is not Place.BACKPACK):
        kept, left = gear.pack(draft[owner_id].items(place), place, draft.ruleset)
        if not left:
            continue
        owner, packed, left = into_backpack(draft, draft[owner_id].holding(place, kept), left)
        if packed:
            draft.tell(Overflowed(owner, packed, place))
        if left:
            draft.tell(Dropped(owner, left, place))


def into_backpack(draft: Draft, owner: Character, items: Items) -> tuple[Character, Items, Items]:
    """The owner with what fits there, those things, and the others, which fall to the ground."""
    packed, left = gear.fit_in(owner.backpack, items, Place.BACKPACK, draft.ruleset)
    require_listable(owner.backpack + packed, owner.backpack)
    draft.heap(Pile.GROUND, left)
    return draft.put(owner.evolve(backpack=owner.backpack + packed)), packed, left


def as_held(draft: Draft, owner: Character, values: Mapping[str, Any]) -> dict[str, Items]:
    """The places that these values change, with their cursed things as they truly are."""
    old = [owner.items(place) for place in Place]
    new = rewritten(draft, owner.id, old, [tuple(values.get(p, owner.items(p))) for p in Place])
    changed = zip(Place, old, new, strict=True)
    return {place.value: now for place, was, now in changed if place in values or now != was}


def rewritten(draft: Draft, holder: str, old: Sequence[Items], new: Sequence[Items]) -> list[Items]:
    """A holder's new lists. A cursed thing that is written down for one holder and only then
    struck off another's list has moved, and keeps its tags."""
    lists = _with_hidden_tags(draft, old, new)
    campaign = draft.campaign
    others = [each.belongings for each in campaign.characters if each.id != holder]
    cursed = _cursed(tuple(chain(*others, campaign.purse if holder != PURSE else ())))
    came = without(tuple(chain(*lists)), tuple(chain(*old))) if cursed else ()
    if alike := [(holder, item) for item in came if shown(item) == item and count_of(cursed, item)]:
        draft.set(lookalikes=(*campaign.lookalikes, *alike)[-limits.MISLAID :])
    for other, name in draft.campaign.lookalikes:
        found, _ = find_all(draft.campaign.mislaid, [name])
        if found and other != holder and _curse(draft, other, name, found[0]):
            left = list(draft.campaign.lookalikes)
            left.remove((other, name))
            draft.set(mislaid=without(draft.campaign.mislaid, found), lookalikes=tuple(left))
    return lists


def _curse(draft: Draft, holder: str, name: str, cursed: str) -> bool:
    """Give the plain thing of this name the other's tags, if the holder still has it."""

    def changed(items: Items) -> Items:
        at = items.index(name)
        return (*items[:at], name + cursed[len(bare_name(cursed)) :], *items[at + 1 :])

    if holder == PURSE and name in draft.campaign.purse:
        draft.set(purse=changed(draft.campaign.purse))
        return True
    owner = draft.campaign.find(holder)
    for place in Place:
        if owner and name in owner.items(place):
            draft.put(owner.holding(place, changed(owner.items(place))))
            return True
    return False


def _with_hidden_tags(draft: Draft, old: Sequence[Items], new: Sequence[Items]) -> list[Items]:
    """The new lists, in which a bare name is the cursed thing that went by it in the old ones.

    Those who write them do not see its tags, and may move it in two edits, in either order. So it
    is looked for in its own list, in the others, and among those that were lately struck off.
    """
    if not draft.campaign.mislaid and not any(map(_cursed, old)):
        return list(new)
    lists, unknown, gone = [], [], list[str]()
    for was, now in zip(old, new, strict=True):
        lists.append(texts := list(was if tuple(map(shown, was)) == now else now))
        left, indexes = _identify(texts, was, range(len(texts)))
        gone += left
        unknown.append(indexes)
    moved, mislaid = tuple(gone), draft.campaign.mislaid
    for texts, indexes in zip(lists, unknown, strict=True):
        moved, indexes = _identify(texts, moved, indexes)
        mislaid, _ = _identify(texts, mislaid, indexes)
    for texts in lists:
        plain = [index for index, text in enumerate(texts) if shown(text) == text]
        moved, _ = _identify(texts, _cursed(moved), plain)
    if (mislaid := (mislaid + _cursed(moved))[-limits.MISLAID :]) != draft.campaign.mislaid:
        draft.set(mislaid=mislaid)
    return list(map(tuple, lists))


def reclaimed(draft: Draft, items: Items) -> Items:
    """New things, unless one was lately struck off a list by the same name."""
    return _with_hidden_tags(draft, [()], [items])[0]


def _cursed(items: Items) -> Items:
    return tuple(item for item in items if shown(item) != item)


def _identify(texts: list[str], things: Items, indexes: Iterable[int]) -> tuple[Items, list[int]]:
    """Put a thing in place of each text that shows it. Return the things and indexes left over."""
    unknown = []
    for index in sorted(indexes, key=lambda each: shown(texts[each]) == texts[each]):
        # Ruling: of two that look alike, the cursed one is not the one that is struck off.
        found, _ = find_all(_cursed(things), [texts[index]])
        if found:
            spelt = bare_name(texts[index])
            texts[index] = spelt + found[0][len(bare_name(found[0])) :]
            things = without(things, found)
            continue
        if item_key(texts[index]) not in map(item_key, things):
            unknown.append(index)
        things = without(things, [texts[index]])
    return things, unknown
