"""What belongs to nobody in particular: the ground, the fallen, and the common purse."""

from collections.abc import Sequence

from rules.characters import bestiary, carrying
from rules.model.actions import Drop, DropCoins, PickUp, Take
from rules.model.campaign import Campaign, Pile
from rules.model.character import Character, Items, Place
from rules.model.draft import Draft, living
from rules.model.events import Dropped, GroundCleared, Looted, Pooled, PurseEdited, Stowed
from rules.model.items import count_of, find_all, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name
from rules.things import inventory


def take(draft: Draft, action: Take) -> None:
    lying, new = find_all(draft.campaign.ground, action.items)
    found = min(action.coins, draft.campaign.ground_coins)
    inventory.require_some(action.items, action.coins)
    if lying or found:
        pick_up(draft, PickUp(action.by, Pile.GROUND, lying, action.place, found))
    if new:
        new = carrying.reclaimed(draft, new)
        draft.tell(Stowed(inventory.stow(draft, action.by, new, action.place), new, action.place))
    if action.coins > found:
        inventory.earn(draft, action.by, action.coins - found)


def pick_up(draft: Draft, action: PickUp) -> None:
    pile = _reached(draft.campaign, action.by, action.pile)
    held, coins = draft.campaign.pile(pile)
    items, missing = find_all(held, action.items)
    inventory.require_some(action.items, action.coins)
    for item in missing:
        have = count_of(held, item)
        why = Why.TOO_FEW_IN_PILE if have else Why.NOT_IN_PILE
        raise Refusal(why, pile=pile, what=bare_name(item), have=have)
    if action.coins > coins:
        raise Refusal(Why.TOO_FEW_COINS_IN_PILE, pile=pile, have=coins)
    draft.campaign = draft.campaign.with_pile(pile, without(held, items), coins - action.coins)
    draft.untold(inventory.earn, action.by, action.coins)
    owner = living(draft[action.by])
    if items:
        owner = inventory.stow(draft, action.by, items, action.place)
    draft.tell(Stowed(owner, items, action.place, pile, action.coins))


def drop(draft: Draft, action: Drop | DropCoins) -> None:
    pile = _reached(draft.campaign, action.by, action.pile)
    items: Items = ()
    if isinstance(action, Drop):
        coins, (items, _) = 0, inventory.part_with(draft, action)
    else:
        inventory.require_some((), coins := action.coins)
        draft.untold(inventory.earn, living(draft[action.by]).id, -coins)
    draft.heap(pile, items, coins)
    if pile is Pile.PURSE:
        draft.tell(Pooled(draft[action.by], items, coins, draft.campaign.purse_coins))
    else:
        draft.tell(Dropped(draft[action.by], items, coins=coins))


def _reached(campaign: Campaign, by: str, pile: Pile) -> Pile:
    if pile is Pile.PURSE and campaign.fighter(by):
        raise Refusal(Why.NO_PURSE_IN_BATTLE)
    return pile


def fill_purse(draft: Draft, items: Items, coins: int) -> None:
    inventory.require_some(items, coins)
    draft.heap(Pile.PURSE, items, coins)
    draft.tell(Pooled(None, items, coins, draft.campaign.purse_coins))


def set_purse(draft: Draft, items: Items, coins: int) -> None:
    held, had = draft.campaign.pile(Pile.PURSE)
    (items,) = carrying.rewritten(draft, carrying.PURSE, [held], [items])
    came, went = without(items, held), without(held, items)
    draft.campaign = draft.campaign.with_pile(Pile.PURSE, items, coins)
    if came or went or coins != had:
        draft.tell(PurseEdited(came, went, had, coins))


def clear_ground(draft: Draft) -> None:
    draft.tell(GroundCleared(*draft.campaign.pile(Pile.GROUND)))
    draft.set(ground=(), ground_coins=0)


def lootable(campaign: Campaign, ruleset: Ruleset) -> list[Character]:
    helpless = (c for c in campaign.characters if not c.alive or c.captive)
    return [c for c in helpless if c.coins or bestiary.spoils(c, ruleset)]


def loot(draft: Draft, looter_id: str, ids: Sequence[str]) -> None:
    """Coins and what fits in the backpack go to the looter, the rest to the ground."""
    looter = living(draft[looter_id])
    if draft.campaign.fighter(looter_id):
        raise Refusal(Why.BATTLE_IS_ON)
    bodies = tuple(draft[each] for each in dict.fromkeys(ids) if each != looter_id)
    for body in bodies:
        if body.alive and not body.captive:
            raise Refusal(Why.NOT_LOOTABLE, who=body.name)
        draft.put(bestiary.stripped(body, draft.ruleset))
    items = tuple(item for body in bodies for item in bestiary.spoils(body, draft.ruleset))
    coins = sum(body.coins for body in bodies)
    if not items and not coins:
        raise Refusal(Why.NOTHING_TO_LOOT)
    looter = looter.evolve(coins=looter.coins + coins)
    looter, packed, left = carrying.into_backpack(draft, looter, items)
    draft.tell(Looted(looter, bodies, packed, coins))
    if left:
        draft.tell(Dropped(looter, left, Place.BACKPACK))
