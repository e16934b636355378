"""Treasure, the shop, and things that are used up."""

from collections.abc import Sequence
from dataclasses import replace

from rules.characters import bestiary
from rules.model import definitions, limits
from rules.model.actions import Buy, Grant, Sell, SellFor, Spend, SplitPurse
from rules.model.campaign import Campaign, Pile
from rules.model.draft import Draft, Outcome, living
from rules.model.events import Bought, Granted, Shared, Sold, Spent
from rules.model.items import count_of, item_key, shown, without_uses
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Topic, read
from rules.russian.text import bare_name, split_tags
from rules.things import inventory, known


def grant(campaign: Campaign, gift: Grant, ruleset: Ruleset) -> Outcome:
    to, draft = bestiary.on_scene(campaign, gift.to, ruleset).id, Draft(campaign)
    if gift.coins < 0 or not (gift.items or gift.coins):
        raise Refusal(Why.BAD_COUNT)
    if gift.items:
        place = gift.place or inventory.handiest(campaign, to, gift.items, ruleset)
        draft.tell(
            Granted(inventory.stow(draft, to, gift.items, place, ruleset), gift.items, place)
        )
    draft.take(inventory.earn(draft.campaign, to, gift.coins, ruleset))
    return draft.outcome


def shares(total: int, count: int) -> list[int]:
    """What does not divide goes one each, to the first."""
    each, odd = divmod(total, count)
    return [each + (number < odd) for number in range(count)]


def split(
    campaign: Campaign, coins: int, ids: Sequence[str], ruleset: Ruleset
) -> tuple[Campaign, tuple[Shared]]:
    """The oldest hero is the first."""
    if coins < 1:
        raise Refusal(Why.BAD_COUNT)
    named = {living(bestiary.on_scene(campaign, each, ruleset)).id for each in ids}
    if not (heroes := [c for c in campaign.characters if c.id in named] or campaign.party):
        raise Refusal(Why.NOBODY_TO_AWARD)
    dealt = dict(zip((hero.id for hero in heroes), shares(coins, len(heroes)), strict=True))
    for hero_id, share in dealt.items():
        campaign, _ = inventory.earn(campaign, hero_id, share, ruleset)
    return campaign, (Shared(coins, tuple((campaign.character(k), n) for k, n in dealt.items())),)


def split_purse(campaign: Campaign, action: SplitPurse, ruleset: Ruleset) -> Outcome:
    if any(campaign.fighter(hero.id) for hero in campaign.party):
        raise Refusal(Why.NO_PURSE_IN_BATTLE)
    have = campaign.purse_coins
    if not have or (coins := have if action.coins is None else action.coins) > have:
        raise Refusal(Why.TOO_FEW_COINS_IN_PILE, pile=Pile.PURSE, have=have)
    campaign, (shared,) = split(campaign, coins, action.heroes, ruleset)
    return campaign.evolve(purse_coins=have - coins), (replace(shared, purse_left=have - coins),)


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


def offer_for(item: str, count: int, ruleset: Ruleset) -> int | None:
    """What a merchant pays, who knows no more of a thing than the group does."""
    name, _ = split_tags(text := without_uses(shown(item)))
    price = read(text).price
    if price is None and (text == name or read(text).about(Topic.USES) == [*split_tags(text)[1]]):
        forms = (name, known.listed_form(name, ruleset) or name)
        wares = filter(None, (definitions.named_openly(form, ruleset) for form in forms))
        price = next((ware.price for ware in wares), None)
    return None if price is None else price * count * ruleset.inventory.sale_percent // 100


def sell(campaign: Campaign, sale: Sell | SellFor, ruleset: Ruleset) -> Outcome:
    if campaign.fighter(sale.by):
        raise Refusal(Why.NO_SHOP_IN_BATTLE)
    draft = Draft(campaign)
    items, _ = inventory.part_with(draft, sale, ruleset)
    coins = sale.coins if isinstance(sale, SellFor) else offer_for(sale.item, sale.count, ruleset)
    if coins is None:
        raise Refusal(Why.NO_PRICE, what=bare_name(sale.item))
    if not 0 <= coins <= limits.PRICE * sale.count:
        raise Refusal(Why.BAD_PRICE, limit=limits.PRICE)
    campaign, _ = inventory.earn(draft.campaign, sale.by, coins, ruleset)
    return campaign, (Sold(campaign.character(sale.by), items, coins),)


def spend(campaign: Campaign, action: Spend, ruleset: Ruleset) -> Outcome:
    """An arrow shot or a torch burnt does not fall to the ground."""
    draft = Draft(campaign)
    items, _ = inventory.part_with(draft, action, ruleset)
    owner = draft[action.by]
    draft.tell(Spent(owner, items, count_of(owner.belongings, shown(action.item))))
    return draft.outcome
