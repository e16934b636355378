"""What a picture of the battlefield shows: plain values that can wait in the outbox."""

from typing import Literal

from pydantic import Field

from rules.model.value import Value

LINES = (((1, 2, 3), (4, 5, 6), (7, 8, 9)), ((7, 8, 9), (4, 5, 6), (1, 2, 3)))
"""Each side's slots from top to bottom. The second side stands above, so the fronts meet."""


class Token(Value):
    """One fighter on a slot."""

    name: str
    side: int = Field(ge=0, le=1)
    slot: int = Field(ge=1, le=9)
    front: bool
    """Foremost in its row, whichever slot that is."""
    health: int | None
    """None hides the numbers; `condition` is shown in their place."""
    max_health: int | None
    condition: str
    fraction: float = Field(ge=0, le=1)
    """How full the bar is. Round it for hidden health, or the bar gives the number away."""
    bleeding: int = Field(ge=0)
    conditions: int = Field(default=0, ge=0)
    """How many others there are. The caption names them."""
    defending: bool
    skipping: bool
    active: bool

    @property
    def health_text(self) -> str:
        if self.health is None:
            return self.condition
        return str(self.health) if self.max_health is None else f"{self.health}/{self.max_health}"


class FieldPicture(Value):
    """Both sides at one moment of a battle."""

    kind: Literal["field"] = "field"
    round: int
    actions_left: int
    sides: tuple[str, str]
    tokens: tuple[Token, ...]

    @property
    def active(self) -> Token | None:
        return next((token for token in self.tokens if token.active), None)

    def at(self, side: int, slot: int) -> Token | None:
        return next((t for t in self.tokens if (t.side, t.slot) == (side, slot)), None)
