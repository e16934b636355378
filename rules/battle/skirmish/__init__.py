"""The 2d6 battle: sides take turns, and fighters stand on a line."""

from rules.battle.skirmish.acts import apply, check
from rules.battle.skirmish.attack import question
from rules.battle.skirmish.rounds import awaited, go_on, join, skip, start

__all__ = ["apply", "awaited", "check", "go_on", "join", "question", "skip", "start"]
