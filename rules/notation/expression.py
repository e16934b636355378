"""A parsed roll. Tuples rather than models: only the parser makes them, on a hot path."""

from typing import NamedTuple, TypeAlias


class Condition(NamedTuple):
    """A test of one face, such as «≥8»."""

    sign: str
    """One of = < > ≤ ≥."""
    number: int

    def faces(self, sides: int) -> range:
        """The faces of such a die that pass."""
        low = {"=": self.number, "≥": self.number, ">": self.number + 1}.get(self.sign, 1)
        high = {"=": self.number, "≤": self.number, "<": self.number - 1}.get(self.sign, sides)
        return range(max(low, 1), min(high, sides) + 1)


class Reroll(NamedTuple):
    condition: Condition
    once: bool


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
    explode: bool = False
    selection: Selection | None = None
    target: Condition | None = None


class Operation(NamedTuple):
    sign: str
    """One of + - * /."""
    left: "Expression"
    right: "Expression"


class Brackets(NamedTuple):
    inner: "Expression"


class Negative(NamedTuple):
    inner: "Expression"


Expression: TypeAlias = int | Pool | Operation | Brackets | Negative


class Request(NamedTuple):
    expression: Expression
    repeats: int
    label: str
    """The rest of the line as typed, less the spaces around it."""
