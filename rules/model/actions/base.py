"""What every action declares: who may do it, whether it only looks, and who hears of it."""

from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import ClassVar, dataclass_transform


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


@dataclass_transform(frozen_default=True)
class BaseAction:
    """Each subclass is a frozen dataclass. One that declares nothing fails mypy, and the start."""

    may: ClassVar[May]
    manner: ClassVar[Manner]

    def __init_subclass__(cls, *, may: May, manner: Manner) -> None:
        cls.may, cls.manner = may, manner
        fields = dataclass(frozen=True)(cls).__annotations__
        if May.PLAYER in may and "by" not in fields and cls.actors is BaseAction.actors:
            raise TypeError(f"{cls.__name__} does not say whose player may ask for it")

    @property
    def looks(self) -> bool:
        return self.manner in (Manner.LOOK, Manner.OWN_LOOK)

    def actors(self) -> tuple[str, ...]:
        """The ids of the characters that act."""
        return (self.__dict__["by"],)
