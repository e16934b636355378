"""Actions that only list what to choose from. A view words each from what its asker may see."""

from typing import Literal

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.character import Place


class Help(BaseAction, may=May.STRANGER, manner=Manner.OWN_LOOK, via=Via.CHAT):
    topic: str = ""  # a section or a command's name; none: what the asker can do now


class Rules(BaseAction, may=May.STRANGER, manner=Manner.LOOK, via=Via.CHAT):
    topic: str = ""


class HeroNames(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK, via=Via.CHAT):
    pass


class HeroBonuses(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK, via=Via.CHAT):
    name: str


class Kits(BaseAction, may=May.PLAYER, manner=Manner.LOOK, via=Via.WORDS):
    by: str


class Picks(BaseAction, may=May.PLAYER, manner=Manner.LOOK, via=Via.CHAT):
    by: str


class ShieldHabits(BaseAction, may=May.PLAYER, manner=Manner.LOOK, via=Via.WORDS):
    by: str


class Bestiary(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    page: int = 0


class Foes(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK, via=Via.CHAT):
    """The bestiary, for a GM who starts a battle. If one is on, that is shown."""


class Fights(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    """The ways to meet an entry of the bestiary."""

    creature: str


class Reinforcements(BaseAction, may=May.GM, manner=Manner.LOOK, via=Via.CHAT):
    pass


class Conditions(BaseAction, may=May.GM, manner=Manner.LOOK, via=Via.CHAT):
    """Those that can be put on."""

    who: tuple[str, ...]
    page: int = 0


class Book(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    """«Справочник». With no section, its contents."""

    section: str = ""
    page: int = 0


class HouseRules(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    whole: bool = False  # or only what differs
    key: str = ""  # or only this rule


class Things(BaseAction, may=May.PLAYER, manner=Manner.LOOK, via=Via.WORDS):
    """Those of a character, to do this with."""

    by: str
    verb: Literal["put", "drop", "give", "spend", "sell"]


class Thing(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.CHAT):
    who: str
    item: str
    source: Place


class Recipients(BaseAction, may=May.PLAYER, manner=Manner.LOOK, via=Via.BUTTON):
    by: str
    item: str
    source: Place


class Purse(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS):
    pass


Menu = (
    Help
    | Rules
    | HeroNames
    | HeroBonuses
    | Kits
    | Picks
    | ShieldHabits
    | Bestiary
    | Foes
    | Fights
    | Reinforcements
    | Conditions
    | Book
    | HouseRules
    | Things
    | Thing
    | Recipients
    | Purse
)
