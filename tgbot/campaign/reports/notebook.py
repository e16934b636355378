"""Pages, draws and clocks."""

from dataclasses import dataclass
from enum import Enum, auto

from tgbot.campaign.notebook.clocks import Clock
from tgbot.campaign.notebook.page import Page


class Occasion(Enum):
    ASKED = auto()
    REVEALED = auto()
    SCENE = auto()


@dataclass(frozen=True)
class PageOpened:
    """All of it, for a GM."""

    page: Page
    marks: frozenset[str]
    links: tuple[str, ...]  # the titles of the pages that it leads to
    picture: bytes | None
    occasion: Occasion = Occasion.ASKED


@dataclass(frozen=True)
class PageQuoted:
    """What the group sees of a page that was shown."""

    title: str
    quotations: str
    picture: bytes | None
    occasion: Occasion = Occasion.ASKED


@dataclass(frozen=True)
class PagesListed:
    titles: tuple[str, ...]
    shown: frozenset[str] | None  # for a GM: the keys of those that the group has seen
    words: str = ""
    page: int = 0


@dataclass(frozen=True)
class Flaw:
    title: str
    what: str  # a command without its slash, or a link
    why: str = ""


@dataclass(frozen=True)
class PagesWritten:
    titles: tuple[str, ...]
    new: int
    changed: int
    retold: tuple[str, ...]  # pages that were shown, and read otherwise now
    made: tuple[str, ...]  # creatures and entries
    dead_links: tuple[Flaw, ...]
    uneven: tuple[str, ...]  # tables with a number in two rows


@dataclass(frozen=True)
class TextChecked:
    flaws: tuple[Flaw, ...]
    unchecked: int
    renamed: tuple[str, ...]
    has_properties: bool


@dataclass(frozen=True)
class PictureSet:
    title: str
    shown: bool


@dataclass(frozen=True)
class NoteKept:
    title: str


@dataclass(frozen=True)
class PagesRemoved:
    titles: tuple[str, ...]


@dataclass(frozen=True)
class AdventureBegun:
    title: str
    has_heroes: bool


@dataclass(frozen=True)
class LineUsed:
    title: str


@dataclass(frozen=True)
class NotebookExported:
    text: str
    pages: int
    pictures: int


@dataclass(frozen=True)
class TablesListed:
    titles: tuple[str, ...]
    has_own: bool


@dataclass(frozen=True)
class DrawnCommand:
    text: str
    key: str
    mark: str


@dataclass(frozen=True)
class Drawn:
    title: str
    dice: tuple[int, int]
    rows: tuple[tuple[int, str], ...]  # what fell, and its words
    commands: tuple[DrawnCommand, ...] = ()
    links: tuple[str, ...] = ()
    aside: bool = False  # the group has not seen it


@dataclass(frozen=True)
class RowsShown:
    rows: tuple[str, ...]


@dataclass(frozen=True)
class TableSpent:
    title: str


@dataclass(frozen=True)
class Reshuffled:
    title: str


@dataclass(frozen=True)
class ClocksListed:
    for_gm: bool


@dataclass(frozen=True)
class ClockMoved:
    clock: Clock
    filled: int
    by_night: bool = False


@dataclass(frozen=True)
class ClockRemoved:
    clock: Clock


@dataclass(frozen=True)
class ClockFilled:
    """For the GM."""

    clock: Clock


WritingReport = PagesWritten | TextChecked | PictureSet | NoteKept | PagesRemoved | NotebookExported
PageReport = PageOpened | PageQuoted | PagesListed | AdventureBegun | LineUsed
TableReport = TablesListed | Drawn | RowsShown | TableSpent | Reshuffled
ClockReport = ClocksListed | ClockMoved | ClockRemoved | ClockFilled
NotebookReport = PageReport | WritingReport | TableReport | ClockReport
