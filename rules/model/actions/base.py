"""What every action declares: who may do it, whether it only looks, and who hears of it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import Any, ClassVar, Self, dataclass_transform

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, PydanticSerializationUnexpectedValue, core_schema


class May(Flag):
    """A GM may do whatever a player may."""

    STRANGER = auto()  # anyone, even where there is no game
    ANYONE = auto()
    PLAYER = auto()  # of each of the action's `actors`
    GM = auto()
    SHEET = auto()
    CLOCK = auto()


class Manner(Enum):
    """Who hears of it when it is asked for out of the group's sight."""

    ALOUD = auto()  # the group, as far as its view goes
    QUIET = auto()  # only whoever asked
    LOOK = auto()  # only whoever asked, and it changes nothing
    OWN_LOOK = auto()  # a look whose answer depends on who asks


class Via(Flag):
    """How people ask for it. mypy points at a way that is declared and not built."""

    NONE = 0  # only the program or a sheet does
    WORDS = auto()
    BUTTON = auto()
    APP = auto()
    CHAT = WORDS | BUTTON
    ALL = CHAT | APP


@dataclass_transform(frozen_default=True)
class BaseAction:
    """Each subclass is a frozen dataclass. One that declares nothing fails mypy, and the start."""

    may: ClassVar[May]
    manner: ClassVar[Manner]

    def __init_subclass__(cls, *, may: May, manner: Manner, via: Via = Via.ALL) -> None:
        cls.may, cls.manner = may, manner
        fields = dataclass(frozen=True)(cls).__annotations__
        if May.PLAYER in may and "by" not in fields and cls.actors is BaseAction.actors:
            raise TypeError(f"{cls.__name__} does not say whose player may ask for it")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        """An action is stored under its name, since several have the same fields."""

        def read(value: Any, validate: Any) -> Any:
            if isinstance(value, dict) and cls.__name__ in value:
                return validate(value[cls.__name__])
            if isinstance(value, cls):
                return value
            raise ValueError(f"This is no {cls.__name__}")

        def write(value: Any, serialize: Any) -> Any:
            if not isinstance(value, cls):
                raise PydanticSerializationUnexpectedValue(f"This is no {cls.__name__}")
            return {cls.__name__: serialize(value)}

        # The reference moves to the wrapper, or a second mention of the class would go unwrapped.
        fields: Any = dict(handler.resolve_ref_schema(handler(source)))
        ref = fields.pop("ref")
        writer = core_schema.wrap_serializer_function_ser_schema(write, schema=fields)
        return core_schema.no_info_wrap_validator_function(
            read, fields, ref=ref, serialization=writer
        )

    @property
    def looks(self) -> bool:
        return self.manner in (Manner.LOOK, Manner.OWN_LOOK)

    def actors(self) -> tuple[str, ...]:
        """The ids of the characters that act."""
        return (self.__dict__["by"],)

    def prepared(self) -> Self:
        """As it is when a GM asks for it out of the group's sight: what it makes is secret."""
        return self


def stored_by(read: Callable[[Any], Any], write: Callable[[Any], Any]) -> GetPydanticSchema:
    """Annotates a field that these two turn from and into JSON values."""
    writer = core_schema.plain_serializer_function_ser_schema(write)
    schema = core_schema.no_info_plain_validator_function(read, serialization=writer)
    return GetPydanticSchema(lambda *_: schema)
