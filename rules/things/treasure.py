"""Treasure, the shop, and things that are used up."""

from collections.abc import Sequence

from rules.characters import bestiary
from rules.model import definitions, limits
from rules.model.actions import Buy, Grant, Spend
from rules.model.campaign import Campaign
from rules.model.draft import Draft, Outcome, living
from rules.model.effects.events import Bought, Granted, Shared, Spent
from rules.model.items import count_of, item_key
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.things import inventory


def grant(campaign: Campaign, gift: Grant, ruleset: Ruleset) -> Outcome:
    to = bestiary.on_scene(campaign, gift.to, ruleset).id
    place = gift.place or inventory.handiest(campaign, to, gift.items, ruleset)
    campaign, _ = inventory.receive(campaign, to, gift.items, place, ruleset)
    return campaign, (Granted(campaign.character(to), gift.items, place),)


def split(campaign: Campaign, coins: int, ids: Sequence[str], ruleset: Ruleset) -> Outcome:
    """What does not divide goes one each, oldest hero first."""
    if coins < 1:
        raise Refusal(Why.BAD_COUNT)
    named = {living(bestiary.on_scene(campaign, each, ruleset)).id for each in ids}
    if not (heroes := [c for c in campaign.characters if c.id in named] or campaign.party):
        raise Refusal(Why.NOBODY_TO_AWARD)
    each, odd = divmod(coins, len(heroes))
    shares = {hero.id: each + (number < odd) for number, hero in enumerate(heroes)}
    for hero_id, share in shares.items():
        campaign, _ = inventory.earn(campaign, hero_id, share, ruleset)
    return campaign, (Shared(coins, tuple((campaign.character(k), n) for k, n in shares.items())),)


def buy(campaign: Campaign, order: Buy, ruleset: Ruleset) -> Outcome:
    """The thing is a bare name, so it follows its entry in «Справочник»."""
    buyer = living(bestiary.on_scene(campaign, order.by, ruleset))
    if not (ware := definitions.named_openly(order.name, ruleset)) or ware.price is None:
        raise Refusal(Why.NOT_FOR_SALE, what=ware.name if ware else order.name)
    if campaign.fighter(buyer.id):
        raise Refusal(Why.NO_SHOP_IN_BATTLE)
    if order.count < 1:
        raise Refusal(Why.BAD_COUNT)
    if order.count > limits.ITEMS_IN_PLACE:
        raise Refusal(Why.TOO_MANY_ITEMS, limit=limits.ITEMS_IN_PLACE)
    if (cost := ware.price * order.count) > buyer.coins:
        raise Refusal(Why.TOO_DEAR, who=buyer.name, cost=cost, have=buyer.coins)
    own = (item for item in buyer.belongings if item_key(item) == item_key(ware.name))
    items = (next(own, ware.name),) * order.count
    campaign = campaign.put(buyer.evolve(coins=buyer.coins - cost))
    campaign, _ = inventory.receive(campaign, buyer.id, items, order.place, ruleset)
    return campaign, (Bought(campaign.character(buyer.id), items, order.place, cost),)


def spend(campaign: Campaign, action: Spend, ruleset: Ruleset) -> Outcome:
    """An arrow shot or a torch burnt does not fall to the ground."""
    draft = Draft(campaign)
    items, _ = inventory.part_with(draft, action.by, action.item, action.count, ruleset)
    owner = draft[action.by]
    draft.tell(Spent(owner, items, count_of(owner.belongings, action.item)))
    return draft.outcome
