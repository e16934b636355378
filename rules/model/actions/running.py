"""Running a battle, as opposed to fighting in it."""

from dataclasses import dataclass

from rules.model.battle import Out


@dataclass(frozen=True, slots=True)
class Recruit:
    id: str  # a character, or an entry of the bestiary to copy
    slot: int | None = None
    leader: bool = False


@dataclass(frozen=True, slots=True)
class StartBattle:
    sides: tuple[tuple[Recruit, ...], ...]
    on_field: bool = False
    distance: int | None = None
    ambush: bool = False  # by the first side
    without: tuple[str, ...] = ()  # allies who stay out of it


@dataclass(frozen=True, slots=True)
class Join:
    recruits: tuple[Recruit, ...]
    side: int


@dataclass(frozen=True, slots=True)
class NoticeAmbush:
    leader: str | None = None


@dataclass(frozen=True, slots=True)
class Skip:
    fighters: tuple[str, ...] = ()  # none: all who are awaited


@dataclass(frozen=True, slots=True)
class PlayNpcs:
    pass


@dataclass(frozen=True, slots=True)
class RollMorale:
    side: int


@dataclass(frozen=True, slots=True)
class Withdraw:
    fighters: tuple[str, ...]
    how: Out


@dataclass(frozen=True, slots=True)
class StopBattle:
    pass


RunningAction = (
    StartBattle | Join | NoticeAmbush | Skip | PlayNpcs | RollMorale | Withdraw | StopBattle
)
