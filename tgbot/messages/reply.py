"""One message in the making, and whether it goes into the one whose button was tapped."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import chain

from tgbot.messages.controls import Control
from tgbot.messages.envelopes import Attachment, Tap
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


def opens_battle_menu(button: Control, answer: Reply) -> bool:
    offered = chain.from_iterable(answer.rows)
    return button.in_battle and not answer.results and any(each.in_battle for each in offered)


def tap_of(button: Control, message_id: int, answer: Reply) -> Tap:
    """A button that never goes stale may be far up the chat, where nobody would see a result."""
    if button.redraws:
        return Tap(message_id=message_id, manner="replace")
    for_the_moment = button.seen or button.group or button.each or button.user
    if button.apart or (answer.results and not for_the_moment):
        return Tap(message_id=message_id, manner="apart")
    if answer.results:
        return Tap(message_id=message_id, manner="replace" if button.in_battle else "append")
    menu = opens_battle_menu(button, answer)
    return Tap(message_id=message_id, manner="replace" if menu else "browse")
