"""Why a line was not rolled."""

from enum import Enum, auto


class Reason(Enum):
    NO_DICE = auto()
    """The line does not begin with dice; it may be the name of a saved roll."""
    MALFORMED = auto()
    BRACKETS = auto()
    AMBIGUOUS = auto()
    """What follows the dice may be more of the roll, or may be its label."""
    TIMES = auto()
    """«2д6 x3»: three rolls, or one tripled?"""
    TEXT_LENGTH = auto()
    EXPRESSION_LENGTH = auto()
    NESTING = auto()
    DICE = auto()
    SIDES = auto()
    NUMBER = auto()
    REPEATS = auto()
    DIVISOR = auto()
    KEEP = auto()
    REROLL = auto()
    ENDLESS = auto()
    TARGET = auto()
    """Successes are counted die by die, and this target is out of a die's reach or of place."""


class NotationError(ValueError):
    def __init__(self, reason: Reason, fragment: str = "") -> None:
        super().__init__(reason, fragment)
        self.reason = reason
        self.fragment = fragment
        """The text as typed from where the trouble begins, if it has a place."""
