"""What both combat systems need: who fights, with what, and when a battle is over."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules import healing
from rules.battle import backpack_search, morale
from rules.characters import bestiary
from rules.effects import ticks
from rules.model import actions as do
from rules.model import gear
from rules.model.battle import Fighter, Out
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.draft import Draft, battle_of, living
from rules.model.effects.stats import Term, bearing
from rules.model.events import BattleEnded, Left
from rules.model.gear import Weapon
from rules.model.items import find, format_shown
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.russian.text import bare_name, fold
from rules.things import inventory, uses


def muster(draft: Draft, sides: Sequence[Sequence[do.Recruit]]) -> list[Fighter]:
    """Fighters in the order listed, with `place` the slot asked for or else 0."""
    listed = [(side, recruit) for side, recruits in enumerate(sides) for recruit in recruits]
    ids, mustered = bestiary.summon(draft, [recruit.id for _, recruit in listed]), []
    for each, (side, recruit) in zip(ids, listed, strict=True):
        character = living(draft[each])
        if recruit.coins is not None:
            draft.change(each, coins=character.coins + recruit.coins, coin_dice="")
        if ids.count(each) > 1:
            raise Refusal(Why.LISTED_TWICE, who=character.name)
        if draft.campaign.fighter(each):
            raise Refusal(Why.ALREADY_FIGHTING, who=character.name)
        returns = draft.campaign.battle and draft.battle.find(each)
        if character.captive or (character.used_in_battle and not returns):
            used = character.used_in_battle if returns else ()
            draft.change(each, captive=False, used_in_battle=used)
        mustered.append(Fighter(id=each, side=side, place=recruit.slot or 0, leader=recruit.leader))
    return mustered


def open_battle(draft: Draft, sides: Sequence[Sequence[do.Recruit]]) -> list[Fighter]:
    if draft.campaign.battle:
        raise Refusal(Why.BATTLE_IS_ON)
    if not all(sides):
        raise Refusal(Why.EMPTY_SIDE)
    bestiary.clear_scene(draft, [recruit.id for side in sides for recruit in side])
    uses.between_battles(draft)
    draft.set(safe_since=None, safe_for=())
    return morale.with_leaders(draft, muster(draft, sides))


def fighting(campaign: Campaign, character_id: str) -> Fighter:
    fighter = battle_of(campaign).find(character_id)
    if fighter and not fighter.out:
        return fighter
    raise Refusal(Why.NOT_FIGHTING, who=living(campaign.character(character_id)).name)


def require_no_question(campaign: Campaign, character: Character) -> None:
    """Whoever is asked about their shield answers before moving any of their things."""
    if campaign.question and campaign.question.target == character.id:
        raise Refusal(Why.SHIELD_PENDING, who=character.name)


def enemy(campaign: Campaign, fighter: Fighter, target_id: str) -> Fighter:
    target = fighting(campaign, target_id)
    if target.side == fighter.side:
        raise Refusal(Why.OWN_SIDE, who=campaign.character(target_id).name)
    return target


def _meant(campaign: Campaign, owner_id: str, item: str, ruleset: Ruleset) -> str:
    """The thing as its owner truly has it: to players, a cursed one is only its bare name."""
    things = inventory.at_hand(campaign, owner := campaign.character(owner_id), ruleset)
    if found := find(things, item) or find(owner.belongings, item):
        return found
    things += owner.belongings
    return next((each for each in things if fold(bare_name(each)) == fold(item)), item)


def as_meant(campaign: Campaign, action: do.FighterAction, ruleset: Ruleset) -> do.FighterAction:
    if not isinstance(action, do.Drink | do.Fetch):
        return action
    return replace(action, item=_meant(campaign, action.by, action.item, ruleset))


def wielded(campaign: Campaign, attack: do.Attack, ruleset: Ruleset) -> Weapon:
    """A weapon on the belt serves as well as one in hand, if the hands could hold it."""
    attacker = campaign.character(attack.by)
    if attack.weapon is None:
        return gear.weapon(attacker, ruleset)
    if attack.weapon == do.FISTS:
        return gear.UNARMED
    item = _meant(campaign, attack.by, attack.weapon, ruleset)
    if not (weapon := gear.as_weapon(item, ruleset)):
        raise Refusal(Why.NOT_A_WEAPON, what=bare_name(item))
    inventory.require_at_hand(campaign, attacker, item, ruleset)
    if weapon.two_handed and (shield := gear.shield(attacker, ruleset)):
        raise Refusal(Why.HANDS_FULL, who=attacker.name, what=format_shown([shield, item]))
    return weapon


def note_mark(draft: Draft, fighter: Fighter, action: do.FighterAction) -> None:
    target = action.target if isinstance(action, do.Attack | do.Cast) else None
    if target and target != fighter.mark and draft[fighter.id].is_npc:
        draft.set_fighter(fighter.id, mark=target)


def act(draft: Draft, action: do.FighterAction) -> None:
    """What is done in the same way under both systems."""
    if isinstance(action, do.Drink):
        healing.dose(draft, action.by, action.item, action.by)
    elif isinstance(action, do.Fetch):
        backpack_search.begin(draft, action)
    elif isinstance(action, do.Hand):
        inventory.hand_over(draft, action.gift)
    elif isinstance(action, do.Flee):
        leave(draft, [action.by], Out.FLED)


def leave(draft: Draft, ids: Sequence[str], how: Out) -> None:
    for each in ids:
        fighting(draft.campaign, each)
        _take_out(draft, each, how)
        if how is Out.SURRENDERED:
            draft.change(each, captive=True)
    draft.tell(Left(tuple(draft[each] for each in ids), how))


def risen(draft: Draft) -> list[Fighter]:
    """The fallen whose health was set above zero."""
    return [f for f in draft.battle.fighters if f.out is Out.FALLEN and draft[f.id].health]


def take_stock(draft: Draft) -> bool:
    """Bring the battle in line with its characters. False when that has ended it."""
    cast, sides = {character.id: character for character in draft.campaign.characters}, set()
    for fighter in draft.battle.standing():
        if not cast[fighter.id].health:
            _take_out(draft, fighter.id, Out.FALLEN)
            continue
        sides.add(fighter.side)
        if fighter.search or fighter.found:
            backpack_search.review(draft, fighter)
    if len(sides) == 2:
        morale.review(draft)
        return True
    close(draft, BattleEnded(tuple(draft[f.id] for f in draft.battle.standing())))
    return False


def close(draft: Draft, ended: BattleEnded) -> None:
    draft.tell(ended)
    ticks.end_battle(draft, [fighter.id for fighter in draft.battle.fighters])
    draft.set(battle=None)
    uses.between_battles(draft)


def kept_from_acting(draft: Draft, fighter_id: str) -> Term | None:
    return bearing(draft[fighter_id], draft.ruleset).skips


def helpless(draft: Draft) -> dict[str, Term]:
    """Who on the scene loses their turns, and to what."""
    cast = draft.campaign.characters
    return {each.id: cause for each in cast if (cause := bearing(each, draft.ruleset).skips)}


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
