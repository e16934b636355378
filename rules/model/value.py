"""The base of every stored value."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, TypeAdapter

_set = object.__setattr__


class Permanent:
    """Marks a field that nothing takes back, so the journal leaves it out."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def evolve(self, **changes: object) -> Self:
        """A changed copy, validated: `model_copy` accepts negative health and misspelt fields.

        Only the changed fields are looked at, since a simulation does little else but this.
        """
        kind, fields = type(self), self.__dict__.copy()
        try:
            for name, value in changes.items():
                fields[name] = _validator(kind, name)(value)
            copy = object.__new__(kind)
            _set(copy, "__dict__", fields)
            _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
            _set(copy, "__pydantic_extra__", None)
            _set(copy, "__pydantic_private__", None)
            copy.model_post_init(None)
        except (KeyError, ValueError):  # pydantic says what is wrong, if anything is
            return self.model_validate(self.__dict__ | changes)
        return copy


@cache
def _validator(kind: type[Value], name: str) -> Callable[[object], Any]:
    own = kind.__pydantic_decorators__
    if own.model_validators or own.field_validators:
        raise KeyError(name)
    field = kind.model_fields[name]
    annotated: Any = Annotated[field.annotation, field]
    return TypeAdapter(annotated).validator.validate_python
