"""Pages, random tables and clocks. A page is named by its key."""

from dataclasses import replace
from typing import Self

from rules.model.actions import Admit, Define, SetFields
from rules.model.actions.base import BaseAction, Manner, May, Via
from tgbot.campaign.notebook.page import Page

Preparation = Admit | SetFields | Define


class ListPages(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK):
    words: str = ""  # to search for
    page: int = 0  # of the list


class OpenPage(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK):
    key: str


class RevealPage(BaseAction, may=May.GM, manner=Manner.ALOUD):
    key: str
    as_scene: bool = False


class WritePages(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS | Via.APP):
    """Each replaces the page of its name, and keeps that one's picture and marks."""

    pages: tuple[Page, ...]
    prepares: tuple[Preparation, ...] = ()  # what their /npc and /define lines make
    used: tuple[tuple[str, str], ...] = ()  # those lines: a key and a mark each
    counted: bool = True  # the answer says what came of it


class SetPicture(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    title: str
    picture: str  # the digest of one that is kept


class AddSecretNote(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    text: str


class RemovePages(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS | Via.APP):
    keys: tuple[str, ...]


class BeginAdventure(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.CHAT):
    key: str = ""  # of its first page; none in a control, for which chat/ brings the pages
    anyway: bool = False  # though its pages replace the GM's own of those titles


class UseLine(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    """What follows it in the request is done for the group."""

    key: str
    mark: str


class ExportNotebook(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.WORDS):
    pass


class ListTables(BaseAction, may=May.ANYONE, manner=Manner.OWN_LOOK, via=Via.WORDS):
    pass


class Draw(BaseAction, may=May.ANYONE, manner=Manner.QUIET):
    key: str
    times: int = 1
    aloud: bool = False  # the group sees it, wherever it is asked for


class ShowRows(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.BUTTON):
    rows: tuple[str, ...]


class Reshuffle(BaseAction, may=May.GM, manner=Manner.QUIET, via=Via.BUTTON | Via.APP):
    key: str


class ListClocks(BaseAction, may=May.ANYONE, manner=Manner.LOOK, via=Via.WORDS):
    pass


class SetClock(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS):
    """One that is there already keeps its secrecy, and its progress unless that is given."""

    name: str
    steps: int
    nightly: bool = False
    filled: int | None = None
    secret: bool | None = None  # None: if it is made out of the group's sight

    def prepared(self) -> Self:
        return replace(self, secret=self.secret is not False)


class MoveClock(BaseAction, may=May.GM, manner=Manner.ALOUD):
    clock: str
    steps: int


class RevealClock(BaseAction, may=May.GM, manner=Manner.ALOUD):
    clock: str


class RemoveClock(BaseAction, may=May.GM, manner=Manner.ALOUD, via=Via.WORDS | Via.APP):
    clock: str


PageAction = ListPages | OpenPage | RevealPage | BeginAdventure | UseLine | ExportNotebook
WritingAction = WritePages | SetPicture | AddSecretNote | RemovePages
TableAction = ListTables | Draw | ShowRows | Reshuffle
GmClockAction = ListClocks | SetClock | MoveClock | RevealClock | RemoveClock
NotebookAction = PageAction | WritingAction | TableAction | GmClockAction
