"""The actions of the fighter whose turn it is. Each costs one of the turn's actions."""

from dataclasses import replace

from rules.adventure import healing, powers
from rules.combat import backpack_search, fighters, morale
from rules.combat.battlefield import slots, stats, strike
from rules.combat.battlefield.slots import field_of
from rules.combat.battlefield.turns import go_on, skip, tell_new_fronts
from rules.model.actions.fighting import (
    AbandonSearch,
    AnswerShield,
    Attack,
    Cast,
    Defend,
    Drink,
    EndTurn,
    Fetch,
    FighterAction,
    Flee,
    Hand,
    Move,
    Step,
)
from rules.model.battle import Fighter, Out
from rules.model.campaign import Campaign
from rules.model.draft import Draft, Outcome
from rules.model.events import Guarded, Stepped
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.model.tags import Power
from rules.notation.dice import Dice

_THIS_TURN_AND_NEXT = 2


def legal_actions(campaign: Campaign, fighter_id: str, ruleset: Ruleset) -> list[FighterAction]:
    if not (fighter := campaign.fighter(fighter_id)):
        return []
    common = list(fighters.common_actions(campaign, fighter, ruleset))
    candidates = (
        *common,
        *(replace(action, aimed=True) for action in common if isinstance(action, Attack)),
        *(Step(fighter_id, slot) for slot in slots.neighbours(fighter.place)),
        Defend(fighter_id),
    )
    return fighters.allowed(candidates, lambda action: check(campaign, action, ruleset))


def check(campaign: Campaign, action: FighterAction, ruleset: Ruleset) -> None:
    if _needs_the_line(action):
        raise Refusal(Why.ONLY_IN_SKIRMISH)
    battle, fighter = field_of(campaign), fighters.fighting(campaign, action.by)
    if battle.current.id != action.by and not isinstance(action, AbandonSearch):
        raise Refusal(Why.NOT_YOUR_TURN, who=campaign.character(battle.current.id).name)
    match action:
        case Attack(by, target, aimed=aimed):
            if aimed and fighter.skips:
                raise Refusal(Why.ALREADY_AIMED)
            weapon = fighters.wielded(campaign, action, ruleset)
            strike.contest(campaign, by, target, weapon, aimed, ruleset)
        case Cast(by, power):
            powers.require_known(campaign.character(by), power)
            powers.require_ready(campaign.character(by), power)
            if foe := _foe(campaign, fighter, action, ruleset):
                strike.contest(campaign, by, foe, power, False, ruleset)
        case Hand(_, gift):
            other = fighters.fighting(campaign, gift.to)
            fighters.hand_over(campaign, gift, ruleset)
            if other.side != fighter.side or other.place not in slots.neighbours(fighter.place):
                raise Refusal(Why.NO_NEIGHBOUR, who=campaign.character(gift.to).name)
        case Step(_, slot):
            _check_step(campaign, fighter, slot)
        case Defend() if fighter.guard == _THIS_TURN_AND_NEXT:
            raise Refusal(Why.ALREADY_DEFENDING)
        case Drink(by, item):
            healing.check_dose(campaign, by, item, by, ruleset)
        case Fetch() | AbandonSearch():
            backpack_search.check(campaign, fighter, action, ruleset)
            if isinstance(action, Fetch) and battle.acted:
                raise Refusal(Why.SEARCH_NEEDS_WHOLE_TURN)


def apply(campaign: Campaign, action: FighterAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    check(campaign, action, ruleset)
    draft, battle = Draft(campaign), field_of(campaign)
    left = battle.actions - 1
    match action:
        case EndTurn():
            return skip(campaign, ruleset, dice)
        case AbandonSearch():
            backpack_search.abandon(draft, action.by)
            return draft.outcome
        case Attack(by, target, aimed=aimed):
            weapon = fighters.wielded(campaign, action, ruleset)
            strike.resolve(draft, by, target, weapon, aimed, ruleset, dice)
            if aimed:
                draft.set_fighter(by, skips=True)
        case Cast(by, power, target):
            if _spends(power, ruleset):
                powers.spend(draft, by, power)
            if foe := _foe(campaign, battle.current, action, ruleset):
                strike.resolve(draft, by, foe, power, False, ruleset, dice)
                if power.magical:
                    morale.suffer_magic(draft, by, foe)
            else:
                powers.take_effect(draft, by, power, target, dice)
        case Step(by, slot):
            draft.set_fighter(by, place=slot)
            draft.tell(Stepped(draft[by], slot))
        case Defend(by):
            draft.set_fighter(by, guard=_THIS_TURN_AND_NEXT)
            draft.tell(Guarded(draft[by], ruleset.battlefield.defence_bonus))
        case Drink(by, item):
            draft.take(healing.dose(campaign, by, item, by, ruleset, dice))
        case Fetch():
            backpack_search.begin(draft, action, ruleset, dice)
            left = 0
        case Hand(_, gift):
            draft.take(fighters.hand_over(campaign, gift, ruleset))
        case Flee(by):
            fighters.leave(draft, [by], Out.FLED)
    tell_new_fronts(draft, battle)
    draft.set_battle(actions=left, acted=True)
    return go_on(draft, ruleset, dice)


def _spends(power: Power, ruleset: Ruleset) -> bool:
    """Ruling: the text gives spells no cost, but free healing would never let a battle end."""
    return power.is_spell and bool(power.heals or ruleset.battlefield.spend_spells)


def _needs_the_line(action: FighterAction) -> bool:
    if isinstance(action, Attack | Cast | Drink | Fetch):
        return action.then is not None or (isinstance(action, Attack) and action.advantage)
    return isinstance(action, Move | AnswerShield)


def _foe(campaign: Campaign, caster: Fighter, action: Cast, ruleset: Ruleset) -> str | None:
    """Who resists the power. Nobody does if it heals, or is harmless and not aimed at an enemy."""
    target = fighters.fighting(campaign, action.target) if action.target else None
    if action.power.heals:
        return None
    harmful = stats.damage(campaign.character(caster.id), action.power, ruleset) is not None
    if harmful and not target:
        raise Refusal(Why.NEEDS_TARGET, what=action.power.name)
    return target.id if target and (harmful or target.side != caster.side) else None


def _check_step(campaign: Campaign, fighter: Fighter, slot: int) -> None:
    occupied = slots.taken(field_of(campaign), fighter.side)
    if slot not in slots.SLOTS:
        raise Refusal(Why.NO_SUCH_SLOT)
    if slot not in (near := slots.neighbours(fighter.place)):
        listed = ", ".join(map(str, near))
        raise Refusal(Why.SLOT_NOT_ADJACENT, slot=fighter.place, what=listed)
    if slot in occupied:
        raise Refusal(Why.SLOT_TAKEN, slot=slot)
