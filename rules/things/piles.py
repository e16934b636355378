"""What belongs to nobody in particular: the ground, the fallen, and the common purse."""

from collections.abc import Sequence

from rules.characters import bestiary, carrying
from rules.model import gear
from rules.model.actions import Drop, DropCoins, PickUp, Take
from rules.model.campaign import Campaign, Pile
from rules.model.character import Character, Items, Place
from rules.model.draft import Draft, Outcome, living
from rules.model.events import Dropped, GroundCleared, Looted, Pooled, PurseEdited, Stowed
from rules.model.items import count_of, find_all, require_listable, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name
from rules.things import inventory


def take(campaign: Campaign, action: Take, ruleset: Ruleset) -> Outcome:
    lying, new = find_all(campaign.ground, action.items)
    found, draft = min(action.coins, campaign.ground_coins), Draft(campaign)
    if action.coins < 0 or not (action.items or action.coins):
        raise Refusal(Why.BAD_COUNT)
    if lying or found:
        picked = PickUp(action.by, Pile.GROUND, lying, action.place, found)
        draft.take(pick_up(campaign, picked, ruleset))
    if new:
        new = carrying.reclaimed(draft, new)
        draft.take(inventory.receive(draft.campaign, action.by, new, action.place, ruleset))
    if action.coins > found:
        draft.take(inventory.earn(draft.campaign, action.by, action.coins - found, ruleset))
    return draft.outcome


def pick_up(campaign: Campaign, action: PickUp, ruleset: Ruleset) -> Outcome:
    pile = _reached(campaign, action.by, action.pile)
    held, coins = campaign.pile(pile)
    items, missing = find_all(held, action.items)
    if action.coins < 0 or not (action.items or action.coins):
        raise Refusal(Why.BAD_COUNT)
    for item in missing:
        have = count_of(held, item)
        why = Why.TOO_FEW_IN_PILE if have else Why.NOT_IN_PILE
        raise Refusal(why, pile=pile, what=bare_name(item), have=have)
    if action.coins > coins:
        raise Refusal(Why.TOO_FEW_COINS_IN_PILE, pile=pile, have=coins)
    game = campaign.with_pile(pile, without(held, items), coins - action.coins)
    draft = Draft(inventory.earn(game, action.by, action.coins, ruleset)[0])
    owner = living(draft[action.by])
    if items:
        owner = inventory.stow(draft, action.by, items, action.place, ruleset)
    draft.tell(Stowed(owner, items, action.place, pile, action.coins))
    return draft.outcome


def drop(campaign: Campaign, action: Drop | DropCoins, ruleset: Ruleset) -> Outcome:
    pile, draft = _reached(campaign, action.by, action.pile), Draft(campaign)
    items: Items = ()
    if isinstance(action, Drop):
        coins, (items, _) = 0, inventory.part_with(draft, action, ruleset)
    elif (coins := action.coins) < 1:
        raise Refusal(Why.BAD_COUNT)
    else:
        draft.campaign, _ = inventory.earn(campaign, living(draft[action.by]).id, -coins, ruleset)
    draft.campaign = game = draft.campaign.heaped(pile, items, coins)
    if pile is Pile.PURSE:
        draft.tell(Pooled(draft[action.by], items, coins, game.purse_coins))
    else:
        draft.tell(Dropped(draft[action.by], items, coins=coins))
    return draft.outcome


def _reached(campaign: Campaign, by: str, pile: Pile) -> Pile:
    if pile is Pile.PURSE and campaign.fighter(by):
        raise Refusal(Why.NO_PURSE_IN_BATTLE)
    return pile


def fill_purse(campaign: Campaign, items: Items, coins: int) -> Outcome:
    if coins < 0 or not (items or coins):
        raise Refusal(Why.BAD_COUNT)
    campaign = campaign.heaped(Pile.PURSE, items, coins)
    return campaign, (Pooled(None, items, coins, campaign.purse_coins),)


def set_purse(campaign: Campaign, items: Items, coins: int) -> Outcome:
    draft = Draft(campaign)
    (items,) = carrying.rewritten(draft, carrying.PURSE, [campaign.purse], [items])
    came, went = without(items, campaign.purse), without(campaign.purse, items)
    draft.campaign = draft.campaign.with_pile(Pile.PURSE, items, coins)
    if came or went or coins != campaign.purse_coins:
        draft.tell(PurseEdited(came, went, campaign.purse_coins, coins))
    return draft.outcome


def clear_ground(campaign: Campaign) -> Outcome:
    return campaign.with_pile(Pile.GROUND, (), 0), (GroundCleared(*campaign.pile(Pile.GROUND)),)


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
        draft.put(bestiary.stripped(body, ruleset))
    items = tuple(item for body in bodies for item in bestiary.spoils(body, ruleset))
    coins = sum(body.coins for body in bodies)
    if not items and not coins:
        raise Refusal(Why.NOTHING_TO_LOOT)
    packed, left = gear.fit_in(looter.backpack, items, Place.BACKPACK, ruleset)
    require_listable(looter.backpack + packed, looter.backpack)
    looter = draft.put(looter.evolve(backpack=looter.backpack + packed, coins=looter.coins + coins))
    draft.tell(Looted(looter, bodies, packed, coins))
    if left:
        draft.campaign = draft.campaign.heaped(Pile.GROUND, left)
        draft.tell(Dropped(looter, left, Place.BACKPACK))
    return draft.outcome
