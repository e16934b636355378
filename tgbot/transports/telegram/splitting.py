"""Fitting the game's messages into Telegram's: joining, splitting, buttons and mentions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from telegram import ForceReply, InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity, User
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from tgbot.messages.envelopes import Outgoing, Person
from tgbot.transports.deferred import Rendered
from tgbot.transports.telegram.arrivals import HIDDEN_ADMIN

TEXT_LIMIT = int(MessageLimit.MAX_TEXT_LENGTH)
CAPTION_LIMIT = int(MessageLimit.CAPTION_LENGTH)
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
        text = f"{joined.text}\n\n{message.text}"
        closed = joined.keyboard or joined.asks or joined.attachment
        apart = (message.thread_id, message.keep) != (joined.thread_id, joined.keep)
        if closed or apart or message.attachment or len(text) > TEXT_LIMIT:
            break
        joined = message.evolve(
            text=text,
            mentions=tuple(dict.fromkeys(joined.mentions + message.mentions)),
            silent=joined.silent and message.silent,
        )
        taken += 1
    return joined, taken


def pieces(message: Outgoing, rendered: Rendered) -> list[Piece]:
    """The buttons go under the last piece."""
    if not rendered.photo and not rendered.file:
        contents = [Rendered(text) for text in split(rendered.text)]
    elif len(rendered.text) <= CAPTION_LIMIT:
        contents = [rendered]
    else:
        contents = [replace(rendered, text=""), *map(Rendered, split(rendered.text))]
    found: list[Piece] = []
    unmentioned = list(message.mentions)
    for content in reversed(contents):
        markup = None if found else _markup(message)
        found.append(Piece(content, _mention(content.text, unmentioned), markup))
    return found[::-1]


def split(text: str) -> list[str]:
    """Cut at a line's end if there is one in reach, or else at a space."""
    parts = []
    while len(text) > TEXT_LIMIT:
        ends = (text.rfind(gap, TEXT_LIMIT // 2, TEXT_LIMIT + 1) for gap in "\n ")
        cut = next((end for end in ends if end > 0), TEXT_LIMIT)
        parts.append(text[:cut])
        text = text[cut:].lstrip()
    return [part for part in (*parts, text) if part.strip()]


def _mention(text: str, people: list[Person]) -> Sequence[MessageEntity]:
    """Link the last free place of each name, and take those people off the list."""
    entities = []
    unused = text
    for person in sorted(people, key=lambda person: -len(person.name)):
        # A link would show who an anonymous administrator is, and a channel has no user.
        if person.name in ("", HIDDEN_ADMIN) or person.id < 0:
            continue
        if places := list(re.finditer(rf"(?<!\w){re.escape(person.name)}(?!\w)", unused)):
            start, end = places[-1].span()
            user = User(person.id, person.name, is_bot=False)
            entities.append(
                MessageEntity(MessageEntity.TEXT_MENTION, start, end - start, user=user)
            )
            unused = unused[:start] + "\0" * (end - start) + unused[end:]
            people.remove(person)
    entities.sort(key=lambda entity: entity.offset)
    return MessageEntity.adjust_message_entities_to_utf_16(text, entities) if entities else ()


def _markup(message: Outgoing) -> InlineKeyboardMarkup | ForceReply | None:
    if not message.keyboard:
        # A reply to the bot reaches it even in privacy mode.
        return ForceReply(selective=True) if message.asks else None
    rows, room = [], _BUTTONS
    for row in message.keyboard:
        keys = [InlineKeyboardButton(key.label, callback_data=key.data) for key in row[:room]]
        rows += [keys[start : start + _ROW] for start in range(0, len(keys), _ROW)]
        room -= len(keys)
    return InlineKeyboardMarkup(rows)
