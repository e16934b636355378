"""A parsed roll. Tuples rather than models: only the parser makes them, on a hot path."""

from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple, TypeAlias


class Condition(NamedTuple):
    """A test of a face or a total, such as «≥8»."""

    sign: str
    """One of = < > ≤ ≥."""
    number: int

    def faces(self, sides: int) -> range:
        """The faces of such a die that pass."""
        low = {"=": self.number, "≥": self.number, ">": self.number + 1}.get(self.sign, 1)
        high = {"=": self.number, "≤": self.number, "<": self.number - 1}.get(self.sign, sides)
        return range(max(low, 1), min(high, sides) + 1)

    def holds(self, value: int) -> bool:
        if value == self.number:
            return self.sign in "=≤≥"
        return self.sign in ("<≤" if value < self.number else ">≥")


class Reroll(NamedTuple):
    condition: Condition
    once: bool


class Explosion(NamedTuple):
    condition: Condition
    once: bool = False
    compound: bool = False
    """The extra dice add to the die that exploded, and are kept or counted with it."""


class Selection(NamedTuple):
    """Keep or drop so many of the highest or lowest dice."""

    keep: bool
    highest: bool
    number: int


class Pool(NamedTuple):
    """Dice of one kind. Its options apply in the order of these fields, however they were typed."""

    number: int
    sides: int
    fate: bool = False
    reroll: Reroll | None = None
    explosion: Explosion | None = None
    least: int | None = None
    most: int | None = None
    selection: Selection | None = None
    target: Condition | None = None
    failure: Condition | None = None
    """Each such die takes a success away."""


class Operation(NamedTuple):
    sign: str
    """One of + - * /."""
    left: "Expression"
    right: "Expression"


class Brackets(NamedTuple):
    inner: "Expression"


class Negative(NamedTuple):
    inner: "Expression"


class Labelled(NamedTuple):
    """«4 [сила]»."""

    inner: "Expression"
    label: str


Expression: TypeAlias = int | Decimal | Pool | Operation | Brackets | Negative | Labelled


class Caveat(Enum):
    UNCOUNTED = auto()
    """Words of a caption that look as if they should change the roll, and do not."""
    EXPLOSION = auto()
    """«!>5» counts successes here, and is where dice explode in Roll20."""
    REROLL = auto()
    """«4d6 r2» rerolls twos here, and ones as well in Dice Maiden."""


class Notice(NamedTuple):
    caveat: Caveat
    fragment: str


class TypedRoll(NamedTuple):
    """One of the rolls of a line."""

    expression: Expression
    dice: int
    """How many one repeat takes, before explosions and rerolls."""
    repeats: int = 1
    label: str = ""
    """The words around the roll as typed, those that were obeyed included."""
    difficulty: Condition | None = None
    """What the total must be to succeed."""
    notices: tuple[Notice, ...] = ()


class RollLine(NamedTuple):
    parts: tuple[TypedRoll, ...]

    @property
    def label(self) -> str:
        """The label of the whole line. Several rolls have none but their own."""
        return self.parts[0].label if len(self.parts) == 1 else ""
