"""Fitting the game's messages into Telegram's: joining, splitting, buttons and entities."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import itemgetter

from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from tgbot.messages.envelopes import Key, Keyboard, Outgoing
from tgbot.messages.text import Style, Text, compose, cut, plain
from tgbot.transports.deferred import Rendered
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN
from tgbot.transports.telegram.client import Raw

TEXT_LIMIT = int(MessageLimit.MAX_TEXT_LENGTH)
CAPTION_LIMIT = int(MessageLimit.CAPTION_LENGTH)
_ENTITIES = int(MessageLimit.MESSAGE_ENTITIES)
_KINDS = {
    Style.BOLD: "bold",
    Style.QUOTE: "blockquote",
    Style.FOLDED: "expandable_blockquote",
    Style.MONOSPACE: "pre",
}
_ROW = int(InlineKeyboardMarkupLimit.BUTTONS_PER_ROW)
_BUTTONS = int(InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER)


@dataclass(frozen=True)
class Piece:
    """What one call sends."""

    content: Rendered
    entities: list[Raw]
    markup: Raw | None


def join(waiting: Iterable[Outgoing]) -> tuple[Outgoing, int]:
    """One message made of as many of the first ones as fit, and how many that is.

    Buttons, a question or an attachment end the run, so that they stay with their own text.
    """
    rest = iter(waiting)
    joined, taken = next(rest), 1
    for message in rest:
        spans = compose([[*joined.spans, "\n\n", *message.spans]])
        closed = joined.keyboard or joined.asks or joined.attachment
        apart = _address(message) != _address(joined)
        if closed or apart or message.attachment or len(plain(spans)) > TEXT_LIMIT:
            break
        joined = message.evolve(
            spans=spans,
            silent=joined.silent and message.silent,
            tap=message.tap if message.tap == joined.tap else None,
            lasting=len(plain(spans)) - len(message.text) + message.lasting,
            entries=joined.entries + message.entries,
            cause=None,
        )
        taken += 1
    return joined, taken


def _address(message: Outgoing) -> tuple[object, ...]:
    return message.thread_id, message.keep, message.secret, message.campaign_id


def pieces(message: Outgoing, rendered: Rendered) -> list[Piece]:
    """The buttons go under the last piece."""
    if not rendered.photo and not rendered.file:
        contents = [Rendered(text) for text in split(rendered.spans)]
    elif len(rendered.text) <= CAPTION_LIMIT:
        contents = [rendered]
    else:
        contents = [replace(rendered, spans=()), *map(Rendered, split(rendered.spans))]
    markups = [*[None] * (len(contents) - 1), _markup(message)]
    return [Piece(c, _entities(c.spans), m) for c, m in zip(contents, markups, strict=False)]


def split(spans: Text) -> list[Text]:
    """Cut at a line's end if there is one in reach, or else at a space."""
    text, start, parts = plain(spans), 0, []
    while len(text) - start > TEXT_LIMIT:
        limit = start + TEXT_LIMIT
        ends = (text.rfind(gap, limit - TEXT_LIMIT // 2, limit + 1) for gap in "\n ")
        end = next((end for end in ends if end > 0), limit)
        parts.append(cut(spans, start, end))
        start = len(text) - len(text[end:].lstrip())
    parts.append(cut(spans, start, len(text)) if start else spans)
    return [part for part in parts if plain(part).strip()]


def _entities(spans: Text) -> list[Raw]:
    looks, mentions, at = list[Raw](), dict[int, Raw](), 0
    for span in spans:
        where = {"offset": at, "length": len(span.text.encode("utf-16-le")) // 2}
        if span.style in _KINDS:
            looks.append(where | {"type": _KINDS[span.style]})
        # A link would show who an anonymous administrator is, and a channel has no user.
        elif span.user and span.user > 0 and span.text != HIDDEN_ADMIN:
            user = {"id": span.user, "first_name": span.text, "is_bot": False}
            mentions.setdefault(span.user, where | {"type": "text_mention", "user": user})
        at += where["length"]
    # Telegram passes over the rest, so mentions go before looks.
    return sorted([*mentions.values(), *looks][:_ENTITIES], key=itemgetter("offset"))


def _markup(message: Outgoing) -> Raw | None:
    if message.asks and not message.keyboard:
        # A reply to the bot reaches it even in privacy mode.
        return {"force_reply": True, "selective": True}
    return inline(message.keyboard)


def inline(keyboard: Keyboard) -> Raw | None:
    rows, room = [], _BUTTONS
    for row in keyboard:
        keys = [_button(key) for key in row[:room]]
        rows += [keys[start : start + _ROW] for start in range(0, len(keys), _ROW)]
        room -= len(keys)
    return {"inline_keyboard": rows} if rows else None


def _button(key: Key) -> Raw:
    button = {"text": key.label} | ({"url": key.url} if key.url else {"callback_data": key.data})
    return button | {"style": key.colour} if key.colour else button
