"""What both combat systems need: who fights, with what, and when a battle is over."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rules.battle import morale
from rules.characters import bestiary
from rules.effects import ticks
from rules.model import actions as do
from rules.model import gear
from rules.model.battle import Fighter, Out, Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, Outcome, battle_of, living
from rules.model.effects.stats import Term, bearing
from rules.model.events import BattleEnded, Left, SearchAbandoned, Sides
from rules.model.gear import Weapon
from rules.model.items import count_of, find, format_items, shown, without
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, fold
from rules.things import inventory, uses


def muster(draft: Draft, sides: Sequence[Sequence[do.Recruit]], ruleset: Ruleset) -> list[Fighter]:
    """Fighters in the order listed, with `place` the slot asked for or else 0."""
    listed = [(side, recruit) for side, recruits in enumerate(sides) for recruit in recruits]
    draft.campaign, ids = bestiary.summon(draft.campaign, [r.id for _, r in listed], ruleset)
    for each, (_, recruit) in zip(ids, listed, strict=True):
        character = living(draft[each])
        if recruit.coins is not None:
            character = draft.put(
                character.evolve(coins=character.coins + recruit.coins, coin_dice="")
            )
        if ids.count(each) > 1:
            raise Refusal(Why.LISTED_TWICE, who=character.name)
        if draft.campaign.fighter(each):
            raise Refusal(Why.ALREADY_FIGHTING, who=character.name)
        returns = draft.campaign.battle and draft.battle.find(each)
        if character.captive or (character.used_in_battle and not returns):
            used = character.used_in_battle if returns else ()
            draft.put(character.evolve(captive=False, used_in_battle=used))
    return [
        Fighter(id=each, side=side, place=recruit.slot or 0, leader=recruit.leader)
        for each, (side, recruit) in zip(ids, listed, strict=True)
    ]


def open_battle(
    campaign: Campaign, sides: Sequence[Sequence[do.Recruit]], ruleset: Ruleset
) -> tuple[Draft, list[Fighter]]:
    if campaign.battle:
        raise Refusal(Why.BATTLE_IS_ON)
    if not all(sides):
        raise Refusal(Why.EMPTY_SIDE)
    staying = [recruit.id for side in sides for recruit in side]
    campaign = uses.between_battles(bestiary.clear_scene(campaign, staying, ruleset), ruleset)
    draft = Draft(campaign.evolve(safe_since=None, safe_for=()))
    return draft, morale.with_leaders(draft, muster(draft, sides, ruleset))


def sides_of(draft: Draft) -> Sides:
    first, second = (tuple(draft[f.id] for f in draft.battle.standing(side)) for side in (0, 1))
    return first, second


def fighting(campaign: Campaign, character_id: str) -> Fighter:
    fighter = battle_of(campaign).find(character_id)
    if fighter and not fighter.out:
        return fighter
    raise Refusal(Why.NOT_FIGHTING, who=living(campaign.character(character_id)).name)


def require_no_question(campaign: Campaign, character: Character) -> None:
    """Whoever is asked about their shield answers before moving any of their things."""
    question = campaign.battle.question if isinstance(campaign.battle, Skirmish) else None
    if question and question.target == character.id:
        raise Refusal(Why.SHIELD_PENDING, who=character.name)


def enemy(campaign: Campaign, fighter: Fighter, target_id: str) -> Fighter:
    target = fighting(campaign, target_id)
    if target.side == fighter.side:
        raise Refusal(Why.OWN_SIDE, who=campaign.character(target_id).name)
    return target


def _meant(campaign: Campaign, owner: Character, item: str, ruleset: Ruleset) -> str:
    """The thing as its owner truly has it: to players, a cursed one is only its bare name."""
    things = inventory.at_hand(campaign, owner, ruleset)
    if found := find(things, item) or find(owner.belongings, item):
        return found
    things += owner.belongings
    return next((each for each in things if fold(bare_name(each)) == fold(item)), item)


def as_meant(campaign: Campaign, action: do.FighterAction, ruleset: Ruleset) -> do.FighterAction:
    if not isinstance(action, do.Drink | do.Fetch):
        return action
    return replace(
        action, item=_meant(campaign, campaign.character(action.by), action.item, ruleset)
    )


def wielded(campaign: Campaign, attack: do.Attack, ruleset: Ruleset) -> Weapon:
    """A weapon on the belt serves as well as one in hand, if the hands could hold it."""
    attacker = campaign.character(attack.by)
    if attack.weapon is None:
        return gear.weapon(attacker, ruleset)
    if attack.weapon == do.FISTS:
        return gear.UNARMED
    item = _meant(campaign, attacker, attack.weapon, ruleset)
    if not (weapon := gear.as_weapon(item, ruleset)):
        raise Refusal(Why.NOT_A_WEAPON, what=bare_name(item))
    inventory.require_at_hand(campaign, attacker, item, ruleset)
    if weapon.two_handed and (shield := gear.shield(attacker, ruleset)):
        raise Refusal(
            Why.HANDS_FULL, who=attacker.name, what=format_items(map(shown, [shield, item]))
        )
    return weapon


def note_mark(draft: Draft, fighter: Fighter, target: str | None) -> None:
    if target and target != fighter.mark and draft[fighter.id].is_npc:
        draft.set_fighter(fighter.id, mark=target)


def hand_over(campaign: Campaign, gift: do.Give | do.Pay, ruleset: Ruleset) -> Outcome:
    if isinstance(gift, do.Pay):
        return inventory.pay(campaign, gift.by, gift.to, gift.coins, ruleset)
    return inventory.give(campaign, gift, ruleset)


def leave(draft: Draft, ids: Sequence[str], how: Out) -> None:
    for each in ids:
        fighting(draft.campaign, each)
        _take_out(draft, each, how)
        if how is Out.SURRENDERED:
            draft.put(draft[each].evolve(captive=True))
    draft.tell(Left(tuple(draft[each] for each in ids), how))


def risen(draft: Draft) -> list[Fighter]:
    """The fallen whose health was set above zero."""
    return [f for f in draft.battle.fighters if f.out is Out.FALLEN and draft[f.id].health]


def take_stock(draft: Draft, ruleset: Ruleset) -> bool:
    """Bring the battle in line with its characters. False when that has ended it."""
    cast, sides = {character.id: character for character in draft.campaign.characters}, set()
    for fighter in draft.battle.standing():
        character = cast[fighter.id]
        if not character.health:
            _take_out(draft, fighter.id, Out.FALLEN)
            continue
        sides.add(fighter.side)
        if fighter.search and not count_of(
            inventory.packed(character, ruleset), fighter.search.item
        ):
            draft.set_fighter(fighter.id, search=None)
            draft.tell(SearchAbandoned(character))
        if fighter.found and (gone := without(fighter.found, inventory.packed(character, ruleset))):
            draft.set_fighter(fighter.id, found=without(fighter.found, gone))
    if len(sides) == 2:
        morale.review(draft)
        return True
    close(draft, BattleEnded(tuple(draft[f.id] for f in draft.battle.standing())), ruleset)
    return False


def close(draft: Draft, ended: BattleEnded, ruleset: Ruleset) -> None:
    draft.tell(ended)
    ticks.end_battle(draft, [fighter.id for fighter in draft.battle.fighters])
    draft.campaign = uses.between_battles(draft.campaign.evolve(battle=None), ruleset)


def kept_from_acting(draft: Draft, fighter_id: str, ruleset: Ruleset) -> Term | None:
    return bearing(draft.campaign.character(fighter_id), ruleset).skips


def helpless(draft: Draft, ruleset: Ruleset) -> dict[str, Term]:
    """Who on the scene loses their turns, and to what."""
    cast = draft.campaign.characters
    return {each.id: cause for each in cast if (cause := bearing(each, ruleset).skips)}


def stalls(draft: Draft, unable: Collection[str]) -> bool:
    """Whether nobody can act. Such a battle waits for the GM."""
    stalled = bool(unable) and all(f.out or f.id in unable for f in draft.battle.fighters)
    if stalled != draft.battle.stalled:
        draft.set_battle(stalled=stalled)
    return stalled


def require_able(campaign: Campaign) -> None:
    if battle_of(campaign).stalled:
        raise Refusal(Why.NOBODY_CAN_ACT)


def _take_out(draft: Draft, fighter_id: str, how: Out) -> None:
    draft.set_fighter(fighter_id, out=how, search=None, found=(), guard=0)
    if how is Out.FALLEN:
        ticks.end_battle(draft, [fighter_id], keep_uses=True)


def names(characters: Iterable[Character]) -> str:
    return ", ".join(character.name for character in characters)
