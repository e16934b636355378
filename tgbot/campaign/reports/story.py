"""The scene, notes and what a returning person has missed."""

from dataclasses import dataclass
from datetime import datetime

from rules.model.character import Character
from tgbot.campaign.journal import Entry


@dataclass(frozen=True)
class SceneShown:
    changed: bool


@dataclass(frozen=True)
class NotesListed:
    pass


@dataclass(frozen=True)
class NoteChanged:
    text: str
    number: int
    added: bool


@dataclass(frozen=True)
class Shift:
    who: Character
    field: str
    was: int


@dataclass(frozen=True)
class Recap:
    """What a person has not seen yet."""

    since: datetime | None  # None: there is nothing new
    missed: int  # how many entries
    entries: tuple[Entry, ...]  # the weightiest of those; or else the latest headlines
    shifts: tuple[Shift, ...]


@dataclass(frozen=True)
class NothingAwaited:
    pass


StoryReport = SceneShown | NotesListed | NoteChanged | Recap | NothingAwaited
