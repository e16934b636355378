"""Dice among those who are called into a battle: «1д4 волка», and a pattern's «монеты 1д6»."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.characters import bestiary
from rules.model import limits
from rules.model.actions import Recruit
from rules.model.character import Character
from rules.model.draft import Draft
from rules.model.events import CountRolled
from rules.notation.dice import Amount, WouldRoll

Sides = Sequence[Sequence[Recruit]]


def rolled(draft: Draft, sides: Sides, enter: Callable[[Draft, Sides], None]) -> None:
    """`enter` brings them in. It is tried with the highest counts first, to refuse before a die.

    Ruling: a count is rolled, then each copy's coins in turn, and somebody always comes.
    """
    ids = {recruit.id for side in sides for recruit in side}
    who = {each: bestiary.lookup(draft.campaign, each, draft.ruleset) for each in ids}
    counted = any(recruit.count for side in sides for recruit in side)
    if counted or any(each.coin_dice for each in who.values()):
        most = [[each for r in side for each in _copies(r, _highest(r))] for side in sides]
        with suppress(WouldRoll):
            enter(Draft(draft.campaign, draft.ruleset), most)
        sides = [[each for r in side for each in _called(draft, r, who[r.id])] for side in sides]
    enter(draft, sides)


def _called(draft: Draft, recruit: Recruit, who: Character) -> Iterator[Recruit]:
    count, purse = 1, Amount.parse(who.coin_dice)
    if amount := Amount.parse(recruit.count):
        draft.tell(CountRolled(who.name, recruit.count, roll := amount.roll(draft.dice)))
        count = roll.total
    for copy in _copies(recruit, count):
        yield replace(copy, coins=max(purse.roll(draft.dice).total, 0)) if purse else copy


def _highest(recruit: Recruit) -> int:
    amount = Amount.parse(recruit.count) or Amount((), 1)
    highest = amount.bonus + sum(n * sides if n > 0 else n for n, sides in amount.dice)
    return min(highest, limits.FIGHTERS + 1)  # enough to be refused


def _copies(recruit: Recruit, count: int) -> list[Recruit]:
    first = replace(recruit, count="")
    return [first, *[replace(first, leader=False)] * (count - 1)]
