"""Digging in the backpack during a battle."""

from rules.model import gear
from rules.model.actions import AbandonSearch, Fetch
from rules.model.battle import Fighter, Search
from rules.model.campaign import Campaign
from rules.model.character import Place
from rules.model.draft import Draft
from rules.model.events import SearchAbandoned, SearchBegan, Searched
from rules.model.items import count_of, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name
from rules.things import inventory


def require_battle(campaign: Campaign) -> None:
    if not campaign.battle:
        raise Refusal(Why.SEARCH_OUT_OF_BATTLE)


def check(
    campaign: Campaign, fighter: Fighter, action: Fetch | AbandonSearch, ruleset: Ruleset
) -> None:
    owner = campaign.character(fighter.id)
    if isinstance(action, AbandonSearch):
        if not fighter.search:
            raise Refusal(Why.NOT_SEARCHING, who=owner.name)
    elif not count_of(without(inventory.packed(owner, ruleset), fighter.found), action.item):
        raise Refusal(Why.NOT_IN_BACKPACK, what=bare_name(action.item))


def begin(draft: Draft, action: Fetch) -> None:
    rounds = draft.dice.roll(draft.ruleset.inventory.search_die)
    draft.set_fighter(action.by, search=Search(item=action.item, rounds=rounds))
    draft.tell(SearchBegan(draft[action.by], action.item, rounds))
    go_on(draft, action.by, announce=False)


def abandon(draft: Draft, fighter_id: str) -> None:
    draft.set_fighter(fighter_id, search=None)
    draft.tell(SearchAbandoned(draft[fighter_id]))


def review(draft: Draft, fighter: Fighter) -> None:
    """What has left the backpack is neither looked for nor found."""
    packed = inventory.packed(draft[fighter.id], draft.ruleset)
    if fighter.search and not count_of(packed, fighter.search.item):
        abandon(draft, fighter.id)
    if gone := without(fighter.found, packed):
        draft.set_fighter(fighter.id, found=without(fighter.found, gone))


def go_on(draft: Draft, fighter_id: str, announce: bool = True) -> None:
    """Spend one round. The find goes to a free hand or the belt, or waits atop the backpack."""
    fighter, owner = draft.fighter(fighter_id), draft[fighter_id]
    if not fighter.search:
        return
    item, left = fighter.search.item, fighter.search.rounds - 1
    draft.set_fighter(fighter_id, search=Search(item=item, rounds=left) if left else None)
    if left:
        if announce:
            draft.tell(Searched(owner, item, left))
        return
    for place in (Place.HANDS, Place.BELT):
        items, overflow = gear.pack((*owner.items(place), item), place, draft.ruleset)
        if not overflow:
            source = Place.BACKPACK if count_of(owner.backpack, item) else Place.WORN
            owner = owner.holding(source, without(owner.items(source), [item]))
            draft.tell(Searched(draft.put(owner.holding(place, items)), item, 0, place))
            return
    draft.set_fighter(fighter_id, found=(*fighter.found, item))
    draft.tell(Searched(owner, item, 0))
