"""A thing's uses and charges. What is left stands among its tags, so it goes with the thing."""

from rules.model import gear
from rules.model.campaign import Pile
from rules.model.character import Character, Items, Place
from rules.model.draft import Draft
from rules.model.events import Used
from rules.model.gear import Weapon
from rules.model.items import item_key, with_uses, without_uses
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import WEAPONS, Traits, read, tagged
from rules.russian.text import bare_name, counted
from rules.things import inventory


def _limits(item: str, ruleset: Ruleset) -> Traits:
    power = gear.power_of(item, ruleset)
    return power.traits if power else gear.traits(item, ruleset)


def left(item: str, ruleset: Ruleset) -> int | None:
    """Until the night or the battle's end. None: it has no such limit."""
    if not (uses := _limits(item, ruleset).uses):
        return None
    stated = read(item).left
    return uses.times if stated is None else min(stated, uses.times)


def require_left(item: str, ruleset: Ruleset) -> None:
    if (uses := _limits(item, ruleset).uses) and not left(item, ruleset):
        why = Why.NO_USES_TODAY if uses.daily else Why.NO_USES_IN_BATTLE
        raise Refusal(why, what=bare_name(item))


def spend(draft: Draft, owner_id: str, item: str) -> None:
    """One use of this very thing. The last charge takes the thing, and so does a use of one that
    has no limits."""
    owner, own, times = draft[owner_id], _limits(item, draft.ruleset), left(item, draft.ruleset)
    if own.charges == 1 or not (own.charges or own.uses):
        inventory.remove(draft, owner_id, item)
        if own.charges:
            draft.tell(Used(draft[owner_id], item, 0, None))
        return
    after = _with_charges(item, own.charges - 1) if own.charges else item
    after = after if times is None else with_uses(after, times - 1)
    # Ruling: of like things, the one that is nearest to hand is used.
    _, place = inventory.within_reach(draft, owner_id, item, tuple(Place))
    owner = draft.put(owner.holding(place, _replaced(owner.items(place), item, after)))
    if (fighter := draft.campaign.fighter(owner_id)) and place not in (Place.HANDS, Place.BELT):
        draft.set_fighter(owner_id, found=_replaced(fighter.found, item, after))
    if not own.secret:
        draft.tell(Used(owner, after, own.charges and own.charges - 1, times and times - 1))


def throw(draft: Draft, owner_id: str, weapon: Weapon) -> None:
    """After a strike with it, hit or miss."""
    if weapon.item and weapon.traits.single_use and weapon.traits.kind in WEAPONS:
        # One that has a twin on the belt or at hand leaves the hand armed.
        inventory.remove(draft, owner_id, weapon.item)
        draft.tell(Used(draft[owner_id], weapon.item, 0, None))


def renew(draft: Draft, owner: Character, daily: bool) -> None:
    """Its things get their uses back: all, or only those counted by the battle."""
    if any("осталось" in item for item in owner.belongings):
        fresh = {p.value: _renewed(owner.items(p), daily, draft.ruleset) for p in Place}
        draft.put(owner.evolve(**fresh))


def between_battles(draft: Draft) -> None:
    """As one begins or ends."""
    for each in draft.campaign.characters:
        renew(draft, each, daily=False)
    renew_in_piles(draft, daily=False)


def renew_in_piles(draft: Draft, daily: bool) -> None:
    for pile in Pile:
        items, _ = draft.campaign.pile(pile)
        if any("осталось" in item for item in items):
            draft.set(**{pile.value: _renewed(items, daily, draft.ruleset)})


def _renewed(items: Items, daily: bool, ruleset: Ruleset) -> Items:
    def fresh(item: str) -> str:
        uses = _limits(item, ruleset).uses
        return without_uses(item) if uses and (daily or not uses.daily) else item

    return tuple(map(fresh, items))


def _with_charges(item: str, charges: int) -> str:
    """Beside a bare name it is the only tag, and «Справочник» still gives the others."""
    count = counted(charges, "заряд", "заряда", "зарядов")
    written = [tag for tag, _ in read(without_uses(item)).written]
    tags = [count if read(tagged("_", [tag])).charges else tag for tag in written]
    return tagged(bare_name(item), tags or [count])


def _replaced(items: Items, old: str, new: str) -> Items:
    at = max((n for n, item in enumerate(items) if item_key(item) == item_key(old)), default=None)
    return items if at is None else (*items[:at], new, *items[at + 1 :])
