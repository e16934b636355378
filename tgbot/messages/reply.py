"""One message in the making."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rules.model.value import Value
from tgbot.messages.envelopes import Attachment, Colour
from tgbot.messages.text import Line, Text, compose, mentioning, plain


class Button(Value):
    """A command line that a tap runs, under the permissions of whoever taps."""

    label: str
    line: str
    user: int | None = None  # only this person may press
    watches: tuple[str, ...] = ()  # journal paths; a change to one makes the button stale
    choices: tuple[tuple[str, str], ...] = ()  # what ambiguous words in the line stand for
    each: bool = False  # everybody may use it once
    group: str = ""  # buttons of one group are used up together
    url: str = ""  # a link, in place of the line
    colour: Colour | None = None
    apart: bool = False  # its answer leaves the message that it is on alone

    @property
    def in_battle(self) -> bool:
        return "battle" in self.watches


@dataclass
class Reply:
    lines: list[Line] = field(default_factory=list)
    rows: list[list[Button]] = field(default_factory=list)
    silent: bool = False
    asks: bool = False
    attachment: Attachment | None = None
    results: int = 0  # how many of its lines tell what happened, and not what comes next
    entries: list[int] = field(default_factory=list)  # of the journal, that it tells of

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

    def offer(self, buttons: Iterable[Button], per_row: int = 2) -> None:
        listed = list(buttons)
        self.rows += [listed[i : i + per_row] for i in range(0, len(listed), per_row)]
