"""One fighter's turn: a move and an action, and the action ends it."""

from rules import healing
from rules.battle import backpack_search, casting, fighters, morale
from rules.battle.skirmish import attack, line
from rules.battle.skirmish.line import skirmish_of
from rules.battle.skirmish.rounds import awaited, finish, go_on
from rules.effects import powers, ticks
from rules.model import actions as do
from rules.model.battle import Fighter
from rules.model.campaign import Campaign
from rules.model.character import names_of
from rules.model.draft import Draft
from rules.model.events import Passed
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.things import inventory


def check(campaign: Campaign, action: do.FighterAction, ruleset: Ruleset) -> None:
    if isinstance(action, do.Step | do.Defend) or (isinstance(action, do.Attack) and action.aimed):
        raise Refusal(Why.ONLY_ON_FIELD)
    fighter = fighters.fighting(campaign, action.by)
    if not isinstance(action, do.AbandonSearch):
        _require_turn(campaign, fighter, action)
    match action:
        case do.Move():
            line.measure(campaign, fighter, action, ruleset.skirmish.move, ruleset)
        case do.Attack():
            fighter = _check_attack(campaign, fighter, action, ruleset)
        case do.Cast(by):
            power = casting.power_of(campaign, action, ruleset)
            powers.check_cast(campaign, by, power, ruleset)
            fighter, _, reached = _close_in(campaign, fighter, action, ruleset)
            powers.require_need(campaign, power, reached)
        case do.Drink(by, item):
            healing.check_dose(campaign, by, item, by, ruleset)
        case do.Fetch() | do.AbandonSearch():
            backpack_search.check(campaign, fighter, action, ruleset)
        case do.Hand(_, gift):
            inventory.hand_over(Draft(campaign, ruleset), gift)
            gap = line.gap(fighter, fighters.fighting(campaign, gift.to))
            if gap > (reach := ruleset.skirmish.reach):
                who = campaign.character(gift.to).name
                raise Refusal(Why.TOO_FAR_TO_GIVE, who=who, gap=gap, limit=reach)
        case _:
            pass
    if isinstance(action, do.Attack | do.Cast | do.Drink | do.Fetch) and action.then:
        line.measure(campaign, fighter, action.then, line.metres_left(fighter, ruleset), ruleset)


def apply(draft: Draft, action: do.FighterAction) -> None:
    campaign, ruleset = draft.campaign, draft.ruleset
    check(campaign, action, ruleset)
    fighter, ends_turn = draft.fighter(action.by), True
    match action:
        case do.Move(by, _, away):
            ends_turn = fighter.walked > 0  # a second move is the action
            other, metres = line.measure(campaign, fighter, action, ruleset.skirmish.move, ruleset)
            line.walk(draft, by, other, metres, away)
        case do.Attack(by):
            weapon, foe = fighters.wielded(campaign, action, ruleset), draft.fighter(action.target)
            if not weapon.ranged and (metres := line.approach(fighter, foe, ruleset)):
                line.walk(draft, by, foe, metres)
            attack.resolve(draft, action, weapon)
        case do.Cast(by):
            power = casting.power_of(campaign, action, ruleset)
            there, aim, reached = _close_in(campaign, fighter, action, ruleset)
            if aim and there is not fighter:
                line.walk(draft, by, aim, line.gap(fighter, there))
            powers.cast(draft, by, power, reached)
            for target in reached if power.magical else ():
                morale.suffer_magic(draft, by, target)
        case do.AbandonSearch():
            ends_turn = False
            backpack_search.abandon(draft, action.by)
        case do.AnswerShield(_, sacrifice) if question := skirmish_of(campaign).question:
            ends_turn = False
            attack.answer(draft, question, sacrifice)
        case do.EndTurn() if fighter.search:
            backpack_search.go_on(draft, action.by)
        case do.EndTurn():
            draft.tell(Passed((draft[action.by],)))
        case _:
            fighters.act(draft, action)
    fighters.note_mark(draft, fighter, action)
    if isinstance(action, do.Attack | do.Cast | do.Drink | do.Fetch) and (move := action.then):
        left = line.metres_left(fighter := draft.fighter(action.by), ruleset)
        other, metres = line.measure(campaign, fighter, move, left, ruleset)
        line.walk(draft, action.by, other, metres, move.away)
    if ends_turn:
        ticks.note_fresh(draft, action.by)
        finish(draft, action.by)
    go_on(draft)


def _require_turn(campaign: Campaign, fighter: Fighter, action: do.FighterAction) -> None:
    battle = skirmish_of(campaign)
    if isinstance(action, do.AnswerShield):
        if not battle.question or battle.question.target != fighter.id:
            raise Refusal(Why.NO_SHIELD_QUESTION)
        return
    fighters.require_able(campaign)
    if battle.question:
        raise Refusal(Why.SHIELD_PENDING, who=campaign.character(battle.question.target).name)
    if fighter.side != battle.side or fighter.done:
        why = Why.ALREADY_ACTED if fighter.side == battle.side else Why.NOT_YOUR_TURN
        raise Refusal(why, who=names_of(map(campaign.character, awaited(campaign))))
    first_move = isinstance(action, do.Move) and not fighter.walked
    if fighter.search and not first_move and not isinstance(action, do.EndTurn | do.Flee):
        raise Refusal(Why.ALREADY_SEARCHING, who=campaign.character(fighter.id).name)


def _check_attack(
    campaign: Campaign, fighter: Fighter, action: do.Attack, ruleset: Ruleset
) -> Fighter:
    """Return the attacker as they will stand when they strike."""
    target = fighters.enemy(campaign, fighter, action.target)
    if fighters.wielded(campaign, action, ruleset).ranged:
        if line.in_melee(campaign, fighter, ruleset):
            raise Refusal(Why.SHOT_IN_MELEE, who=campaign.character(fighter.id).name)
        return fighter
    _require_near(campaign, fighter, target, ruleset)
    return line.beside(fighter, target, ruleset) if action.then else fighter


def _close_in(
    campaign: Campaign, fighter: Fighter, cast: do.Cast, ruleset: Ruleset
) -> tuple[Fighter, Fighter | None, list[str]]:
    """Where the caster will stand, whom they walk up to, and whom the power reaches.

    Ruling: a spell or a thing works at any distance, but a melee technique needs reach.
    """
    power = casting.power_of(campaign, cast, ruleset)
    reached = casting.targets(campaign, cast, ruleset)
    if power.is_spell or power.item or power.ranged or not casting.is_hostile(power) or not reached:
        return fighter, None, reached
    foes = [fighters.fighting(campaign, each) for each in reached]
    aim = min(foes, key=lambda foe: (foe.id != cast.target, line.gap(fighter, foe)))
    _require_near(campaign, fighter, aim, ruleset)
    there = line.beside(fighter, aim, ruleset)
    near = [foe.id for foe in foes if line.gap(there, foe) <= ruleset.skirmish.reach]
    casting.require_reached(campaign, power, cast.more, near)
    return there, aim, near


def _require_near(campaign: Campaign, fighter: Fighter, target: Fighter, ruleset: Ruleset) -> None:
    if (gap := line.gap(fighter, target)) > (limit := line.lunge(fighter, ruleset)):
        raise Refusal(Why.TOO_FAR, who=campaign.character(target.id).name, gap=gap, limit=limit)
