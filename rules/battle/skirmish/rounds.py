"""Starting a skirmish, initiative, and whose turn it is."""

from collections.abc import Sequence

from rules.battle import backpack_search, fighters, morale
from rules.battle.skirmish import attack
from rules.battle.skirmish.line import skirmish_of
from rules.effects import ticks
from rules.model import events as ev
from rules.model import limits
from rules.model.actions import Recruit
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.character import Ability
from rules.model.draft import Draft, Outcome
from rules.model.effects.stats import Term, bearing
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from rules.rolls import Try, danger, spend


def start(
    campaign: Campaign,
    sides: Sequence[Sequence[Recruit]],
    ruleset: Ruleset,
    dice: Dice,
    distance: int | None = None,
    ambush: int | None = None,
) -> Outcome:
    apart = ruleset.skirmish.distance if distance is None else distance
    if not 0 <= apart <= limits.DISTANCE:
        raise Refusal(Why.BAD_DISTANCE, limit=limits.DISTANCE)
    _require_no_slots(sides)
    draft, listed = fighters.open_battle(campaign, sides, ruleset)
    placed = tuple(fighter.evolve(place=fighter.side * apart) for fighter in listed)
    draft.set(battle=Skirmish(system="skirmish", fighters=placed, side=ambush or 0, ambush=ambush))
    draft.tell(ev.BattleBegan(fighters.sides_of(draft), apart))
    if ambush is None:
        _roll_initiative(draft, dice)
    else:
        draft.tell(ev.AmbushSprung(fighters.sides_of(draft)[ambush]))
    return go_on(draft, ruleset, dice)


def can_notice_ambush(battle: Skirmish) -> bool:
    untouched = not any(f.done or f.walked for f in battle.fighters)
    return battle.ambush is not None and untouched and not battle.alerted


def notice_ambush(
    campaign: Campaign, leader_id: str | None, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """The ambushed leader's one Will roll, before anybody has acted."""
    battle, draft = skirmish_of(campaign), Draft(campaign)
    if not can_notice_ambush(battle):
        raise Refusal(Why.NO_AMBUSH)
    victims = battle.standing(1 - battle.side)
    if leader_id:
        victims = [fighters.enemy(campaign, battle.standing(battle.side)[0], leader_id)]
    rolled = danger(Try(morale.spokesman(campaign, victims), Ability.WILL), ruleset, dice)
    draft.tell(ev.AmbushNoticed(rolled))
    spend(draft, rolled.attempt)
    draft.set_battle(alerted=True)
    if rolled.success:
        draft.set_battle(ambush=None)
        _roll_initiative(draft, dice)
    return go_on(draft, ruleset, dice)


def join(
    campaign: Campaign, recruits: Sequence[Recruit], side: int, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """Newcomers stand with their side's rearmost fighter."""
    _require_no_slots([recruits])
    battle, draft = skirmish_of(campaign), Draft(campaign)
    rear = (max if side else min)(fighter.place for fighter in battle.standing(side))
    listed = {fighter.id: fighter for fighter in battle.fighters}
    for new in fighters.muster(draft, [recruits], ruleset):
        had_turn = new.id in listed and listed[new.id].done
        listed[new.id] = new.evolve(side=side, place=rear, done=had_turn)
        draft.tell(ev.Joined(draft[new.id]))
    draft.set_battle(fighters=tuple(listed.values()))
    return go_on(draft, ruleset, dice)


def awaited(campaign: Campaign) -> list[str]:
    battle = skirmish_of(campaign)
    if battle.question:
        return [battle.question.target]
    if battle.stalled:
        return []
    return [
        f.id for f in battle.fighters if f.side == battle.side and not (f.done or f.out or f.search)
    ]


def skip(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    draft, waiting = Draft(campaign), awaited(campaign)
    if question := skirmish_of(campaign).question:
        attack.answer(draft, question, None, ruleset, dice)
    elif draft.battle.stalled:
        return go_on(draft, ruleset, dice, through=draft.battle.round)
    else:
        for each in waiting:
            finish(draft, each, ruleset)
        draft.tell(ev.Passed(tuple(draft[each] for each in waiting)))
    return go_on(draft, ruleset, dice)


def settle(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    return go_on(Draft(campaign), ruleset, dice)


def finish(draft: Draft, fighter_id: str, ruleset: Ruleset) -> None:
    """The fighter's turn is over. What bears on them ticks once no question is open."""
    draft.set_fighter(
        fighter_id, done=True, ending=bool(bearing(draft[fighter_id], ruleset).sources)
    )


def go_on(draft: Draft, ruleset: Ruleset, dice: Dice, through: int = 0) -> Outcome:
    """Play on until somebody is awaited, nobody can act, or the battle is over.

    The round `through` is played out even if nobody can act.
    """
    for fighter in fighters.risen(draft):
        draft.set_fighter(fighter.id, out=None)
    stocked, helpless = None, dict[str, Term]()
    while True:
        if draft.campaign.characters is not stocked:
            if not fighters.take_stock(draft, ruleset):
                break
            stocked, helpless = draft.campaign.characters, fighters.helpless(draft, ruleset)
        battle = skirmish_of(draft.campaign)
        if question := battle.question:
            if not draft.campaign.fighter(question.target):
                draft.set_battle(question=None)
            elif not attack.can_parry(draft[question.target], ruleset):
                attack.answer(draft, question, False, ruleset, dice)
            else:
                break
        elif ending := [f for f in battle.fighters if f.ending]:
            draft.set_fighter(ending[0].id, ending=False)
            if not ending[0].out:
                ticks.end_turn(draft, ending[0].id, ruleset, dice)
        elif fighters.stalls(draft, helpless) and battle.round > through:
            break
        elif not (helpless and _lose_turn(draft, helpless, ruleset)):
            if awaited(draft.campaign):
                break
            if not _search_on(draft, ruleset):
                _end_half(draft, ruleset, dice)
    return draft.outcome


def _lose_turn(draft: Draft, helpless: dict[str, Term], ruleset: Ruleset) -> bool:
    battle = skirmish_of(draft.campaign)
    for fighter in battle.standing(battle.side):
        if not fighter.done and fighter.id in helpless:
            draft.tell(ev.TurnLost(draft[fighter.id], helpless[fighter.id]))
            finish(draft, fighter.id, ruleset)
            return True
    return False


def _search_on(draft: Draft, ruleset: Ruleset) -> bool:
    """Whoever has not acted by the end of their side's turn is digging in a backpack."""
    battle = skirmish_of(draft.campaign)
    searchers = [fighter.id for fighter in battle.standing(battle.side) if not fighter.done]
    for each in searchers:
        backpack_search.go_on(draft, each, ruleset)
        finish(draft, each, ruleset)
    return bool(searchers)


def _end_half(draft: Draft, ruleset: Ruleset, dice: Dice) -> None:
    battle = skirmish_of(draft.campaign)
    if not battle.second_half:
        draft.set_battle(side=1 - battle.side, second_half=True, alerted=True)
        return
    ticks.end_round(draft, ruleset, dice)
    if not all(any(draft[f.id].alive for f in draft.battle.standing(side)) for side in (0, 1)):
        return
    fresh = tuple(
        fighter.evolve(walked=0, done=False) if fighter.done or fighter.walked else fighter
        for fighter in draft.battle.fighters
    )
    draft.set_battle(fighters=fresh, round=battle.round + 1, second_half=False, ambush=None)
    _roll_initiative(draft, dice)


def _roll_initiative(draft: Draft, dice: Dice) -> None:
    throws = [(dice.roll(6), dice.roll(6))]
    while throws[-1][0] == throws[-1][1]:
        throws.append((dice.roll(6), dice.roll(6)))
    draft.set_battle(side=int(throws[-1][1] > throws[-1][0]))
    draft.tell(ev.InitiativeRolled(draft.battle.round, fighters.sides_of(draft), tuple(throws)))


def _require_no_slots(sides: Sequence[Sequence[Recruit]]) -> None:
    if any(recruit.slot is not None for side in sides for recruit in side):
        raise Refusal(Why.ONLY_ON_FIELD)
