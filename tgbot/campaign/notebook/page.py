"""A page: a place, a person, a handout or a random table."""

from dataclasses import dataclass
from enum import Enum, auto
from hashlib import blake2b

from rules.russian.text import fold

MOST_PAGES, PAGE_LENGTH, TITLE_LENGTH = 500, 8000, 100
FILE_BYTES = 1024 * 1024  # of text, and of a picture
NESTED_TABLES, ROWS_IN_A_DRAW = 5, 50

SHOWN = "shown"  # the mark of a page that the group has seen
NOTES = "Заметки мастера"


@dataclass(frozen=True)
class Page:
    title: str
    text: str  # as the GM wrote it
    quotations: str = ""  # all of the text that players may ever see
    level: int = 1  # of its heading
    picture: str = ""  # a digest
    position: float = 0

    @property
    def key(self) -> str:
        return fold(self.title)


class LineKind(Enum):
    TEXT = auto()
    QUOTATION = auto()
    COMMAND = auto()
    CODE = auto()
    COMMENT = auto()


@dataclass(frozen=True)
class PageLine:
    kind: LineKind
    text: str  # a command is without its slash
    links: tuple[str, ...] = ()  # as they are written: «Склеп#Вход»
    mark: str = ""  # which a command leaves once it has run


def mark_of(what: str, text: str, repeat: int) -> str:
    """It follows the words, so it survives a correction of anything else on the page."""
    return f"{what}-{blake2b(f'{repeat} {fold(text)}'.encode(), digest_size=6).hexdigest()}"
