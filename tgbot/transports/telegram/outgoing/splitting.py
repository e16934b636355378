"""Fitting the game's messages into Telegram's: joining, splitting, buttons and entities."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from telegram import ForceReply, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, User
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from tgbot.messages.envelopes import Key, Keyboard, Outgoing
from tgbot.messages.text import Style, Text, compose, cut, plain
from tgbot.transports.deferred import Rendered
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN

TEXT_LIMIT = int(MessageLimit.MAX_TEXT_LENGTH)
CAPTION_LIMIT = int(MessageLimit.CAPTION_LENGTH)
_ENTITIES = int(MessageLimit.MESSAGE_ENTITIES)
_KINDS = {
    Style.BOLD: MessageEntity.BOLD,
    Style.QUOTE: MessageEntity.BLOCKQUOTE,
    Style.FOLDED: MessageEntity.EXPANDABLE_BLOCKQUOTE,
    Style.MONOSPACE: MessageEntity.PRE,
}
_ROW = int(InlineKeyboardMarkupLimit.BUTTONS_PER_ROW)
_BUTTONS = int(InlineKeyboardMarkupLimit.TOTAL_BUTTON_NUMBER)


@dataclass(frozen=True)
class Piece:
    """What one call sends."""

    content: Rendered
    entities: Sequence[MessageEntity] = ()
    markup: InlineKeyboardMarkup | ForceReply | None = None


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


def _entities(spans: Text) -> Sequence[MessageEntity]:
    entities, at, called = [], 0, set[int | None]()
    for span in spans:
        length = len(span.text.encode("utf-16-le")) // 2
        if span.style in _KINDS:
            entities.append(MessageEntity(_KINDS[span.style], at, length))
        # A link would show who an anonymous administrator is, and a channel has no user.
        elif span.user and span.user > 0 and span.text != HIDDEN_ADMIN and span.user not in called:
            user = User(span.user, span.text, is_bot=False)
            entities.append(MessageEntity(MessageEntity.TEXT_MENTION, at, length, user=user))
            called.add(span.user)
        at += length
    # Telegram passes over the rest, so mentions go before looks.
    kept = sorted(entities, key=lambda entity: not entity.user)[:_ENTITIES]
    return sorted(kept, key=lambda entity: entity.offset)


def _markup(message: Outgoing) -> InlineKeyboardMarkup | ForceReply | None:
    if not message.keyboard:
        # A reply to the bot reaches it even in privacy mode.
        return ForceReply(selective=True) if message.asks else None
    return inline(message.keyboard)


def inline(keyboard: Keyboard) -> InlineKeyboardMarkup:
    rows, room = [], _BUTTONS
    for row in keyboard:
        keys = [_button(key) for key in row[:room]]
        rows += [keys[start : start + _ROW] for start in range(0, len(keys), _ROW)]
        room -= len(keys)
    return InlineKeyboardMarkup(rows)


def _button(key: Key) -> InlineKeyboardButton:
    if key.url:
        return InlineKeyboardButton(key.label, url=key.url, style=key.colour)
    return InlineKeyboardButton(key.label, callback_data=key.data, style=key.colour)
