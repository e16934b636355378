"""A message's words as plain lines, with what its formatting says about them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from tgbot.transports.telegram.wire import ChatMessage, Entity

_MONOSPACE = {"code", "pre"}
_QUOTATIONS = {"blockquote", "expandable_blockquote", "pullquote"}
_RUNNABLE = re.compile(r"(?<![^\s,;])/|\[\[")


class Formatted(NamedTuple):
    text: str
    quoted: frozenset[int] = frozenset()
    monospace: frozenset[int] = frozenset()
    names_bot: bool = False


class _Stretch(NamedTuple):
    """Text with one look. In a rich post, a list's label and a heading's mark are `leading`."""

    text: str
    kinds: frozenset[str] = frozenset()
    leading: bool = False

    @property
    def monospace(self) -> bool:
        return bool(self.kinds & _MONOSPACE)


def read(message: ChatMessage, username: str) -> Formatted:
    """Without our own @username. A command in monospace gets its backticks back, and cannot run."""
    ours = re.compile(rf"@{username}\b", re.IGNORECASE)
    text, entities = message.text or message.caption, message.entities
    entities = tuple(
        e for e in entities or message.caption_entities if e.type in _MONOSPACE | _QUOTATIONS
    )
    if rich := message.rich_message:
        stretches = list(_blocks(rich["blocks"], frozenset()))
    elif entities:
        stretches = list(_by_entities(text, entities))
    else:
        return Formatted(ours.sub("", text).strip(), names_bot=bool(ours.search(text)))
    lines = _lines([each._replace(text=ours.sub("", each.text)) for each in stretches])
    inked = [[each for each in line if each.text.strip() and not each.leading] for line in lines]
    first = next((number for number, line in enumerate(inked) if line), 0)

    def wholly(kinds: set[str]) -> frozenset[int]:
        numbered = enumerate(inked[first:])
        return frozenset(n for n, line in numbered if line and all(s.kinds & kinds for s in line))

    return Formatted(
        "\n".join(map(_joined, lines[first:])).strip(),
        wholly(_QUOTATIONS),
        wholly(_MONOSPACE),
        any(ours.search(each.text) for each in stretches if not each.monospace),
    )


def _by_entities(text: str, entities: Sequence[Entity]) -> Iterator[_Stretch]:
    units = text.encode("utf-16-le")
    edges = {edge for e in entities for edge in (e.offset, e.offset + e.length)}
    for start, end in pairwise(sorted({0, len(units) // 2, *edges})):
        kinds = frozenset(e.type for e in entities if e.offset <= start < e.offset + e.length)
        yield _Stretch(units[2 * start : 2 * end].decode("utf-16-le", "replace"), kinds)


def _blocks(blocks: Sequence[Mapping[str, Any]], around: frozenset[str]) -> Iterator[_Stretch]:
    for block in blocks:
        kinds = around | {block.get("type", "")}
        if mark := block.get("label") or "#" * block.get("size", 0):
            yield _Stretch(f"{mark} ", kinds, leading=True)
        for field in ("summary", "text", "caption"):
            if field in block:
                yield from _words([block[field], "\n"], kinds)
        for row in block.get("cells", ()):
            cells = [part for cell in row for part in (" | ", cell.get("text", ""))]
            yield from _words([*cells[1:], "\n"], kinds)
        yield from _blocks(block.get("blocks") or block.get("items", ()), kinds)


def _words(rich: Any, around: frozenset[str]) -> Iterator[_Stretch]:
    if isinstance(rich, str):
        yield _Stretch(rich, around)
    elif isinstance(rich, Mapping):
        inner = rich.get("text") or rich.get("alternative_text") or rich.get("expression", "")
        yield from _words(inner, around | {rich.get("type", "")})
    else:
        for part in rich:
            yield from _words(part, around)


def _lines(stretches: Sequence[_Stretch]) -> list[list[_Stretch]]:
    lines: list[list[_Stretch]] = [[]]
    for stretch in stretches:
        for piece in stretch.text.splitlines(keepends=True):
            (bare,) = piece.splitlines()
            lines[-1].append(stretch._replace(text=bare))
            if bare != piece:
                lines.append([])
    return lines


def _joined(line: Sequence[_Stretch]) -> str:
    words = ""
    for monospace, run in groupby((s for s in line if not s.leading), lambda s: s.monospace):
        text = "".join(stretch.text for stretch in run)
        words += f"`{text}`" if monospace and _RUNNABLE.search(text) else text
    if words.startswith("/"):  # a command in a list is still a command
        return words
    return "".join(stretch.text for stretch in line if stretch.leading) + words
