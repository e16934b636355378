"""Dice as people type them: `parse` reads «2д6+1 крадусь», and `roll` rolls it."""

from rules.notation.errors import NotationError, Reason
from rules.notation.expression import Request
from rules.notation.line import parse, parse_loosely
from rules.notation.rolling import Result, roll

__all__ = ["NotationError", "Reason", "Request", "Result", "parse", "parse_loosely", "roll"]
