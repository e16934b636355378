"""Moving things and coins. Whatever leaves one place arrives in another."""

from collections.abc import Sequence

from rules.characters import bestiary
from rules.characters.edits import edit
from rules.model import gear
from rules.model.campaign import Campaign
from rules.model.character import Character, Items, Place
from rules.model.draft import Draft, Outcome, living
from rules.model.events import Dropped, Given, Looted, Stowed
from rules.model.items import count_of, format_items, item_key, require_listable, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS, WEAPONS, ItemKind
from rules.russian.text import bare_name

# What is put away first is what was least needed at hand.
_SPARE_FIRST = (Place.BACKPACK, Place.BELT, Place.HANDS, Place.WORN)


def _is_packed(item: str, place: Place, ruleset: Ruleset) -> bool:
    """Ruling: «worn» has no limit, so a potion or a weapon there is as far as in the backpack."""
    if place is Place.WORN:
        found = gear.traits(item, ruleset)
        return found.kind in (*WEAPONS, ItemKind.POTION, ItemKind.MEDICINE) and not found.innate
    return place is Place.BACKPACK


def packed(character: Character, ruleset: Ruleset) -> Items:
    """What takes a search in a battle."""
    return character.backpack + tuple(
        i for i in character.worn if _is_packed(i, Place.WORN, ruleset)
    )


def at_hand(campaign: Campaign, character: Character, ruleset: Ruleset) -> Items:
    """What can be used now."""
    if not (fighter := campaign.fighter(character.id)):
        return character.belongings
    return handy(character, ruleset) + fighter.found


def handy(character: Character, ruleset: Ruleset) -> Items:
    """What takes no search in a battle."""
    worn = tuple(item for item in character.worn if not _is_packed(item, Place.WORN, ruleset))
    return character.hands + worn + character.belt


def require_at_hand(campaign: Campaign, character: Character, item: str, ruleset: Ruleset) -> None:
    if not count_of(at_hand(campaign, character, ruleset), item):
        raise _out_of_reach(character, item, Why.NO_SUCH_ITEM)


def _out_of_reach(
    owner: Character, item: str, otherwise: Why, skip: Place | None = None
) -> Refusal:
    reasons = {Place.BACKPACK: Why.IN_BACKPACK, Place.WORN: Why.WORN_AWAY}
    fitting = (
        why for p, why in reasons.items() if p is not skip and count_of(owner.items(p), item)
    )
    return Refusal(next(fitting, otherwise), who=owner.name, what=bare_name(item))


def remove(
    draft: Draft, owner_id: str, item: str, ruleset: Ruleset, skip: Place | None = None
) -> tuple[str, Place]:
    """Take one such item from its owner; return it as it was spelt, and where it was."""
    owner, fighter = draft[owner_id], draft.campaign.fighter(owner_id)
    for place in _SPARE_FIRST:
        same = [other for other in owner.items(place) if item_key(other) == item_key(item)]
        if place is skip or not same:
            continue
        if fighter and _is_packed(item, place, ruleset):
            if not count_of(fighter.found, item):
                continue
            draft.set_fighter(owner_id, found=without(fighter.found, [item]))
        draft.put(owner.holding(place, without(owner.items(place), [item])))
        return same[-1], place
    raise _out_of_reach(owner, item, Why.ALREADY_THERE, skip)


def receive(
    campaign: Campaign, owner_id: str, items: Items, place: Place, ruleset: Ruleset
) -> Outcome:
    """New things."""
    draft = Draft(campaign)
    draft.tell(Stowed(_stow(draft, owner_id, items, place, ruleset), items, place))
    return draft.outcome


def take(
    campaign: Campaign, owner_id: str, items: Items, place: Place, ruleset: Ruleset
) -> Outcome:
    """What lies on the ground is picked up, so that it is not doubled; the rest is new."""
    new = without(items, campaign.ground)
    draft = Draft(campaign.evolve(ground=without(campaign.ground, items)))
    owner = _stow(draft, owner_id, items, place, ruleset)
    if lying := without(items, new):
        draft.tell(Stowed(owner, lying, place, "ground"))
    if new:
        draft.tell(Stowed(owner, new, place))
    return draft.outcome


def put(
    campaign: Campaign, owner_id: str, item: str, count: int, place: Place, ruleset: Ruleset
) -> Outcome:
    draft = Draft(campaign)
    items, source = part_with(draft, owner_id, item, count, ruleset, place)
    draft.tell(Stowed(_stow(draft, owner_id, items, place, ruleset), items, place, source))
    return draft.outcome


def drop(campaign: Campaign, owner_id: str, item: str, count: int, ruleset: Ruleset) -> Outcome:
    draft = Draft(campaign)
    items, _ = part_with(draft, owner_id, item, count, ruleset)
    draft.campaign = draft.campaign.littered(items)
    draft.tell(Dropped(draft[owner_id], items))
    return draft.outcome


def give(
    campaign: Campaign,
    owner_id: str,
    to: str,
    item: str,
    count: int,
    place: Place | None,
    ruleset: Ruleset,
) -> Outcome:
    """With no place named: the backpack, or for a fighter the belt if it has room."""
    _require_other(campaign, owner_id, to, ruleset)
    draft = Draft(campaign)
    items, _ = part_with(draft, owner_id, item, count, ruleset)
    if place is None or place is Place.BACKPACK:
        place = handiest(campaign, to, items, ruleset)
    draft.tell(Given(draft[owner_id], _stow(draft, to, items, place, ruleset), items, place=place))
    return draft.outcome


def handiest(campaign: Campaign, owner_id: str, items: Items, ruleset: Ruleset) -> Place:
    _, left = gear.pack(campaign.character(owner_id).belt + items, Place.BELT, ruleset)
    return Place.BELT if campaign.fighter(owner_id) and not left else Place.BACKPACK


def earn(campaign: Campaign, owner_id: str, coins: int, ruleset: Ruleset) -> Outcome:
    """Gain coins, or with a negative number spend them."""
    owner = campaign.character(owner_id)
    if owner.coins + coins < 0:
        raise Refusal(Why.TOO_FEW_COINS, who=owner.name, have=owner.coins)
    return edit(campaign, owner_id, {"coins": owner.coins + coins}, ruleset)


def pay(campaign: Campaign, owner_id: str, to: str, coins: int, ruleset: Ruleset) -> Outcome:
    _require_other(campaign, owner_id, to, ruleset)
    if coins < 1:
        raise Refusal(Why.BAD_COUNT)
    campaign, _ = earn(campaign, owner_id, -coins, ruleset)
    campaign, _ = earn(campaign, to, coins, ruleset)
    return campaign, (Given(campaign.character(owner_id), campaign.character(to), (), coins),)


def lootable(campaign: Campaign, ruleset: Ruleset) -> list[Character]:
    helpless = (c for c in campaign.characters if not c.alive or c.captive)
    return [c for c in helpless if c.coins or bestiary.spoils(c, ruleset)]


def loot(campaign: Campaign, looter_id: str, ids: Sequence[str], ruleset: Ruleset) -> Outcome:
    """Coins and what fits in the backpack go to the looter, the rest to the ground."""
    looter = living(campaign.character(looter_id))
    if campaign.fighter(looter_id):
        raise Refusal(Why.BATTLE_IS_ON)
    bodies = tuple(campaign.character(each) for each in dict.fromkeys(ids) if each != looter_id)
    draft = Draft(campaign)
    for body in bodies:
        if body.alive and not body.captive:
            raise Refusal(Why.NOT_LOOTABLE, who=body.name)
        kept = {p.value: without(body.items(p), bestiary.spoils(body, ruleset)) for p in Place}
        draft.put(body.evolve(coins=0, **kept))
    items = tuple(item for body in bodies for item in bestiary.spoils(body, ruleset))
    coins = sum(body.coins for body in bodies)
    if not items and not coins:
        raise Refusal(Why.NOTHING_TO_LOOT)
    packed, left = gear.pack(looter.backpack + items, Place.BACKPACK, ruleset)
    require_listable(packed, looter.backpack)
    looter = draft.put(looter.evolve(backpack=packed, coins=looter.coins + coins))
    draft.tell(Looted(looter, bodies, without(items, left), coins))
    if left:
        draft.campaign = draft.campaign.littered(left)
        draft.tell(Dropped(looter, left, Place.BACKPACK))
    return draft.outcome


def _require_other(campaign: Campaign, owner_id: str, to: str, ruleset: Ruleset) -> None:
    if owner_id == to:
        raise Refusal(Why.SAME_CHARACTER)
    for each in (owner_id, to):
        living(bestiary.on_scene(campaign, each, ruleset))


def part_with(
    draft: Draft, owner_id: str, item: str, count: int, ruleset: Ruleset, to: Place | None = None
) -> tuple[Items, Place]:
    owner = living(draft[owner_id])
    if count < 1:
        raise Refusal(Why.BAD_COUNT)
    if (have := count_of(owner.belongings, item)) < count:
        why = Why.TOO_FEW_ITEMS if have else Why.NO_SUCH_ITEM
        raise Refusal(why, who=owner.name, what=bare_name(item), have=have)
    if gear.traits(item, ruleset).innate:
        raise Refusal(Why.PART_OF_BODY, what=bare_name(item))
    removed = [remove(draft, owner_id, item, ruleset, skip=to) for _ in range(count)]
    for spelt, place in removed:
        _require_no_dressing(draft, owner_id, spelt, place, ruleset)
    return tuple(spelt for spelt, _ in removed), removed[0][1]


def _require_no_dressing(
    draft: Draft, owner_id: str, item: str, place: Place, ruleset: Ruleset
) -> None:
    armor = place is Place.WORN and gear.traits(item, ruleset).kind in ARMORS
    if armor and draft.campaign.fighter(owner_id):
        raise Refusal(Why.NO_DRESSING_IN_BATTLE)


def _stow(draft: Draft, owner_id: str, items: Items, place: Place, ruleset: Ruleset) -> Character:
    owner = living(draft[owner_id])
    held = owner.items(place)
    for item in items:
        _require_no_dressing(draft, owner_id, item, place, ruleset)
    require_listable(held + items, held)
    room = gear.capacity(place, ruleset)
    if room is not None and gear.load(held + items, place, ruleset) > room:
        if place is Place.HANDS:
            raise Refusal(Why.HANDS_FULL, who=owner.name, what=format_items(held + items))
        free = max(room - gear.load(held, place, ruleset), 0)
        raise Refusal(Why.PLACE_FULL, who=owner.name, field=place.value, free=free, limit=room)
    return draft.put(owner.holding(place, held + items))
