"""Dice as people type them: `parse` reads «2д6+1 крадусь», and `roll` rolls it."""

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import RollLine
from rules.notation.line import parse, parse_loosely
from rules.notation.rolling import Result, roll

__all__ = ["NotationError", "Reason", "Result", "RollLine", "parse", "parse_loosely", "roll"]
