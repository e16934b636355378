"""Starting a battle on the field, the order of turns, and what ends with a turn or a round."""

from collections.abc import Sequence

from rules.battle import backpack_search, fighters
from rules.battle.battlefield import slots, stats, turn_order
from rules.battle.battlefield.slots import field_of
from rules.effects import ticks
from rules.model import events as ev
from rules.model.actions import Recruit
from rules.model.battle import Battlefield
from rules.model.campaign import Campaign
from rules.model.draft import Draft, Outcome
from rules.model.effects.conditions import identity
from rules.model.refusal import Refusal, Why
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice


def start(
    campaign: Campaign, sides: Sequence[Sequence[Recruit]], ruleset: Ruleset, dice: Dice
) -> Outcome:
    _require_real_slots([recruit for side in sides for recruit in side])
    draft, listed = fighters.open_battle(campaign, sides, ruleset)
    seated = [
        fighter
        for side in (0, 1)
        for fighter in slots.seat(
            draft.campaign, [f for f in listed if f.side == side], (), ruleset
        )
    ]
    order = turn_order.first(draft, seated, ruleset, dice)
    draft.set(battle=Battlefield(system="battlefield", fighters=order))
    draft.tell(ev.BattleBegan(fighters.sides_of(draft), None))
    draft.tell(turn_order.told(draft))
    _begin_turn(draft, ruleset)
    return go_on(draft, ruleset, dice)


def join(
    campaign: Campaign, recruits: Sequence[Recruit], side: int, ruleset: Ruleset, dice: Dice
) -> Outcome:
    """Ruling: a newcomer goes after everyone as fast, and one who returns keeps their turn."""
    _require_real_slots(recruits)
    battle, draft = field_of(campaign), Draft(campaign)
    listed = [f.evolve(side=side) for f in fighters.muster(draft, [recruits], ruleset)]
    order = list(battle.fighters)
    for new in slots.seat(draft.campaign, listed, slots.taken(battle, side), ruleset):
        if old := battle.find(new.id):
            order[order.index(old)] = new.evolve(skips=old.skips, pace=old.pace, ties=old.ties)
        else:
            speed = stats.speed(draft[new.id], ruleset)
            slower = (i for i, f in enumerate(order) if stats.speed(draft[f.id], ruleset) < speed)
            order.insert(next(slower, len(order)), new.evolve(pace=speed))
        draft.tell(ev.Joined(draft[new.id]))
    draft.set_battle(fighters=tuple(order), turn=order.index(battle.current))
    return go_on(draft, ruleset, dice)


def awaited(campaign: Campaign) -> list[str]:
    battle = field_of(campaign)
    return [] if battle.stalled else [battle.current.id]


def skip(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    draft = Draft(campaign)
    if draft.battle.stalled:
        return go_on(draft, ruleset, dice, through=draft.battle.round)
    draft.tell(ev.Passed((draft[field_of(campaign).current.id],)))
    draft.set_battle(actions=0)
    return go_on(draft, ruleset, dice)


def settle(campaign: Campaign, ruleset: Ruleset, dice: Dice) -> Outcome:
    return go_on(Draft(campaign), ruleset, dice)


def go_on(draft: Draft, ruleset: Ruleset, dice: Dice, through: int = 0) -> Outcome:
    """Play on until somebody has an action to spend, nobody can act, or the battle is over.

    The round `through` is played out even if nobody can act.
    """
    for fighter in fighters.risen(draft):
        occupied = slots.taken(field_of(draft.campaign), fighter.side)
        if free := [slot for slot in (fighter.place, *slots.SLOTS) if slot not in occupied]:
            draft.set_fighter(fighter.id, out=None, place=free[0])
    while _take_stock(draft, ruleset):
        battle = field_of(draft.campaign)
        if battle.actions and not battle.current.out:
            unable = fighters.kept_from_acting(draft, battle.current.id, ruleset)
            helpless = fighters.helpless(draft, ruleset) if unable else {}
            if fighters.stalls(draft, helpless) and battle.round > through:
                break
            if not (unable and _loses_turn(draft, ruleset)):
                break
        if not battle.current.out:
            told = len(draft.events)
            ticks.end_turn(draft, battle.current.id, ruleset, dice)
            if len(draft.events) > told and not _take_stock(draft, ruleset):
                break
        if not draft.fighter(battle.current.id).out and battle.current.guard:
            draft.set_fighter(battle.current.id, guard=battle.current.guard - 1)
        if battle.turn + 1 < len(battle.fighters):
            draft.set_battle(turn=battle.turn + 1)
        elif not _end_round(draft, ruleset, dice):
            break
        _begin_turn(draft, ruleset)
    return draft.outcome


def tell_new_fronts(draft: Draft, before: Battlefield) -> None:
    battle = field_of(draft.campaign)
    if battle is not before:
        support = {f.id for f in before.standing() if not slots.is_front(before, f)}
        for fighter in battle.standing():
            if fighter.id in support and slots.is_front(battle, fighter):
                draft.tell(ev.BecameFront(draft[fighter.id]))


def _take_stock(draft: Draft, ruleset: Ruleset) -> bool:
    before = field_of(draft.campaign)
    if goes_on := fighters.take_stock(draft, ruleset):
        tell_new_fronts(draft, before)
    return goes_on


def _loses_turn(draft: Draft, ruleset: Ruleset) -> bool:
    """A turn that is cut short after an action is not one of those that the condition takes."""
    battle = field_of(draft.campaign)
    fighter = battle.current
    if cause := fighters.kept_from_acting(draft, fighter.id, ruleset):
        draft.tell(ev.TurnLost(draft[fighter.id], cause))
        if battle.acted:
            draft.set_fighter(
                fighter.id, fresh=(*fighter.fresh, identity(cause.name, cause.secret))
            )
    return cause is not None


def _end_round(draft: Draft, ruleset: Ruleset, dice: Dice) -> bool:
    ticks.end_round(draft, ruleset, dice)
    if goes_on := _take_stock(draft, ruleset):
        draft.set_battle(turn=0, round=draft.battle.round + 1)
        draft.tell(ev.RoundBegan(draft.battle.round))
        turn_order.renew(draft, ruleset, dice)
    return goes_on


def _begin_turn(draft: Draft, ruleset: Ruleset) -> None:
    """A lost turn is still a turn: full defence runs out at its end."""
    fighter, actions = field_of(draft.campaign).current, 0
    if fighter.out:
        pass
    elif fighter.skips:
        draft.set_fighter(fighter.id, skips=False)
        draft.tell(ev.TurnLost(draft[fighter.id]))
    elif fighter.search and not fighters.kept_from_acting(draft, fighter.id, ruleset):
        backpack_search.go_on(draft, fighter.id, ruleset)
    else:
        actions = stats.speed(draft[fighter.id], ruleset)
    draft.set_battle(actions=actions, acted=False)


def _require_real_slots(recruits: Sequence[Recruit]) -> None:
    for recruit in recruits:
        if recruit.slot is not None and recruit.slot not in slots.SLOTS:
            raise Refusal(Why.NO_SUCH_SLOT)
