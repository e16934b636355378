"""Pages, draws and clocks."""

from enum import Enum, auto

from rules.model.fact import BaseFact
from tgbot.campaign.notebook.clocks import Clock
from tgbot.campaign.notebook.page import Page


class Occasion(Enum):
    ASKED = auto()
    REVEALED = auto()
    SCENE = auto()


class PageOpened(BaseFact):
    """All of it, for a GM."""

    page: Page
    marks: frozenset[str]
    links: tuple[str, ...]  # the titles of the pages that it leads to
    picture: bytes | None
    occasion: Occasion = Occasion.ASKED


class PageQuoted(BaseFact):
    """What the group sees of a page that was shown."""

    title: str
    quotations: str
    picture: bytes | None
    occasion: Occasion = Occasion.ASKED


class PagesListed(BaseFact):
    titles: tuple[str, ...]
    shown: frozenset[str] | None  # for a GM: the keys of those that the group has seen
    words: str = ""
    page: int = 0


class Flaw(BaseFact):
    title: str
    what: str  # a command without its slash, or a link
    why: str = ""


class PagesWritten(BaseFact):
    titles: tuple[str, ...]
    new: int
    changed: int
    retold: tuple[str, ...]  # pages that were shown, and read otherwise now
    made: tuple[str, ...]  # creatures and entries
    dead_links: tuple[Flaw, ...]
    uneven: tuple[str, ...]  # tables with a number in two rows


class TextChecked(BaseFact):
    flaws: tuple[Flaw, ...]
    unchecked: int
    renamed: tuple[str, ...]
    has_properties: bool


class PictureSet(BaseFact):
    title: str
    shown: bool


class NoteKept(BaseFact):
    title: str


class PagesRemoved(BaseFact):
    titles: tuple[str, ...]


class AdventureBegun(BaseFact):
    title: str
    has_heroes: bool


class LineUsed(BaseFact):
    title: str


class NotebookExported(BaseFact):
    text: str
    pages: int
    pictures: int


class TablesListed(BaseFact):
    titles: tuple[str, ...]
    has_own: bool


class DrawnCommand(BaseFact):
    text: str
    key: str
    mark: str


class Drawn(BaseFact):
    title: str
    dice: tuple[int, int]
    rows: tuple[tuple[int, str], ...]  # what fell, and its words
    commands: tuple[DrawnCommand, ...] = ()
    links: tuple[str, ...] = ()
    unshown: bool = False  # the group has not seen it


class RowsShown(BaseFact):
    rows: tuple[str, ...]


class TableSpent(BaseFact):
    title: str


class Reshuffled(BaseFact):
    title: str


class ClocksListed(BaseFact):
    for_gm: bool


class ClockMoved(BaseFact):
    clock: Clock
    filled: int
    by_night: bool = False


class ClockRemoved(BaseFact):
    clock: Clock


class ClockFilled(BaseFact):
    """For the GM."""

    clock: Clock


WritingReport = PagesWritten | TextChecked | PictureSet | NoteKept | PagesRemoved | NotebookExported
PageReport = PageOpened | PageQuoted | PagesListed | AdventureBegun | LineUsed
TableReport = TablesListed | Drawn | RowsShown | TableSpent | Reshuffled
ClockReport = ClocksListed | ClockMoved | ClockRemoved | ClockFilled
NotebookReport = PageReport | WritingReport | TableReport | ClockReport
