"""Starting a skirmish, initiative, and whose turn it is."""

from collections.abc import Sequence

from rules.battle import backpack_search, fighters, morale
from rules.battle.recruits import Sides
from rules.battle.skirmish import attack
from rules.battle.skirmish.line import skirmish_of
from rules.effects import ticks
from rules.model import events as ev
from rules.model import limits
from rules.model.actions import Recruit
from rules.model.battle import Skirmish
from rules.model.campaign import Campaign
from rules.model.draft import Draft
from rules.model.effects.stats import Term, bearing
from rules.model.refusal import Refusal, Why


def start(
    draft: Draft, sides: Sides, distance: int | None = None, ambush: int | None = None
) -> None:
    apart = draft.ruleset.skirmish.distance if distance is None else distance
    if not 0 <= apart <= limits.DISTANCE:
        raise Refusal(Why.BAD_DISTANCE, limit=limits.DISTANCE)
    _require_no_slots(sides)
    listed = fighters.open_battle(draft, sides)
    placed = tuple(fighter.evolve(place=fighter.side * apart) for fighter in listed)
    draft.set(battle=Skirmish(system="skirmish", fighters=placed, side=ambush or 0, ambush=ambush))
    draft.tell(ev.BattleBegan(draft.campaign.sides, apart))
    if ambush is None:
        _roll_initiative(draft)
    else:
        draft.tell(ev.AmbushSprung(draft.campaign.sides[ambush]))
    go_on(draft)


def can_notice_ambush(battle: Skirmish) -> bool:
    untouched = not any(f.done or f.walked for f in battle.fighters)
    return battle.ambush is not None and untouched and not battle.alerted


def notice_ambush(draft: Draft, leader_id: str | None) -> None:
    """The ambushed leader's one Will roll, before anybody has acted."""
    battle = skirmish_of(draft.campaign)
    if not can_notice_ambush(battle):
        raise Refusal(Why.NO_AMBUSH)
    victims = battle.standing(1 - battle.side)
    if leader_id:
        victims = [fighters.enemy(draft.campaign, battle.standing(battle.side)[0], leader_id)]
    draft.set_battle(alerted=True)
    if morale.roll_will(draft, victims, ev.AmbushNoticed):
        draft.set_battle(ambush=None)
        _roll_initiative(draft)
    go_on(draft)


def join(draft: Draft, recruits: Sequence[Recruit], side: int) -> None:
    """Newcomers stand with their side's rearmost fighter."""
    _require_no_slots([recruits])
    battle = skirmish_of(draft.campaign)
    rear = (max if side else min)(fighter.place for fighter in battle.standing(side))
    listed = {fighter.id: fighter for fighter in battle.fighters}
    for new in fighters.muster(draft, [recruits]):
        had_turn = new.id in listed and listed[new.id].done
        listed[new.id] = new.evolve(side=side, place=rear, done=had_turn)
        draft.tell(ev.Joined(draft[new.id]))
    draft.set_battle(fighters=tuple(listed.values()))
    go_on(draft)


def awaited(campaign: Campaign) -> list[str]:
    battle = skirmish_of(campaign)
    if battle.question:
        return [battle.question.target]
    if battle.stalled:
        return []
    side = battle.side
    return [f.id for f in battle.fighters if f.side == side and not (f.done or f.out or f.search)]


def skip(draft: Draft) -> None:
    waiting = awaited(draft.campaign)
    if question := skirmish_of(draft.campaign).question:
        attack.answer(draft, question, None)
    else:
        for each in waiting:
            finish(draft, each)
        draft.tell(ev.Passed(tuple(draft[each] for each in waiting)))
    go_on(draft)


def finish(draft: Draft, fighter_id: str) -> None:
    """The fighter's turn is over. What bears on them ticks once no question is open."""
    ending = bool(bearing(draft[fighter_id], draft.ruleset).sources)
    draft.set_fighter(fighter_id, done=True, ending=ending)


def go_on(draft: Draft, through: int = 0) -> None:
    """Play on until somebody is awaited, nobody can act, or the battle is over.

    The round `through` is played out even if nobody can act.
    """
    for fighter in fighters.risen(draft):
        draft.set_fighter(fighter.id, out=None)
    stocked, helpless = None, dict[str, Term]()
    while True:
        if draft.campaign.characters is not stocked:
            if not fighters.take_stock(draft):
                break
            stocked, helpless = draft.campaign.characters, fighters.helpless(draft)
        battle = skirmish_of(draft.campaign)
        if question := battle.question:
            if not draft.campaign.fighter(question.target):
                draft.set_battle(question=None)
            elif not attack.ready_shield(draft[question.target], draft.ruleset):
                attack.answer(draft, question, False)
            else:
                break
        elif ending := [f for f in battle.fighters if f.ending]:
            draft.set_fighter(ending[0].id, ending=False)
            if not ending[0].out:
                ticks.end_turn(draft, ending[0].id)
        elif fighters.stalls(draft, helpless) and battle.round > through:
            break
        elif not (helpless and _lose_turn(draft, helpless)):
            if awaited(draft.campaign):
                break
            if not _search_on(draft):
                _end_half(draft)


def _lose_turn(draft: Draft, helpless: dict[str, Term]) -> bool:
    battle = skirmish_of(draft.campaign)
    for fighter in battle.standing(battle.side):
        if not fighter.done and fighter.id in helpless:
            draft.tell(ev.TurnLost(draft[fighter.id], helpless[fighter.id]))
            finish(draft, fighter.id)
            return True
    return False


def _search_on(draft: Draft) -> bool:
    """Whoever has not acted by the end of their side's turn is digging in a backpack."""
    battle = skirmish_of(draft.campaign)
    searchers = [fighter.id for fighter in battle.standing(battle.side) if not fighter.done]
    for each in searchers:
        backpack_search.go_on(draft, each)
        finish(draft, each)
    return bool(searchers)


def _end_half(draft: Draft) -> None:
    battle = skirmish_of(draft.campaign)
    if not battle.second_half:
        draft.set_battle(side=1 - battle.side, second_half=True, alerted=True)
        return
    ticks.end_round(draft)
    if not all(any(each.alive for each in side) for side in draft.campaign.sides):
        return
    fresh = tuple(
        fighter.evolve(walked=0, done=False) if fighter.done or fighter.walked else fighter
        for fighter in draft.battle.fighters
    )
    draft.set_battle(fighters=fresh, round=battle.round + 1, second_half=False, ambush=None)
    _roll_initiative(draft)


def _roll_initiative(draft: Draft) -> None:
    throws = [(draft.dice.roll(6), draft.dice.roll(6))]
    while throws[-1][0] == throws[-1][1]:
        throws.append((draft.dice.roll(6), draft.dice.roll(6)))
    draft.set_battle(side=int(throws[-1][1] > throws[-1][0]))
    draft.tell(ev.InitiativeRolled(draft.battle.round, draft.campaign.sides, tuple(throws)))


def _require_no_slots(sides: Sides) -> None:
    if any(recruit.slot is not None for side in sides for recruit in side):
        raise Refusal(Why.ONLY_ON_FIELD)
