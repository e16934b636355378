"""The 2d6 battle: sides take turns, and fighters stand on a line."""

from rules.battle.skirmish.acts import apply, check
from rules.battle.skirmish.attack import question
from rules.battle.skirmish.rounds import awaited, join, notice_ambush, settle, skip, start

__all__ = [
    "apply",
    "awaited",
    "check",
    "join",
    "notice_ambush",
    "question",
    "settle",
    "skip",
    "start",
]
