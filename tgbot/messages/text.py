"""Text as spans. A style is never written into the text, so nothing typed can become markup."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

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


def bold(text: str) -> Span:
    return Span(text, Style.BOLD)


def quote(text: str) -> Span:
    return Span(text, Style.QUOTE)


def folded(text: str) -> Span:
    return Span(text, Style.FOLDED)


def monospace(text: str) -> Span:
    return Span(text, Style.MONOSPACE)


def hint(text: str) -> Span:
    return Span(text, Style.HINT)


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
    spans = list(_merged(listed(lines, "\n")))
    if spans and spans[0].style is Style.PLAIN:
        spans[0] = Span(spans[0].text.lstrip())
    if spans and spans[-1].style is Style.PLAIN:
        spans[-1] = Span(spans[-1].text.rstrip())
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


def _merged(parts: Iterable[str | Span]) -> Iterator[Span]:
    spans = (Span(part) if isinstance(part, str) else part for part in parts)
    for style, run in groupby(spans, lambda span: span.style):
        if style is Style.PLAIN:
            yield Span("".join(span.text for span in run))
        else:
            yield from run
