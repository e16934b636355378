"""Text as spans. A style is never written into the text, so nothing typed can become markup."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from tgbot.campaign.person import Person


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    QUOTE = "quote"
    FOLDED = "folded"  # a quotation that opens on a tap
    MONOSPACE = "monospace"
    MENTION = "mention"
    HINT = "hint"  # names a command: plain in a chat, and left out on a page


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN
    user: int | None = None  # who is mentioned


Text = tuple[Span, ...]
# What a view writes: a string stands for a plain span.
Line = str | Span | list[str | Span]


bold = partial(Span, style=Style.BOLD)
quote = partial(Span, style=Style.QUOTE)
folded = partial(Span, style=Style.FOLDED)
monospace = partial(Span, style=Style.MONOSPACE)
hint = partial(Span, style=Style.HINT)


def mention(person: Person) -> Span:
    return Span(person.name, Style.MENTION, person.id)


def mentioning(users: Collection[int], line: Line) -> Line:
    """The line with every other mention as a plain name."""
    parts = line if isinstance(line, list) else [line]
    muted = [isinstance(p, Span) and p.user is not None and p.user not in users for p in parts]
    if not any(muted):
        return line
    return [p.text if isinstance(p, Span) and m else p for p, m in zip(parts, muted, strict=True)]


def listed(items: Iterable[Line], gap: str = ", ") -> list[str | Span]:
    parts: list[str | Span] = []
    for number, item in enumerate(items):
        parts += ([gap] if number else []) + (item if isinstance(item, list) else [item])
    return parts


def compose(lines: Iterable[Line]) -> Text:
    """Lines as one text, with no blank space at its ends."""
    spans, words = list[Span](), ""  # plain words gather until a styled span comes
    for part in listed(lines, "\n"):
        if isinstance(part, str) or part.style is Style.PLAIN:
            words += part if isinstance(part, str) else part.text
        else:
            spans += Span(words if spans else words.lstrip()), part
            words = ""
    spans.append(Span(words.rstrip() if spans else words.strip()))
    return tuple(span for span in spans if span.text)


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def cut(text: Text, start: int, end: int) -> Text:
    """The spans of these characters."""
    kept, at = [], 0
    for span in text:
        if part := span.text[max(start - at, 0) : max(end - at, 0)]:
            kept.append(Span(part, span.style, span.user))
        at += len(span.text)
    return tuple(kept)
