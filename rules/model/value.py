"""The base of every stored value."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Permanent:
    """Marks a field that nothing takes back, so the journal leaves it out."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def evolve(self, **changes: object) -> Self:
        """A changed copy, validated: `model_copy` accepts negative health and misspelt fields."""
        # Past `model_validate`, because a simulation comes here thousands of times.
        changed: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return changed
