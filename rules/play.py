"""The one entrance to the rules: an action becomes a new campaign and events, or a refusal."""

from contextlib import suppress
from functools import partial

from rules import growth, healing, rolls
from rules.battle import backpack_search, casting, fighters, morale, system
from rules.battle.skirmish.rounds import notice_ambush
from rules.characters import allies, arrivals, bestiary, edits
from rules.effects import book, impact, owed, powers
from rules.forecast import tactics
from rules.model import actions as do
from rules.model.campaign import Campaign
from rules.model.character import Role
from rules.model.draft import Draft, Outcome
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import NO_DICE, Dice, WouldRoll
from rules.things import inventory, piles, treasure


def apply(campaign: Campaign, action: do.RuleAction, ruleset: Ruleset, dice: Dice) -> Outcome:
    """`ruleset` is the one in force for this campaign: see `house.in_force`."""
    draft = Draft(campaign, ruleset, dice)
    on_scene = partial(bestiary.on_scene, campaign, ruleset=ruleset)
    if isinstance(action, do.Give | do.Pay) and any(map(campaign.fighter, (action.by, action.to))):
        action = do.Hand(action.by, action)
    elif isinstance(action, do.CarryingAction):
        fighters.require_no_question(campaign, on_scene(action.by))
    match action:
        case _ if isinstance(action, do.FighterAction):
            _fight(draft, action)

        case do.Check():
            owed.check(draft, action)
        case do.Oppose(actor, defender):
            rolls.oppose(draft, actor, defender)

        case do.SetFields(who, values, spill, secret):
            values = edits.in_secret(bestiary.lookup(campaign, who, ruleset), values, secret)
            (edits.edit if spill else edits.edit_to_fit)(draft, who, values)
        case do.ChangeHealth(by, amount, relative, kind):
            health = on_scene(by).health
            if kind and relative and amount < 0:
                amount = -impact.softened(draft, by, [(-amount, (kind,))], False)
            edits.edit(draft, by, {"health": health + amount if relative else amount})
        case do.IssueId(secret):
            draft.fresh_id(secret)
        case do.Admit(values, role, given, secret):
            secret = secret and role is Role.TEMPLATE
            new = draft.fresh_id(secret) if given is None else given
            edits.admit(draft, new, values, role, secret)
        case do.RevealCreature(who):
            bestiary.reveal(draft, who)
        case do.Bring(newcomers, fields):
            arrivals.bring(draft, newcomers, fields)
        case do.Remove(who):
            bestiary.remove(draft, who)
        case do.Enlist(who, name):
            allies.enlist(draft, who, name)
        case do.Dismiss(who):
            allies.dismiss(draft, who)
        case do.SetShieldHabit(by, habit):
            draft.put(on_scene(by).evolve(shield_habit=habit))

        case do.ChangeCoins(by, amount, relative):
            had = on_scene(by).coins
            inventory.earn(draft, by, amount if relative else amount - had)
        case do.Take():
            piles.take(draft, action)
        case do.PickUp():
            piles.pick_up(draft, action)
        case do.TakeBack():
            inventory.take_back(draft, action)
        case do.Put():
            inventory.put(draft, action)
        case do.Drop() | do.DropCoins():
            piles.drop(draft, action)
        case do.Give() | do.Pay():
            inventory.hand_over(draft, action)
        case do.Loot(by, bodies):
            npcs = [body.id for body in piles.lootable(campaign, ruleset) if body.is_npc]
            piles.loot(draft, by, bodies or npcs)
        case do.Sell() | do.SellFor():
            treasure.sell(draft, action)
        case do.Spend():
            treasure.spend(draft, action)
        case do.Grant(to):
            treasure.grant(draft, on_scene(to).id, action)
        case do.Split(coins, heroes):
            treasure.split(draft, coins, heroes)
        case do.Buy(by):
            treasure.buy(draft, on_scene(by), action)
        case do.FillPurse(items, coins):
            piles.fill_purse(draft, items, coins)
        case do.SetPurse(items, coins):
            piles.set_purse(draft, items, coins)
        case do.SplitPurse():
            treasure.split_purse(draft, action)
        case do.ClearGround():
            piles.clear_ground(draft)

        case do.StartBattle():
            system.start(draft, action)
        case do.Join(recruits, side):
            system.join(draft, recruits, side)
        case do.NoticeAmbush(leader):
            notice_ambush(draft, leader)
        case do.Skip(named):
            system.skip(draft, named)
        case do.PlayNpcs():
            tactics.play_npcs(draft)
        case do.RollMorale(side):
            morale.roll(draft, side)
        case do.Withdraw(named, how):
            system.withdraw(draft, named, how)
        case do.StopBattle():
            system.stop(draft)

        case do.CreateHero(name, abilities, owner):
            growth.create(draft, name, abilities, owner)
        case do.PlayAs(hero, owner):
            growth.play_as(draft, hero, owner)
        case do.Equip(by, kit):
            growth.equip(draft, on_scene(by), ruleset.kits[kit])
        case do.Award(xp, heroes):
            growth.award(draft, xp, heroes)
        case do.TakeLevelsBack(who):
            growth.take_levels_back(draft, on_scene(who).id)
        case do.Choose(by, choice, text):
            growth.choose(draft, on_scene(by).id, choice, text)
        case do.Learn(by, spells):
            powers.learn(draft, on_scene(by).id, spells)
        case do.Retire(by):
            growth.retire(draft, on_scene(by).id)

        case do.Night(rations, only, count):
            healing.nights(draft, rations, only, count)
        case do.FullRest(only, night):
            healing.full_rest(draft, only, night)
        case do.Shelter(since, only):
            healing.shelter(draft, since, only)
        case do.Dine(by, had):
            healing.dine(draft, on_scene(by), had)
        case do.GiveMedicine(by, patient):
            dose = healing.medicine_of(on_scene(by), ruleset)
            if patient == by:
                _fight(draft, do.Drink(by, dose))
            elif campaign.fighter(by) or campaign.fighter(patient):
                raise Refusal(Why.DOSING_IN_BATTLE)
            else:
                healing.dose(draft, by, dose, patient)

        case do.Define(values, definition, secret):
            book.define(draft, definition, values, secret)
        case do.RevealEffect(name):
            book.reveal(draft, name)
        case do.Undefine(definition):
            book.undefine(draft, definition)
        case do.SetHouseRule(key, value):
            book.set_rule(draft, key, value)
        case do.ResetHouseRules(keys):
            book.reset_rules(draft, keys)
        case do.PutOn(who, condition):
            impact.put_on(draft, on_scene(who), condition)
        case do.TakeOff(who, condition_name):
            impact.take_off(draft, on_scene(who), condition_name)
        case do.AskRolls(checks, trap):
            owed.ask(draft, checks, trap)
        case do.MakeOwedRoll(by, number, specialisation):
            owed.make(draft, on_scene(by), number, specialisation)
        case do.WaiveRolls(heroes):
            owed.waive(draft, heroes)
    if campaign.battle and isinstance(action, do.CharacterAction | do.EffectAction):
        morale.after_edit(draft)
    return draft.outcome


def check(campaign: Campaign, action: do.RuleAction, ruleset: Ruleset) -> None:
    """Raise the refusal that `apply` would. Every refusal comes before the first die."""
    with suppress(WouldRoll):
        apply(campaign, action, ruleset, NO_DICE)


def _fight(draft: Draft, action: do.FighterAction) -> None:
    """Drinking and casting also work for whoever is in no battle."""
    campaign, ruleset = draft.campaign, draft.ruleset
    outside = not campaign.fighter(bestiary.on_scene(campaign, action.by, ruleset).id)
    match action := fighters.as_meant(campaign, action, ruleset):
        case do.Drink(by, item) if outside:
            healing.dose(draft, by, item, by)
        case do.Cast(by, _, target) if outside and not (target and campaign.fighter(target)):
            power = casting.power_of(campaign, action, ruleset)
            powers.check_cast(campaign, by, power, ruleset)
            powers.cast(draft, by, power, casting.targets(campaign, action, ruleset))
        case _:
            if isinstance(action, do.Fetch):
                backpack_search.require_battle(campaign)
            system.of(campaign).apply(draft, action)
