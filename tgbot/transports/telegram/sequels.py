"""Telegram sends a long text as several messages, and only the first begins with /page."""

from dataclasses import replace
from datetime import datetime, timedelta

from tgbot.chat import posts
from tgbot.chat.reading.story import Takes
from tgbot.messages.envelopes import Incoming

_FULL = 2000  # characters: a client cuts at a line's end in the second half of a message
_AT_ONCE = timedelta(seconds=5)


class Sequels:
    """Left alone, the later parts would run their commands for the group."""

    def __init__(self) -> None:
        self._unfinished: dict[int, tuple[datetime, Incoming]] = {}

    def joined(self, part: Incoming, now: datetime) -> Incoming:
        """The message, after all that it goes on from."""
        if not part.private or part.press or part.edited:
            return part
        at, whole = part.sent_at or now, part
        since, before = self._unfinished.pop(part.chat_id, (at, None))
        is_a_command = part.text.startswith("/") and ("\n" not in part.text or _is_a_page(part))
        if before and at - since <= _AT_ONCE and not is_a_command:
            below = len(before.text.splitlines())
            quoted = before.quoted_lines | {below + number for number in part.quoted_lines}
            whole = replace(part, text=f"{before.text}\n{part.text}", quoted_lines=quoted)
        if len(part.text) >= _FULL and _is_a_page(whole):
            self._unfinished[part.chat_id] = at, whole
        return whole


def _is_a_page(message: Incoming) -> bool:
    first = posts.command_in(message.text.partition("\n")[0].removeprefix("/"))
    return first is not None and first.command.takes is Takes.MARKDOWN
