"""The order of turns: higher speed first, and ties by d20s that stand for the whole battle."""

from collections.abc import Collection, Sequence

from rules.battle.battlefield import stats
from rules.battle.battlefield.strike import DIE
from rules.model.battle import Fighter
from rules.model.draft import Draft
from rules.model.events import OrderSet
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice


def first(
    draft: Draft, listed: Sequence[Fighter], ruleset: Ruleset, dice: Dice
) -> tuple[Fighter, ...]:
    paced = [fighter.evolve(pace=stats.speed(draft[fighter.id], ruleset)) for fighter in listed]
    return _ranked(paced, {fighter.pace for fighter in paced}, dice)


def renew(draft: Draft, ruleset: Ruleset, dice: Dice) -> None:
    """As a round begins, whoever's speed has changed takes a new place."""
    old = draft.battle.fighters
    speeds = [stats.speed(draft[fighter.id], ruleset) for fighter in old]
    if speeds == [fighter.pace for fighter in old]:
        return
    paced = list(zip(old, speeds, strict=True))
    joined = {speed for f, speed in paced if f.pace not in (0, speed) and not f.out}
    new = _ranked([fighter.evolve(pace=speed) for fighter, speed in paced], joined, dice)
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
