"""Playing an encounter out many times."""

from collections import Counter
from dataclasses import dataclass, field

from rules.combat import system
from rules.forecast import tactics
from rules.model.actions.running import StartBattle
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice

MOST_ROUNDS = 50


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


def begin(campaign: Campaign, fight: StartBattle | None, ruleset: Ruleset, dice: Dice) -> Campaign:
    """With no new fight, the battle that is on goes on."""
    if not fight:
        return campaign
    return system.start(campaign.evolve(battle=None), fight, ruleset, dice)[0]


def simulate(
    campaign: Campaign, fight: StartBattle | None, ruleset: Ruleset, dice: Dice, most_runs: int
) -> Tally:
    tally = Tally()
    try:
        while tally.runs < most_runs:
            start = begin(campaign, fight, ruleset, dice)
            _count(tally, start, *tactics.play_out(start, ruleset, dice, MOST_ROUNDS))
    except OutOfTime:
        pass
    return tally


def _count(tally: Tally, start: Campaign, end: Campaign, last_round: int) -> None:
    ours, theirs = _sides(start)
    tally.runs += 1
    tally.rounds += last_round
    tally.draws += bool(end.battle)
    tally.wins += not end.battle and any(end.character(each).alive for each in ours)
    heroes = (c for c in map(end.character, ours + theirs) if not c.is_npc)
    tally.deaths.update({hero.name: int(not hero.alive) for hero in heroes})
    leader = start.character(ours[0])
    if leader.is_npc or any(not start.character(each).is_npc for each in theirs):
        tally.champion = leader.name


def _sides(game: Campaign) -> tuple[list[str], list[str]]:
    """The heroes' side first, or the first one if that does not decide."""
    standing = game.battle.standing() if game.battle else []
    first, second = ([f.id for f in standing if f.side == side] for side in (0, 1))
    heroic = [any(not game.character(each).is_npc for each in side) for side in (first, second)]
    return (second, first) if heroic == [False, True] else (first, second)
