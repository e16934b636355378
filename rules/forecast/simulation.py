"""Playing an encounter out many times."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import sqrt

from rules.battle import system
from rules.battle.morale import FEARLESS
from rules.characters import bestiary
from rules.forecast import tactics
from rules.model.actions import StartBattle
from rules.model.campaign import Campaign
from rules.model.draft import Draft
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice

MOST_ROUNDS = 50
FEW_RUNS = 30  # with fewer, the answer says that it is rough
_Z = 1.96  # for 95% confidence


class OutOfTime(Exception):
    """Dice raise it to end a simulation, even in the middle of a battle."""


@dataclass
class Tally:
    runs: int = 0
    wins: int = 0
    draws: int = 0
    rounds: int = 0
    deaths: Counter[str] = field(default_factory=Counter)  # by hero's name
    champion: str = ""  # who leads the side whose wins are counted, unless it is just the heroes

    def margin(self, count: int) -> float:
        """How far off `count / runs` may be: the wider arm of Wilson's interval."""
        share, weight = count / self.runs, _Z * _Z / self.runs
        centre = (share + weight / 2) / (1 + weight)
        spread = _Z * sqrt((share * (1 - share) + weight / 4) / self.runs) / (1 + weight)
        return spread + abs(centre - share)


def _begin(draft: Draft, fight: StartBattle | None) -> Campaign:
    """With no new fight, the battle that is on goes on. Nobody loses heart."""
    if fight:
        system.start(draft, fight)
    if draft.campaign.battle:
        draft.set_battle(morale=(FEARLESS, FEARLESS))
    return draft.campaign


def _staged(draft: Draft, fight: StartBattle) -> tuple[Campaign, StartBattle]:
    """The scene is cleared and the creatures are called up once, and not for every run."""
    listed = [recruit for side in fight.sides for recruit in side]
    if draft.campaign.battle:
        system.stop(draft)
    bestiary.clear_scene(draft, [each.id for each in listed])
    copies = iter(bestiary.summon(draft, [each.id for each in listed if not each.count]))
    sides = tuple(
        tuple(each if each.count else replace(each, id=next(copies)) for each in side)
        for side in fight.sides
    )
    return draft.campaign.evolve(ground=()), replace(fight, sides=sides)


def simulate(
    campaign: Campaign, fight: StartBattle | None, ruleset: Ruleset, dice: Dice, most_runs: int
) -> Tally:
    tally = Tally()
    if fight:
        campaign, fight = _staged(Draft(campaign, ruleset), fight)
    with suppress(OutOfTime):
        while tally.runs < most_runs:
            start = _begin(Draft(campaign, ruleset, dice), fight)
            end, last_round = tactics.play_out(start, ruleset, dice, MOST_ROUNDS)
            _count(tally, _sides(start, fight), end, last_round)
    return tally


def _count(tally: Tally, sides: list[list[str]], end: Campaign, last_round: int) -> None:
    ours, theirs = ([end.character(each) for each in side] for side in sides)
    tally.runs += 1
    tally.rounds += last_round
    tally.draws += bool(end.battle)
    tally.wins += not end.battle and any(each.alive for each in ours)
    for each in ours + theirs:
        if each.ally or not each.is_npc:
            tally.deaths[each.name] += not each.alive
    if ours[0].is_npc or any(not each.is_npc for each in theirs):
        tally.champion = ours[0].name


def _sides(game: Campaign, fight: StartBattle | None) -> list[list[str]]:
    """The heroes' side first, or the first one if that does not decide."""
    if game.battle:
        present = game.battle.fighters if fight else game.battle.standing()
        sides = [[f.id for f in present if f.side == side] for side in (0, 1)]
    else:  # a poison has ended it before anybody could act
        sides = [[r.id for r in side if not r.count] for side in fight.sides] if fight else []
    heroic = [any(not game.character(each).is_npc for each in side) for side in sides]
    return sides[::-1] if heroic == [False, True] else sides
