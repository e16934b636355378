"""The actions of the fighter whose turn it is. Each costs one of the turn's actions."""

from rules import healing
from rules.battle import backpack_search, casting, fighters, morale
from rules.battle.battlefield import slots, stats, strike
from rules.battle.battlefield.slots import field_of
from rules.battle.battlefield.turns import go_on, skip, tell_new_fronts
from rules.characters import bearing
from rules.effects import powers, ticks
from rules.model import actions as do
from rules.model.battle import Fighter
from rules.model.campaign import Campaign
from rules.model.draft import Draft
from rules.model.events import Guarded, Stepped
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.things import inventory, uses

_THIS_TURN_AND_NEXT = 2


def check(campaign: Campaign, action: do.FighterAction, ruleset: Ruleset) -> None:
    if _needs_the_line(action):
        raise Refusal(Why.ONLY_IN_SKIRMISH)
    battle, fighter = field_of(campaign), fighters.fighting(campaign, action.by)
    if not isinstance(action, do.AbandonSearch):
        fighters.require_able(campaign)
        if battle.current.id != action.by:
            raise Refusal(Why.NOT_YOUR_TURN, who=campaign.character(battle.current.id).name)
    match action:
        case do.Attack(by, target, aimed=aimed):
            if aimed and fighter.skips:
                raise Refusal(Why.ALREADY_AIMED)
            weapon = fighters.wielded(campaign, action, ruleset)
            strike.between(campaign, by, target, weapon, aimed, ruleset)
        case do.Cast(by):
            power = casting.power_of(campaign, action, ruleset)
            powers.require_ready(campaign, campaign.character(by), power, ruleset)
            for foe in _reached(campaign, fighter, action, ruleset)[0]:
                strike.between(campaign, by, foe, power, False, ruleset)
        case do.Hand(_, gift):
            other = fighters.fighting(campaign, gift.to)
            inventory.hand_over(Draft(campaign, ruleset), gift)
            if other.side != fighter.side or other.place not in slots.neighbours(fighter.place):
                raise Refusal(Why.NO_NEIGHBOUR, who=campaign.character(gift.to).name)
        case do.Step(_, slot):
            _check_step(campaign, fighter, slot)
        case do.Defend() if fighter.guard == _THIS_TURN_AND_NEXT:
            raise Refusal(Why.ALREADY_DEFENDING)
        case do.Drink(by, item):
            healing.check_dose(campaign, by, item, by, ruleset)
        case do.Fetch() | do.AbandonSearch():
            backpack_search.check(campaign, fighter, action, ruleset)
            if isinstance(action, do.Fetch) and battle.acted:
                raise Refusal(Why.SEARCH_NEEDS_WHOLE_TURN)
        case _:
            pass


def apply(draft: Draft, action: do.FighterAction) -> None:
    check(draft.campaign, action, draft.ruleset)
    battle = field_of(draft.campaign)
    match action:
        case do.EndTurn():
            skip(draft)
            return
        case do.AbandonSearch():
            backpack_search.abandon(draft, action.by)
            return
        case do.Attack(by, target, aimed=aimed):
            weapon = fighters.wielded(draft.campaign, action, draft.ruleset)
            bearing.spend(draft, by, strike.resolve(draft, by, target, weapon, aimed))
            uses.throw(draft, by, weapon)
            if aimed:
                draft.set_fighter(by, skips=True)
        case do.Cast():
            _cast(draft, action)
        case do.Step(by, slot):
            draft.set_fighter(by, place=slot)
            draft.tell(Stepped(draft[by], slot))
        case do.Defend(by):
            draft.set_fighter(by, guard=_THIS_TURN_AND_NEXT)
            draft.tell(Guarded(draft[by], draft.ruleset.battlefield.defence_bonus))
        case _:
            fighters.act(draft, action)
    fighters.note_mark(draft, battle.current, action)
    ticks.note_fresh(draft, action.by)
    tell_new_fronts(draft, battle)
    draft.set_battle(actions=0 if isinstance(action, do.Fetch) else battle.actions - 1, acted=True)
    go_on(draft)


def _cast(draft: Draft, action: do.Cast) -> None:
    by, power = action.by, casting.power_of(draft.campaign, action, draft.ruleset)
    foes, willing = _reached(draft.campaign, draft.fighter(by), action, draft.ruleset)
    terms = [t for foe in foes for t in strike.resolve(draft, by, foe, power, False)]
    bearing.spend(draft, by, terms)
    for foe in foes if power.magical else ():
        morale.suffer_magic(draft, by, foe)
    if willing or not foes:
        powers.take_effect(draft, by, power, willing)
    # Ruling: the text gives spells no cost, but free healing would never let a battle end.
    heals = power.heals or any(tick.heals for tick in power.traits.ticks)
    powers.spend(draft, by, power, bool(heals or draft.ruleset.battlefield.spend_spells))


def _needs_the_line(action: do.FighterAction) -> bool:
    if isinstance(action, do.Attack | do.Cast | do.Drink | do.Fetch):
        return action.then is not None or (isinstance(action, do.Attack) and action.advantage)
    return isinstance(action, do.Move | do.AnswerShield)


def _reached(
    campaign: Campaign, caster: Fighter, action: do.Cast, ruleset: Ruleset
) -> tuple[list[str], list[str]]:
    """Who resists the power, and who takes it with no roll: a friendly one, or a harmless one
    from their own side."""
    power = casting.power_of(campaign, action, ruleset)
    reached = casting.targets(campaign, action, ruleset)
    if power.friendly:
        powers.require_need(campaign, power, reached)
        return [], reached
    harmful = casting.is_hostile(power) or stats.blow(campaign.character(caster.id), power, ruleset)
    if harmful and not reached:
        raise Refusal(Why.NEEDS_TARGET, what=power.name)
    foes = [e for e in reached if harmful or fighters.fighting(campaign, e).side != caster.side]
    return foes, [each for each in reached if each not in foes]


def _check_step(campaign: Campaign, fighter: Fighter, slot: int) -> None:
    if slot not in slots.SLOTS:
        raise Refusal(Why.NO_SUCH_SLOT)
    if slot not in (near := slots.neighbours(fighter.place)):
        raise Refusal(Why.SLOT_NOT_ADJACENT, slot=fighter.place, what=", ".join(map(str, near)))
    if slot in field_of(campaign).taken(fighter.side):
        raise Refusal(Why.SLOT_TAKEN, slot=slot)
