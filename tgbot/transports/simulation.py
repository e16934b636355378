"""Playing an encounter out many times, for /sim. It runs in a process of its own."""

import random
import time
from collections import Counter

from rules.combat import battlefield, skirmish
from rules.combat.fighters import Recruit
from rules.forecast import tactics
from rules.model.campaign import Campaign
from rules.model.ruleset import Ruleset
from rules.notation.dice import Dice
from tgbot.messages.envelopes import Simulation
from tgbot.views.words import decimal, percent, plural

MOST_RUNS, MOST_ROUNDS = 2000, 50
MOST_SECONDS, LEAST_SECONDS = 1.4, 0.2


class _OutOfTime(Exception):
    pass


class TimedDice:
    """Quick dice that also stop a single long battle at the deadline."""

    def __init__(self, seconds: float = MOST_SECONDS) -> None:
        seconds = min(max(seconds, LEAST_SECONDS), MOST_SECONDS)
        self._random, self._deadline = random.Random(), time.monotonic() + seconds

    def roll(self, sides: int) -> int:
        if time.monotonic() > self._deadline:
            raise _OutOfTime
        return self._random.randint(1, sides)


def begin(plan: Simulation, ruleset: Ruleset, dice: Dice) -> Campaign:
    """With no sides, the battle that is on goes on."""
    if not plan.sides:
        return plan.game
    game = plan.game.evolve(battle=None)
    sides = [[Recruit(each, slot) for each, slot in side] for side in plan.sides]
    if plan.on_field:
        return battlefield.start(game, sides, ruleset, dice)[0]
    return skirmish.start(game, sides, ruleset, dice, plan.distance, 0 if plan.ambush else None)[0]


def report(
    plan: Simulation, ruleset: Ruleset, dice: Dice | None = None, most_runs: int = MOST_RUNS
) -> str:
    dice, deaths = dice or TimedDice(), Counter[str]()
    runs = wins = draws = rounds = 0
    ours: list[str] = []
    try:
        while runs < most_runs:
            start = begin(plan, ruleset, dice)
            ours, theirs = _sides(start)
            end, last_round = tactics.play_out(start, ruleset, dice, MOST_ROUNDS)
            runs, rounds, draws = runs + 1, rounds + last_round, draws + bool(end.battle)
            wins += not end.battle and any(end.character(each).alive for each in ours)
            heroes = (c for c in map(end.character, ours + theirs) if not c.is_npc)
            deaths.update({hero.name: int(not hero.alive) for hero in heroes})
    except _OutOfTime:
        if not runs:
            return "🔮 Не успеваю доиграть такой бой ни разу. Попробуйте с меньшим числом бойцов."
    leader = start.character(ours[0])
    mixed = any(not start.character(each).is_npc for each in theirs) or leader.is_npc
    return "\n".join(
        [
            f"🔮 Симуляция ({'поле боя' if plan.on_field else '2д6'}): "
            + plural(runs, "прогон", "прогона", "прогонов"),
            f"Победа {f'(сторона «{leader.name}»)' if mixed else 'героев'}: {percent(wins / runs)}",
            *([f"Бой затягивается: {percent(draws / runs)}"] if draws else []),
            *(f"💀 {name}: {percent(count / runs)}" for name, count in deaths.items()),
            f"Раундов в среднем: {decimal(rounds / runs)}",
            "Все дерутся до конца, без морали и хитростей.",
        ]
    )


def _sides(game: Campaign) -> tuple[list[str], list[str]]:
    """The heroes' side first, or the first one if that does not decide."""
    standing = game.battle.standing() if game.battle else []
    first, second = ([f.id for f in standing if f.side == side] for side in (0, 1))
    heroic = [any(not game.character(each).is_npc for each in side) for side in (first, second)]
    return (second, first) if heroic == [False, True] else (first, second)
