"""One message in the making."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Attachment
from tgbot.messages.text import Line, Text, compose, mentioning, plain


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)
    rows: list[list[Control]] = field(default_factory=list)
    silent: bool = False
    prompt: Control | None = None  # the asker's next message fills its first hole
    of_no_game: bool = False  # it names the games itself
    attachment: Attachment | None = None
    results: int = 0  # how many of its lines tell what happened, and not what comes next
    entries: list[int] = field(default_factory=list)  # of the journal, that it tells of

    @property
    def asks(self) -> bool:
        return self.prompt is not None

    @property
    def spans(self) -> Text:
        return compose(self.lines)

    @property
    def text(self) -> str:
        return plain(self.spans)

    def say(self, *lines: Line) -> None:
        self.lines += lines

    def call_only(self, users: Collection[int], start: int = 0) -> None:
        """From this line on, anyone else is named without a notification."""
        self.lines[start:] = [mentioning(users, line) for line in self.lines[start:]]

    def offer(self, buttons: Iterable[Control], per_row: int = 2) -> None:
        listed = list(buttons)
        self.rows += [listed[i : i + per_row] for i in range(0, len(listed), per_row)]
