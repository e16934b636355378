"""Running a battle, as opposed to fighting in it."""

from dataclasses import dataclass

from rules.model.actions.base import BaseAction, Manner, May, Via
from rules.model.battle import Out


@dataclass(frozen=True, slots=True)
class Recruit:
    id: str  # a character, or an entry of the bestiary to copy
    slot: int | None = None
    leader: bool = False
    count: str = ""  # dice that say how many copies come
    coins: int | None = None  # of the copy, once they are rolled


class StartBattle(BaseAction, may=May.GM, manner=Manner.ALOUD):
    sides: tuple[tuple[Recruit, ...], ...]  # an empty one is the rest of the party
    on_field: bool = False
    distance: int | None = None
    ambush: bool = False  # by the first side
    without: tuple[str, ...] = ()  # allies who stay out of it


class Join(BaseAction, may=May.PLAYER, manner=Manner.ALOUD):
    recruits: tuple[Recruit, ...]
    side: int

    def actors(self) -> tuple[str, ...]:
        return tuple(recruit.id for recruit in self.recruits)


class NoticeAmbush(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.CHAT):
    leader: str | None = None


class Skip(BaseAction, may=May.GM, manner=Manner.ALOUD):
    fighters: tuple[str, ...] = ()  # none: all who are awaited


class PlayNpcs(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.NONE):
    pass


class RollMorale(BaseAction, may=May.GM, manner=Manner.ALOUD):
    side: int


class Withdraw(BaseAction, may=May.GM, manner=Manner.ALOUD):
    fighters: tuple[str, ...]
    how: Out


class StopBattle(BaseAction, may=May.GM, manner=Manner.ALOUD):
    pass


BattleAction = (
    StartBattle | Join | NoticeAmbush | Skip | PlayNpcs | RollMorale | Withdraw | StopBattle
)
