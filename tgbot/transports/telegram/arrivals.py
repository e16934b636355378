"""Reading Telegram's updates as the game's `Incoming`."""

import re
import zlib
from dataclasses import dataclass

from pydantic import TypeAdapter
from telegram import CallbackQuery, Chat, Message, MessageEntity, Update, User

from tgbot.campaign.person import Person
from tgbot.messages.envelopes import Incoming

# Edited messages are left out, so an edit never runs a command again.
UPDATE_KINDS = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY)
HIDDEN_ADMIN = "Администратор"


@dataclass(frozen=True)
class Upload:
    file_id: str
    name: str
    size: int


@dataclass(frozen=True)
class Arrival:
    """All that is needed to act on an update, in a form that can be stored."""

    id: int
    incoming: Incoming
    query_id: str | None = None  # of a button press
    upload: Upload | None = None
    replayed: bool = False  # it may have been begun in an earlier run
    notice: str = ""  # said instead of running anything


STORED = TypeAdapter(Arrival)


def person(user: User) -> Person:
    return Person(id=user.id, name=user.first_name)


def read_press(update_id: int, query: CallbackQuery) -> Arrival | None:
    if not query.message or not query.data:
        return None
    identity, chat = _identity(update_id, query.id), query.message.chat
    incoming = Incoming(
        chat.id,
        person(query.from_user),
        press=query.data,
        thread_id=_topic(query.message) if isinstance(query.message, Message) else None,
        update_id=identity,
        username=query.from_user.username or "",
        private=chat.type == Chat.PRIVATE,
        message_id=query.message.message_id,
    )
    return Arrival(identity, incoming, query_id=query.id)


def read_message(update_id: int, message: Message, me: User) -> Arrival | None:
    if not (sender := _sender(message)):
        return None
    # A forwarded command is a quotation, and a message sent through a bot is that bot's text.
    quoted = message.forward_origin or message.via_bot
    text = "" if quoted else message.text or message.caption or ""
    replied, mask = message.reply_to_message, message.sender_chat
    # In a topic, a message that replies to nothing replies to the topic's opening.
    author = replied.from_user if replied and not replied.forum_topic_created else None
    identity = _identity(update_id, f"{message.chat_id}:{message.id}")
    incoming = Incoming(
        message.chat_id,
        sender,
        text=re.sub(rf"@{me.username}\b", "", text, flags=re.IGNORECASE).strip(),
        thread_id=_topic(message),
        update_id=identity,
        username=(message.from_user.username or "") if message.from_user and not mask else "",
        private=message.chat.type == Chat.PRIVATE,
        reply_to=_meant(message, author),
        names_bot=f"@{me.username}".lower() in text.lower(),
        replies_to_bot=author == me,
        anonymous=message.sender_chat == message.chat,
        message_id=message.id,
        replied_id=replied.id if replied and author else None,
        chat_title=message.chat.title or "",
    )
    if me in message.new_chat_members or message.group_chat_created:
        # With our name in it, the command gets through even in privacy mode.
        greeting = f"Привет! Начать или продолжить игру: /start@{me.username}"
        return Arrival(identity, incoming, notice=greeting)
    # A GIF comes as a document too.
    if (document := message.document) and not message.animation:
        upload = Upload(document.file_id, document.file_name or "", document.file_size or 0)
        return Arrival(identity, incoming, upload=upload)
    return Arrival(identity, incoming) if incoming.text else None


def _identity(update_id: int, subject: str) -> int:
    """Update ids start anew after a quiet week or with another token, so one alone may repeat."""
    return update_id << 31 | zlib.crc32(subject.encode()) >> 1


def _topic(message: Message) -> int | None:
    # Replies in an ordinary supergroup have a thread id too.
    return message.message_thread_id if message.is_topic_message else None


def _sender(message: Message) -> Person | None:
    user, mask = message.from_user, message.sender_chat
    if not user or message.is_automatic_forward:
        return None
    if mask:  # all who write as a group share one user, and so do all who write as a channel
        return Person(id=mask.id, name=HIDDEN_ADMIN if mask == message.chat else mask.title or "")
    return None if user.is_bot else person(user)


def _meant(message: Message, replied: User | None) -> Person | None:
    named = (e.user for e in message.entities if e.type == MessageEntity.TEXT_MENTION)
    return next((person(user) for user in (*named, replied) if user and not user.is_bot), None)
