"""Why a line was not rolled."""

from enum import Enum, auto


class Reason(Enum):
    NO_DICE = auto()
    """The line does not begin with dice; it may be the name of a saved roll."""
    MALFORMED = auto()
    OPTION = auto()
    """Letters after the dice that are no option of ours, or none that such dice can take."""
    OPTION_TWICE = auto()
    CRITICAL = auto()
    """«d20cs>19» marks a critical hit in Roll20 and counts successes in Foundry."""
    GROUP = auto()
    """«{d20, d12}kh1»."""
    FUNCTION = auto()
    COMPUTED = auto()
    """«(1d4)d6», «2d(1+3)», «d{1,2}»."""
    FRACTION = auto()
    """A fraction that is neither a multiplier nor a divisor."""
    SAVED = auto()
    """Arithmetic on a saved roll that is not one sum."""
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
    FACE = auto()
    """An option names a face that the die lacks."""
    BOUNDS = auto()
    FAILURES = auto()
    """Failures are taken from successes, and none are counted."""
    TARGET = auto()
    """Successes are counted die by die, and this target is out of a die's reach or of place."""


class NotationError(ValueError):
    def __init__(self, reason: Reason, fragment: str = "") -> None:
        super().__init__(reason, fragment)
        self.reason = reason
        self.fragment = fragment
        """The part that is the trouble, as typed, if it has a place."""
