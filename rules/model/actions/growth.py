"""Making a hero, and their levels."""

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.character import Ability, Talent


class CreateHero(BaseAction, may=May.ANYONE, manner=Manner.ALOUD):
    name: str
    abilities: tuple[int, ...]
    owner: int


class PlayAs(BaseAction, may=May.ANYONE, manner=Manner.ALOUD):
    hero: str
    owner: int


class Equip(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    kit: str


class Award(BaseAction, may=May.GM, manner=Manner.ALOUD):
    xp: int
    heroes: tuple[str, ...] = ()  # none: the party


class TakeLevelsBack(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.BUTTON):
    who: str


class Choose(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    choice: Ability | Talent
    text: str = ""  # names a specialisation or a spell


class Learn(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    by: str
    spells: str


class Retire(BaseAction, may=May.PLAYER, manner=Manner.ALOUD, via=Via.WORDS):
    by: str


GrowthAction = CreateHero | PlayAs | Equip | Award | TakeLevelsBack | Choose | Learn | Retire
