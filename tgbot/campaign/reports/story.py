"""The scene, notes and what a returning person has missed."""

from datetime import datetime

from rules.model.character import Character
from rules.model.fact import BaseFact
from tgbot.campaign.journal import Entry


class SceneShown(BaseFact):
    changed: bool


class NotesListed(BaseFact):
    pass


class NoteChanged(BaseFact):
    text: str
    number: int
    added: bool


class Shift(BaseFact):
    who: Character
    field: str
    was: int


class Recap(BaseFact):
    """What a person has not seen yet."""

    since: datetime | None  # None: there is nothing new
    missed: int  # how many entries
    entries: tuple[Entry, ...]  # the weightiest of those; or else the latest headlines
    shifts: tuple[Shift, ...]


class NothingAwaited(BaseFact):
    pass


StoryReport = SceneShown | NotesListed | NoteChanged | Recap | NothingAwaited
