"""The one entrance to the rules: an action becomes a new campaign and events, or a refusal."""

from functools import partial

from rules import growth, healing, rolls
from rules.battle import backpack_search, casting, fighters, morale, skirmish, system
from rules.characters import allies, arrivals, bestiary, edits
from rules.characters.bestiary import on_scene
from rules.effects import book, impact, owed, powers, ticks
from rules.forecast import tactics
from rules.model import actions as do
from rules.model.actions import Cast, Drink, Fetch, FighterAction, Hand, RuleAction
from rules.model.campaign import Campaign
from rules.model.character import Role
from rules.model.draft import Draft, Outcome
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice, until_a_die
from rules.things import inventory, piles, treasure, uses


def apply(campaign: Campaign, action: RuleAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    """`ruleset` is the one in force for this campaign: see `house.in_force`."""
    if isinstance(action, do.GrowthAction):
        return _growth(campaign, action, ruleset)
    if isinstance(action, do.CharacterAction):
        return morale.after_edit(_edit(campaign, action, ruleset))
    if isinstance(action, do.Give | do.Pay) and any(map(campaign.fighter, (action.by, action.to))):
        return _fight(campaign, Hand(action.by, action), ruleset, dice)
    if isinstance(action, do.CarryingAction):
        return _carry(campaign, action, ruleset)
    if isinstance(action, do.TreasureAction):
        return _treasure(campaign, action, ruleset)
    if isinstance(action, do.HealingAction):
        return _rest(campaign, action, ruleset, dice)
    if isinstance(action, do.RollAction):
        return _roll(campaign, action, ruleset, dice)
    if isinstance(action, do.EffectAction):
        return morale.after_edit(_effect(campaign, action, ruleset, dice))
    if isinstance(action, do.BattleAction):
        return _run(campaign, action, ruleset, dice)
    return _fight(campaign, action, ruleset, dice)


def check(campaign: Campaign, action: RuleAction, ruleset: Ruleset) -> None:
    """Raise the refusal that `apply` would. Every refusal comes before the first die."""
    until_a_die(partial(apply, campaign, action, ruleset))


def _growth(campaign: Campaign, action: do.GrowthAction, ruleset: Ruleset) -> Outcome:
    match action:
        case do.CreateHero(name, abilities, owner):
            return growth.create(campaign, name, abilities, owner, ruleset)
        case do.PlayAs(hero, owner):
            return growth.play_as(campaign, hero, owner)
        case do.Equip(by, kit):
            return growth.equip(
                campaign, on_scene(campaign, by, ruleset).id, ruleset.kits[kit], ruleset
            )
        case do.Award(xp, heroes):
            return growth.award(campaign, xp, heroes, ruleset)
        case do.TakeLevelsBack(who):
            return growth.take_levels_back(campaign, on_scene(campaign, who, ruleset).id, ruleset)
        case do.Choose(by, choice, text):
            return growth.choose(
                campaign, on_scene(campaign, by, ruleset).id, choice, ruleset, text
            )
        case do.Learn(by, spells):
            return powers.learn(campaign, on_scene(campaign, by, ruleset).id, spells, ruleset)
        case do.Retire(by):
            return growth.retire(campaign, on_scene(campaign, by, ruleset).id, ruleset)


def _edit(campaign: Campaign, action: do.CharacterAction, ruleset: Ruleset) -> Outcome:
    match action:
        case do.SetFields(who, values, spill, secret):
            values = edits.in_secret(bestiary.lookup(campaign, who, ruleset), values, secret)
            return (edits.edit if spill else edits.edit_to_fit)(campaign, who, values, ruleset)
        case do.IssueId(secret):
            return campaign.fresh_id(secret)[0], ()
        case do.Admit(values, role, given, secret):
            secret = secret and role is Role.TEMPLATE
            campaign, new = campaign.fresh_id(secret) if given is None else (campaign, given)
            return edits.admit(campaign, new, values, ruleset, role, secret)
        case do.RevealCreature(who):
            return bestiary.reveal(campaign, who, ruleset)
        case do.Bring(newcomers, fields):
            return arrivals.bring(campaign, newcomers, fields, ruleset)
        case do.Remove(who):
            return bestiary.remove(campaign, who, ruleset)
        case do.ChangeHealth(by, amount, relative, kind):
            draft, health = Draft(campaign), on_scene(campaign, by, ruleset).health * relative
            if kind and relative and amount < 0:
                amount = -impact.softened(draft, by, [(-amount, (kind,))], False, ruleset)
            draft.take(edits.edit(campaign, by, {"health": health + amount}, ruleset))
            return draft.outcome
        case do.Enlist(who, name):
            return allies.enlist(campaign, who, name, ruleset)
        case do.Dismiss(who):
            return allies.dismiss(campaign, who, ruleset)
        case do.SetShieldHabit(by, habit):
            return campaign.put(on_scene(campaign, by, ruleset).evolve(shield_habit=habit)), ()


def _carry(campaign: Campaign, action: do.CarryingAction, ruleset: Ruleset) -> Outcome:
    fighters.require_no_question(campaign, on_scene(campaign, action.by, ruleset))
    match action:
        case do.Take():
            return piles.take(campaign, action, ruleset)
        case do.PickUp():
            return piles.pick_up(campaign, action, ruleset)
        case do.TakeBack():
            return inventory.take_back(campaign, action, ruleset)
        case do.Put():
            return inventory.put(campaign, action, ruleset)
        case do.Drop() | do.DropCoins():
            return piles.drop(campaign, action, ruleset)
        case do.Give() | do.Pay():
            return fighters.hand_over(campaign, action, ruleset)
        case do.Loot(by, bodies):
            npcs = [body.id for body in piles.lootable(campaign, ruleset) if body.is_npc]
            return piles.loot(campaign, by, bodies or npcs, ruleset)
        case do.Sell() | do.SellFor():
            return treasure.sell(campaign, action, ruleset)
        case do.Spend():
            return treasure.spend(campaign, action, ruleset)


def _treasure(campaign: Campaign, action: do.TreasureAction, ruleset: Ruleset) -> Outcome:
    match action:
        case do.ChangeCoins(by, amount, relative):
            had = on_scene(campaign, by, ruleset).coins
            return inventory.earn(campaign, by, amount if relative else amount - had, ruleset)
        case do.Grant():
            return treasure.grant(campaign, action, ruleset)
        case do.Split(coins, heroes):
            return treasure.split(campaign, coins, heroes, ruleset)
        case do.Buy():
            return treasure.buy(campaign, action, ruleset)
        case do.FillPurse(items, coins):
            return piles.fill_purse(campaign, items, coins)
        case do.SetPurse(items, coins):
            return piles.set_purse(campaign, items, coins)
        case do.SplitPurse():
            return treasure.split_purse(campaign, action, ruleset)
        case do.ClearGround():
            return piles.clear_ground(campaign)


def _rest(campaign: Campaign, action: do.HealingAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    match action:
        case do.Night():
            return _nights(campaign, action, ruleset, dice)
        case do.FullRest(only, night):
            return _slept(healing.full_rest(campaign, only), only, night, ruleset, dice)
        case do.Shelter(since, only):
            return healing.shelter(campaign, since, only), ()
        case do.Dine(by, had):
            return healing.dine(campaign, on_scene(campaign, by, ruleset), had)
        case do.GiveMedicine(by, patient):
            dose = healing.medicine_of(on_scene(campaign, by, ruleset), ruleset)
            if patient == by:
                return _fight(campaign, Drink(by, dose), ruleset, dice)
            if campaign.fighter(by) or campaign.fighter(patient):
                raise Refusal(Why.DOSING_IN_BATTLE)
            return healing.dose(campaign, by, dose, patient, ruleset, dice)


def _nights(campaign: Campaign, rest: do.Night, ruleset: Ruleset, dice: Dice) -> Outcome:
    """Whoever dies in one night sleeps no more."""
    draft, only = Draft(campaign), rest.only
    for _ in range(rest.count):
        slept = healing.night(draft.campaign, ruleset, rest.rations, only)
        draft.take(_slept(slept, only, True, ruleset, dice))
        if only and not (only := tuple(each for each in only if draft[each].alive)):
            break
    return draft.outcome


def _slept(
    outcome: Outcome, only: tuple[str, ...], counts: bool, ruleset: Ruleset, dice: Dice
) -> Outcome:
    draft = Draft(outcome[0])
    draft.take(outcome)
    if counts and not only:
        draft.campaign = healing.mend_the_named(draft.campaign, ruleset)
    ticks.night(draft, healing.resting(draft.campaign, only), counts, ruleset, dice)
    if not only:
        draft.campaign = uses.renewed_in_piles(draft.campaign, True, ruleset)
        draft.set(mislaid=(), lookalikes=())
    return draft.outcome


def _roll(campaign: Campaign, action: do.RollAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    match action:
        case do.Check():
            return owed.check(campaign, action, ruleset, dice)
        case do.Oppose(actor, defender):
            first, second = (rolls.trying(campaign, each, ruleset) for each in (actor, defender))
            draft = Draft(campaign)
            draft.tell(rolled := rolls.opposed(first, second, ruleset, dice))
            for tried in (rolled.actor, rolled.defender):
                rolls.spend(draft, tried)
            return draft.outcome


def _effect(campaign: Campaign, action: do.EffectAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    match action:
        case do.Define(values, definition, secret):
            return book.define(campaign, definition, values, ruleset, secret)
        case do.RevealEffect(name):
            return book.reveal(campaign, name, ruleset)
        case do.Undefine(definition):
            return book.undefine(campaign, definition, ruleset)
        case do.SetHouseRule(key, value):
            return book.set_rule(campaign, key, value, ruleset)
        case do.ResetHouseRules(keys):
            return book.reset_rules(campaign, keys, ruleset)
        case do.PutOn(who, condition):
            return impact.put_on(campaign, who, condition, ruleset, dice)
        case do.TakeOff(who, name):
            return impact.take_off(campaign, who, name, ruleset)
        case do.AskRolls(checks, trap):
            return owed.ask(campaign, checks, trap, ruleset, dice)
        case do.MakeOwedRoll(by, number, specialisation):
            return owed.make(campaign, by, number, specialisation, ruleset, dice)
        case do.WaiveRolls(heroes):
            return owed.waive(campaign, heroes)


def _run(campaign: Campaign, action: do.BattleAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    match action:
        case do.StartBattle():
            return system.start(campaign, action, ruleset, dice)
        case do.Join(recruits, side):
            return system.join(campaign, recruits, side, ruleset, dice)
        case do.NoticeAmbush(leader):
            return skirmish.notice_ambush(campaign, leader, ruleset, dice)
        case do.Skip(named):
            return system.skip(campaign, named, ruleset, dice)
        case do.PlayNpcs():
            return tactics.play_npcs(campaign, ruleset, dice)
        case do.RollMorale(side):
            return morale.roll(campaign, side, ruleset, dice)
        case do.Withdraw(named, how):
            return system.withdraw(campaign, named, how, ruleset, dice)
        case do.StopBattle():
            return system.stop(campaign, ruleset)


def _fight(campaign: Campaign, action: FighterAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    """Drinking and casting also work for whoever is in no battle."""
    who = on_scene(campaign, action.by, ruleset)
    action = fighters.as_meant(campaign, action, ruleset)
    if not campaign.fighter(who.id):
        if isinstance(action, Drink):
            return healing.dose(campaign, who.id, action.item, who.id, ruleset, dice)
        if isinstance(action, Cast) and not (action.target and campaign.fighter(action.target)):
            power = casting.power_of(campaign, action, ruleset)
            powers.check_cast(campaign, who.id, power, ruleset)
            reached = casting.targets(campaign, action, ruleset)
            return powers.cast(campaign, who.id, power, reached, ruleset, dice)
        if isinstance(action, Fetch):
            backpack_search.require_battle(campaign)
    return system.of(campaign).apply(campaign, action, ruleset, dice)
