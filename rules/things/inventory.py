"""What characters carry. Whatever leaves one place arrives in another."""

from collections.abc import Collection

from rules.characters import bestiary
from rules.characters.edits import edit
from rules.model import gear
from rules.model.actions import Drop, Give, Pay, Put, Sell, SellFor, Spend, TakeBack
from rules.model.campaign import Campaign
from rules.model.character import Character, Items, Place
from rules.model.draft import Draft, living
from rules.model.events import Given, Stowed
from rules.model.items import count_of, find, format_shown, require_listable, stacks, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import ARMORS, WEAPONS, ItemKind
from rules.russian.text import bare_name

# What is put away first is what was least needed at hand.
SPARE_FIRST = (Place.BACKPACK, Place.BELT, Place.HANDS, Place.WORN)

Parting = Put | Drop | Give | Sell | SellFor | Spend


def _is_packed(item: str, place: Place, ruleset: Ruleset) -> bool:
    """Ruling: «worn» has no limit, so a potion or a weapon there is as far as in the backpack."""
    if place is Place.WORN:
        found = gear.traits(item, ruleset)
        return found.kind in (*WEAPONS, ItemKind.POTION, ItemKind.MEDICINE) and not found.innate
    return place is Place.BACKPACK


def packed(character: Character, ruleset: Ruleset) -> Items:
    """What takes a search in a battle."""
    worn = tuple(item for item in character.worn if _is_packed(item, Place.WORN, ruleset))
    return character.backpack + worn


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
    owner: Character, item: str, otherwise: Why, places: Collection[Place] = tuple(Place)
) -> Refusal:
    reasons = {Place.BACKPACK: Why.IN_BACKPACK, Place.WORN: Why.WORN_AWAY}
    fitting = (why for p, why in reasons.items() if p in places and count_of(owner.items(p), item))
    return Refusal(next(fitting, otherwise), who=owner.name, what=bare_name(item))


def within_reach(
    draft: Draft, owner_id: str, item: str, places: Collection[Place] = SPARE_FIRST
) -> tuple[str, Place]:
    """The one such thing that goes first, as it truly is, and its place."""
    owner, fighter = draft[owner_id], draft.campaign.fighter(owner_id)
    for place in places:
        if not (real := find(owner.items(place), item)):
            continue
        if not fighter or not _is_packed(real, place, draft.ruleset):
            return real, place
        if real := find(fighter.found, item):
            return real, place
    raise _out_of_reach(owner, item, Why.ALREADY_THERE, places)


def remove(
    draft: Draft, owner_id: str, item: str, places: Collection[Place] = SPARE_FIRST
) -> tuple[str, Place]:
    """Take one such thing from its owner; return it as it truly is, and where it was."""
    owner, fighter = draft[owner_id], draft.campaign.fighter(owner_id)
    real, place = within_reach(draft, owner_id, item, places)
    if fighter and _is_packed(real, place, draft.ruleset):
        draft.set_fighter(owner_id, found=without(fighter.found, [real]))
    draft.put(owner.holding(place, without(owner.items(place), [real])))
    return real, place


def put(draft: Draft, move: Put) -> None:
    items, source = part_with(draft, move, move.place)
    owner = stow(draft, move.by, items, move.place)
    draft.tell(Stowed(owner, items, move.place, source))


def hand_over(draft: Draft, gift: Give | Pay) -> None:
    """With no place named: the backpack, or for a fighter the belt if it has room."""
    _require_other(draft, gift.by, gift.to)
    if isinstance(gift, Give):
        items, _ = part_with(draft, gift)
        place = gift.place
        if place is None or place is Place.BACKPACK:
            place = handiest(draft, gift.to, items)
        draft.tell(Given(draft[gift.by], stow(draft, gift.to, items, place), items, place=place))
        return
    require_some((), gift.coins)
    draft.untold(earn, gift.by, -gift.coins)
    draft.untold(earn, gift.to, gift.coins)
    draft.tell(Given(draft[gift.by], draft[gift.to], (), gift.coins))


def require_some(items: Items, coins: int) -> None:
    if coins < 0 or not (items or coins):
        raise Refusal(Why.BAD_COUNT)


def take_back(draft: Draft, action: TakeBack) -> None:
    """Ruling: in a battle an ally hands things over itself, which takes its action."""
    _require_other(draft, action.by, action.ally)
    if not (ally := draft[action.ally]).ally:
        raise Refusal(Why.NOT_THE_PARTYS, who=ally.name)
    if draft.campaign.fighter(action.by) or draft.campaign.fighter(ally.id):
        raise Refusal(Why.ALLY_IS_BUSY, who=ally.name)
    for item, count in stacks(action.items):
        hand_over(draft, Give(ally.id, action.by, item, count, action.place))
    if action.coins or not action.items:
        hand_over(draft, Pay(ally.id, action.by, action.coins))


def handiest(draft: Draft, owner_id: str, items: Items) -> Place:
    _, left = gear.pack(draft[owner_id].belt + items, Place.BELT, draft.ruleset)
    return Place.BELT if draft.campaign.fighter(owner_id) and not left else Place.BACKPACK


def earn(draft: Draft, owner_id: str, coins: int) -> None:
    """Gain coins, or with a negative number spend them."""
    owner = draft[owner_id]
    if owner.coins + coins < 0:
        raise Refusal(Why.TOO_FEW_COINS, who=owner.name, have=owner.coins)
    edit(draft, owner_id, {"coins": owner.coins + coins})


def _require_other(draft: Draft, owner_id: str, to: str) -> None:
    if owner_id == to:
        raise Refusal(Why.SAME_CHARACTER)
    for each in (owner_id, to):
        living(bestiary.on_scene(draft.campaign, each, draft.ruleset))


def part_with(draft: Draft, action: Parting, to: Place | None = None) -> tuple[Items, Place]:
    """The things that the action names, as they truly are, and where the first of them was."""
    owner, item, source = living(draft[action.by]), action.item, action.source
    if action.count < 1:
        raise Refusal(Why.BAD_COUNT)
    if (have := count_of(owner.items(source) if source else owner.belongings, item)) < action.count:
        if source and not have and count_of(owner.belongings, item):
            raise Refusal(Why.NOT_IN_THAT_PLACE, field=source.value, what=bare_name(item))
        why = Why.TOO_FEW_ITEMS if have else Why.NO_SUCH_ITEM
        raise Refusal(why, who=owner.name, what=bare_name(item), have=have)
    if gear.traits(item, draft.ruleset).innate:
        raise Refusal(Why.PART_OF_BODY, what=bare_name(item))
    places = [place for place in ([source] if source else SPARE_FIRST) if place is not to]
    removed = [remove(draft, owner.id, item, places) for _ in range(action.count)]
    for real, place in removed:
        _require_no_dressing(draft, owner.id, real, place)
    return tuple(real for real, _ in removed), removed[0][1]


def _require_no_dressing(draft: Draft, owner_id: str, item: str, place: Place) -> None:
    armor = place is Place.WORN and gear.traits(item, draft.ruleset).kind in ARMORS
    if armor and draft.campaign.fighter(owner_id):
        raise Refusal(Why.NO_DRESSING_IN_BATTLE)


def stow(draft: Draft, owner_id: str, items: Items, place: Place) -> Character:
    owner = living(draft[owner_id])
    held = owner.items(place)
    for item in items:
        _require_no_dressing(draft, owner_id, item, place)
    require_listable(held + items, held)
    room = gear.capacity(place, draft.ruleset)
    if room is not None and gear.load(held + items, place, draft.ruleset) > room:
        if place is Place.HANDS:
            raise Refusal(Why.HANDS_FULL, who=owner.name, what=format_shown(held + items))
        free = max(room - gear.load(held, place, draft.ruleset), 0)
        raise Refusal(Why.PLACE_FULL, who=owner.name, field=place.value, free=free, limit=room)
    return draft.put(owner.holding(place, held + items))
