"""Starting a battle on the field, the order of turns, and what ends with a turn or a round."""

from collections.abc import Collection, Sequence

from rules.battle import backpack_search, fighters
from rules.battle.battlefield import slots, stats
from rules.battle.battlefield.slots import field_of
from rules.battle.battlefield.strike import DIE
from rules.effects import ticks
from rules.model import events as ev
from rules.model.actions import Recruit
from rules.model.battle import Battlefield, Fighter
from rules.model.campaign import Campaign
from rules.model.draft import Draft
from rules.model.effects.conditions import identity
from rules.model.refusal import Refusal, Why
from rules.notation.dice import Dice


def start(draft: Draft, sides: Sequence[Sequence[Recruit]]) -> None:
    _require_real_slots([recruit for side in sides for recruit in side])
    listed, seated = fighters.open_battle(draft, sides), []
    for side in (0, 1):
        seated += slots.seat(draft, [each for each in listed if each.side == side], ())
    order = _first_order(draft, seated)
    draft.set(battle=Battlefield(system="battlefield", fighters=order))
    draft.tell(ev.BattleBegan(draft.campaign.sides, None))
    draft.tell(_order_told(draft))
    _begin_turn(draft)
    go_on(draft)


def join(draft: Draft, recruits: Sequence[Recruit], side: int) -> None:
    """Ruling: a newcomer goes after everyone as fast, and one who returns keeps their turn."""
    _require_real_slots(recruits)
    battle = field_of(draft.campaign)
    listed = [f.evolve(side=side) for f in fighters.muster(draft, [recruits])]
    order = list(battle.fighters)
    for new in slots.seat(draft, listed, battle.taken(side)):
        if old := battle.find(new.id):
            order[order.index(old)] = new.evolve(skips=old.skips, pace=old.pace, ties=old.ties)
        else:
            speed = _speed(draft, new)
            slower = (i for i, other in enumerate(order) if _speed(draft, other) < speed)
            order.insert(next(slower, len(order)), new.evolve(pace=speed))
        draft.tell(ev.Joined(draft[new.id]))
    draft.set_battle(fighters=tuple(order), turn=order.index(battle.current))
    go_on(draft)


def awaited(campaign: Campaign) -> list[str]:
    battle = field_of(campaign)
    return [] if battle.stalled else [battle.current.id]


def skip(draft: Draft) -> None:
    draft.tell(ev.Passed((draft[field_of(draft.campaign).current.id],)))
    draft.set_battle(actions=0)
    go_on(draft)


def go_on(draft: Draft, through: int = 0) -> None:
    """Play on until somebody has an action to spend, nobody can act, or the battle is over.

    The round `through` is played out even if nobody can act.
    """
    for fighter in fighters.risen(draft):
        occupied = field_of(draft.campaign).taken(fighter.side)
        if free := [slot for slot in (fighter.place, *slots.SLOTS) if slot not in occupied]:
            draft.set_fighter(fighter.id, out=None, place=free[0])
    while _take_stock(draft):
        battle = field_of(draft.campaign)
        if battle.actions and not battle.current.out:
            unable = fighters.kept_from_acting(draft, battle.current.id)
            helpless = fighters.helpless(draft) if unable else {}
            if fighters.stalls(draft, helpless) and battle.round > through:
                break
            if not unable:
                break
            draft.tell(ev.TurnLost(draft[battle.current.id], unable))
            if battle.acted:  # a turn that is cut short is not one that the condition takes
                fresh = (*battle.current.fresh, identity(unable.name, unable.secret))
                draft.set_fighter(battle.current.id, fresh=fresh)
        if not battle.current.out:
            told = len(draft.events)
            ticks.end_turn(draft, battle.current.id)
            if len(draft.events) > told and not _take_stock(draft):
                break
        if not draft.fighter(battle.current.id).out and battle.current.guard:
            draft.set_fighter(battle.current.id, guard=battle.current.guard - 1)
        if battle.turn + 1 < len(battle.fighters):
            draft.set_battle(turn=battle.turn + 1)
        elif not _end_round(draft):
            break
        _begin_turn(draft)


def tell_new_fronts(draft: Draft, before: Battlefield) -> None:
    battle = field_of(draft.campaign)
    if battle is not before:
        support = {f.id for f in before.standing() if not before.is_front(f)}
        for fighter in battle.standing():
            if fighter.id in support and battle.is_front(fighter):
                draft.tell(ev.BecameFront(draft[fighter.id]))


def _take_stock(draft: Draft) -> bool:
    before = field_of(draft.campaign)
    if goes_on := fighters.take_stock(draft):
        tell_new_fronts(draft, before)
    return goes_on


def _end_round(draft: Draft) -> bool:
    ticks.end_round(draft)
    if goes_on := _take_stock(draft):
        draft.set_battle(turn=0, round=draft.battle.round + 1)
        draft.tell(ev.RoundBegan(draft.battle.round))
        _renew_order(draft)
    return goes_on


def _begin_turn(draft: Draft) -> None:
    """A lost turn is still a turn: full defence runs out at its end."""
    fighter, actions = field_of(draft.campaign).current, 0
    if fighter.out:
        pass
    elif fighter.skips:
        draft.set_fighter(fighter.id, skips=False)
        draft.tell(ev.TurnLost(draft[fighter.id]))
    elif fighter.search and not fighters.kept_from_acting(draft, fighter.id):
        backpack_search.go_on(draft, fighter.id)
    else:
        actions = _speed(draft, fighter)
    draft.set_battle(actions=actions, acted=False)


def _require_real_slots(recruits: Sequence[Recruit]) -> None:
    if any(recruit.slot not in (None, *slots.SLOTS) for recruit in recruits):
        raise Refusal(Why.NO_SUCH_SLOT)


def _speed(draft: Draft, fighter: Fighter) -> int:
    return stats.speed(draft[fighter.id], draft.ruleset)


def _first_order(draft: Draft, listed: Sequence[Fighter]) -> tuple[Fighter, ...]:
    """Higher speed first, and ties by d20s that stand for the whole battle."""
    paced = [fighter.evolve(pace=_speed(draft, fighter)) for fighter in listed]
    return _ranked(paced, {fighter.pace for fighter in paced}, draft.dice)


def _renew_order(draft: Draft) -> None:
    """As a round begins, whoever's speed has changed takes a new place."""
    old = draft.battle.fighters
    paced = [(fighter, _speed(draft, fighter)) for fighter in old]
    if all(fighter.pace == now for fighter, now in paced):
        return
    joined = {now for fighter, now in paced if fighter.pace not in (0, now) and not fighter.out}
    new = _ranked([fighter.evolve(pace=now) for fighter, now in paced], joined, draft.dice)
    draft.set_battle(fighters=new)
    if [f.id for f in new if not f.out] != [f.id for f in old if not f.out]:
        draft.tell(_order_told(draft))


def _order_told(draft: Draft) -> ev.OrderSet:
    standing = draft.battle.standing()
    return ev.OrderSet(tuple((draft[fighter.id], fighter.ties) for fighter in standing))


def _ranked(listed: list[Fighter], contested: Collection[int], dice: Dice) -> tuple[Fighter, ...]:
    """At a contested speed, each rolls until their d20s differ from everyone else's."""
    ties = {fighter.id: fighter.ties for fighter in listed}
    rivals = [fighter for fighter in listed if fighter.pace in contested and not fighter.out]

    def undecided(one: Fighter) -> bool:
        own = ties[one.id]
        return any(
            other is not one and other.pace == one.pace and ties[other.id][: len(own)] == own
            for other in rivals
        )

    while rolling := list(filter(undecided, rivals)):
        ties |= {fighter.id: (*ties[fighter.id], dice.roll(DIE)) for fighter in rolling}
    rolled = (fighter.evolve(ties=ties[fighter.id]) for fighter in listed)
    return tuple(sorted(rolled, key=lambda fighter: (fighter.pace, fighter.ties), reverse=True))
