"""Dice among those who are called into a battle: «1д4 волка», and a pattern's «монеты 1д6»."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.characters import bestiary
from rules.model import limits
from rules.model.actions import Recruit
from rules.model.campaign import Campaign
from rules.model.draft import Outcome
from rules.model.events import CountRolled
from rules.model.ruleset import Ruleset
from rules.notation.dice import Amount, Dice, until_a_die

Sides = Sequence[Sequence[Recruit]]


def rolled(
    campaign: Campaign,
    sides: Sides,
    enter: Callable[[Sides, Dice], Outcome],
    ruleset: Ruleset,
    dice: Dice,
) -> Outcome:
    """`enter` brings them in. It is tried with the highest counts first, to refuse before a die.

    Ruling: a count is rolled, then each copy's coins in turn, and somebody always comes.
    """
    ids = {recruit.id for side in sides for recruit in side}
    who = {each: bestiary.lookup(campaign, each, ruleset) for each in ids}
    counted = any(recruit.count for side in sides for recruit in side)
    if not counted and not any(each.coin_dice for each in who.values()):
        return enter(sides, dice)
    most = [[each for r in side for each in _copies(r, _highest(r))] for side in sides]
    until_a_die(lambda none: enter(most, none))
    called: list[list[Recruit]] = [[] for _ in sides]
    events = []
    for side, listed in zip(called, sides, strict=True):
        for recruit in listed:
            roll = amount.roll(dice) if (amount := Amount.parse(recruit.count)) else None
            if roll:
                events.append(CountRolled(who[recruit.id].name, recruit.count, roll))
            purse = Amount.parse(who[recruit.id].coin_dice)
            for copy in _copies(recruit, roll.total if roll else 1):
                side.append(replace(copy, coins=max(purse.roll(dice).total, 0)) if purse else copy)
    campaign, entered = enter(called, dice)
    return campaign, (*events, *entered)


def _highest(recruit: Recruit) -> int:
    amount = Amount.parse(recruit.count) or Amount((), 1)
    highest = amount.bonus + sum(n * sides if n > 0 else n for n, sides in amount.dice)
    return min(highest, limits.FIGHTERS + 1)  # enough to be refused


def _copies(recruit: Recruit, count: int) -> list[Recruit]:
    first = replace(recruit, count="")
    return [first, *[replace(first, leader=False)] * (count - 1)]
