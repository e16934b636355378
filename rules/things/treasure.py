"""Treasure, the shop, and things that are used up."""

from collections.abc import Sequence

from rules.characters import bestiary
from rules.model import definitions, limits
from rules.model.actions import Buy, Grant, Sell, SellFor, Spend, SplitPurse
from rules.model.campaign import Pile
from rules.model.character import Character
from rules.model.draft import Draft, living
from rules.model.events import Bought, Granted, Shared, Sold, Spent
from rules.model.items import count_of, item_key, shown, without_uses
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Topic, read
from rules.russian.text import bare_name, split_tags
from rules.things import inventory, known


def grant(draft: Draft, to: str, gift: Grant) -> None:
    inventory.require_some(gift.items, gift.coins)
    if gift.items:
        place = gift.place or inventory.handiest(draft, to, gift.items)
        draft.tell(Granted(inventory.stow(draft, to, gift.items, place), gift.items, place))
    inventory.earn(draft, to, gift.coins)


def shares(total: int, count: int) -> list[int]:
    """What does not divide goes one each, to the first."""
    each, odd = divmod(total, count)
    return [each + (number < odd) for number in range(count)]


def split(draft: Draft, coins: int, ids: Sequence[str], purse_left: int | None = None) -> None:
    """The oldest hero is the first."""
    inventory.require_some((), coins)
    campaign = draft.campaign
    named = {living(bestiary.on_scene(campaign, each, draft.ruleset)).id for each in ids}
    if not (heroes := [c for c in campaign.characters if c.id in named] or campaign.party):
        raise Refusal(Why.NOBODY_TO_AWARD)
    dealt = []
    for hero, share in zip(heroes, shares(coins, len(heroes)), strict=True):
        draft.untold(inventory.earn, hero.id, share)
        dealt.append((draft[hero.id], share))
    draft.tell(Shared(coins, tuple(dealt), purse_left))


def split_purse(draft: Draft, action: SplitPurse) -> None:
    if any(draft.campaign.fighter(hero.id) for hero in draft.campaign.party):
        raise Refusal(Why.NO_PURSE_IN_BATTLE)
    have = draft.campaign.purse_coins
    if not have or (coins := have if action.coins is None else action.coins) > have:
        raise Refusal(Why.TOO_FEW_COINS_IN_PILE, pile=Pile.PURSE, have=have)
    split(draft, coins, action.heroes, have - coins)
    draft.set(purse_coins=have - coins)


def buy(draft: Draft, buyer: Character, order: Buy) -> None:
    """The thing is a bare name, so it follows its entry in «Справочник»."""
    living(buyer)
    ware = definitions.named(order.name, draft.ruleset, secrets=False)
    if not ware or ware.price is None:
        raise Refusal(Why.NOT_FOR_SALE, what=ware.name if ware else order.name)
    if draft.campaign.fighter(buyer.id):
        raise Refusal(Why.NO_SHOP_IN_BATTLE)
    if order.count < 1:
        raise Refusal(Why.BAD_COUNT)
    if order.count > limits.ITEMS_IN_PLACE:
        raise Refusal(Why.TOO_MANY_ITEMS, limit=limits.ITEMS_IN_PLACE)
    if (cost := ware.price * order.count) > buyer.coins:
        raise Refusal(Why.TOO_DEAR, who=buyer.name, cost=cost, have=buyer.coins)
    own = (item for item in buyer.belongings if item_key(item) == item_key(ware.name))
    items = (next(own, ware.name),) * order.count
    draft.change(buyer.id, coins=buyer.coins - cost)
    buyer = inventory.stow(draft, buyer.id, items, order.place)
    draft.tell(Bought(buyer, items, order.place, cost))


def offer_for(item: str, count: int, ruleset: Ruleset) -> int | None:
    """What a merchant pays, who knows no more of a thing than the group does."""
    name, _ = split_tags(text := without_uses(shown(item)))
    price = read(text).price
    if price is None and (text == name or read(text).about(Topic.USES) == [*split_tags(text)[1]]):
        forms = (name, known.listed_form(name, ruleset) or name)
        wares = filter(None, (definitions.named(form, ruleset, secrets=False) for form in forms))
        price = next((ware.price for ware in wares), None)
    return None if price is None else price * count * ruleset.inventory.sale_percent // 100


def sell(draft: Draft, sale: Sell | SellFor) -> None:
    if draft.campaign.fighter(sale.by):
        raise Refusal(Why.NO_SHOP_IN_BATTLE)
    items, _ = inventory.part_with(draft, sale)
    offer = offer_for(sale.item, sale.count, draft.ruleset)
    if (coins := sale.coins if isinstance(sale, SellFor) else offer) is None:
        raise Refusal(Why.NO_PRICE, what=bare_name(sale.item))
    if not 0 <= coins <= limits.PRICE * sale.count:
        raise Refusal(Why.BAD_PRICE, limit=limits.PRICE)
    draft.untold(inventory.earn, sale.by, coins)
    draft.tell(Sold(draft[sale.by], items, coins))


def spend(draft: Draft, action: Spend) -> None:
    """An arrow shot or a torch burnt does not fall to the ground."""
    items, _ = inventory.part_with(draft, action)
    owner = draft[action.by]
    draft.tell(Spent(owner, items, count_of(owner.belongings, shown(action.item))))
