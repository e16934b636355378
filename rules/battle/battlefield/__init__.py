"""The d20 battle: nine slots a side, and turns by speed."""

from rules.battle.battlefield.acts import apply, check
from rules.battle.battlefield.turns import awaited, go_on, join, skip, start

__all__ = ["apply", "awaited", "check", "go_on", "join", "skip", "start"]
