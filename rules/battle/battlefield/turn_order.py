"""The order of turns: higher speed first, and ties by d20s that stand for the whole battle."""

from collections.abc import Collection, Sequence

from rules.battle.battlefield import stats
from rules.battle.battlefield.strike import DIE
from rules.model.battle import Fighter
from rules.model.draft import Draft
from rules.model.events import OrderSet
from rules.notation.dice import Dice


def speed(draft: Draft, fighter: Fighter) -> int:
    return stats.speed(draft[fighter.id], draft.ruleset)


def first(draft: Draft, listed: Sequence[Fighter]) -> tuple[Fighter, ...]:
    paced = [fighter.evolve(pace=speed(draft, fighter)) for fighter in listed]
    return _ranked(paced, {fighter.pace for fighter in paced}, draft.dice)


def renew(draft: Draft) -> None:
    """As a round begins, whoever's speed has changed takes a new place."""
    old = draft.battle.fighters
    paced = [(fighter, speed(draft, fighter)) for fighter in old]
    if all(fighter.pace == now for fighter, now in paced):
        return
    joined = {now for fighter, now in paced if fighter.pace not in (0, now) and not fighter.out}
    new = _ranked([fighter.evolve(pace=now) for fighter, now in paced], joined, draft.dice)
    draft.set_battle(fighters=new)
    if [f.id for f in new if not f.out] != [f.id for f in old if not f.out]:
        draft.tell(told(draft))


def told(draft: Draft) -> OrderSet:
    return OrderSet(tuple((draft[fighter.id], fighter.ties) for fighter in draft.battle.standing()))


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
