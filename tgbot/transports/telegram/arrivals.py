"""Reading Telegram's updates as the game's `Incoming`."""

import zlib
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import telegram
from pydantic import TypeAdapter
from telegram.constants import ChatType, MessageEntityType

from tgbot.campaign.notebook.page import FILE_BYTES
from tgbot.campaign.person import Person
from tgbot.chat import posts
from tgbot.chat.reading.story import Takes
from tgbot.messages.envelopes import Incoming
from tgbot.transports.telegram import formatting
from tgbot.transports.telegram.wire import CallbackQuery, ChatMessage, User

HIDDEN_ADMIN = "Администратор"
PHOTO = "photo.jpg"  # a photo has no name of its own
_FULL = 2000  # characters: a client cuts at a line's end in the second half of a message
_AT_ONCE = timedelta(seconds=5)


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


def read_press(
    update_id: int, query: CallbackQuery, now: datetime, comments: bool = False
) -> Arrival | None:
    """A press has no date, and Telegram keeps one for a few minutes at most."""
    if not query.message or not query.data:
        return None
    identity, chat = _identity(update_id, query.id), query.message.chat
    incoming = Incoming(
        chat.id,
        person(query.from_user),
        press=query.data,
        thread_id=_thread(query.message, comments),
        update_id=identity,
        username=query.from_user.username,
        private=chat.type == ChatType.PRIVATE,
        message_id=query.message.id,
        sent_at=now,
    )
    return Arrival(identity, incoming, query_id=query.id)


def read_message(
    update_id: int,
    message: ChatMessage,
    me: telegram.User,
    edited: bool = False,
    comments: bool = False,
) -> Arrival | None:
    """With `comments`, the chat is where a channel's posts are discussed."""
    if not (sender := _sender(message)):
        return None
    # A forwarded command is a quotation, and a message sent through a bot is that bot's text.
    foreign = message.forward_origin or message.via_bot
    written = formatting.Formatted("") if foreign else formatting.read(message, me.username or "")
    replied, mask = message.reply_to_message, message.sender_chat
    # A message that replies to nothing replies to its topic's opening, or to the channel's post.
    if replied and (replied.forum_topic_created or replied.is_automatic_forward):
        replied = None
    author = replied.from_user if replied else None
    identity = _identity(update_id, f"{message.chat.id}:{message.id}")
    incoming = Incoming(
        message.chat.id,
        sender,
        text=written.text,
        thread_id=_thread(message, comments),
        update_id=identity,
        username=message.from_user.username if message.from_user and not mask else "",
        private=message.chat.type == ChatType.PRIVATE,
        reply_to=_meant(message, author),
        names_bot=written.names_bot,
        replies_to_bot=bool(author and author.id == me.id),
        anonymous=mask is not None,
        message_id=message.id,
        replied_id=replied.id if replied and author else None,
        sent_at=message.edit_date if edited and message.edit_date else message.date,
        edited=edited,
        quoted_lines=written.quoted,
        monospace_lines=written.monospace,
        chat_title=message.chat.title,
    )
    if edited:
        return Arrival(identity, incoming) if incoming.text and not message.document else None
    if any(user.id == me.id for user in message.new_chat_members) or message.group_chat_created:
        # With our name in it, the command gets through even in privacy mode.
        greeting = f"Привет! Начать или продолжить игру: /start@{me.username}"
        return Arrival(identity, incoming, notice=greeting)
    # A GIF comes as a document too.
    if (document := message.document) and not message.animation:
        upload = Upload(document.file_id, document.file_name, document.file_size)
        return Arrival(identity, incoming, upload=upload)
    if message.photo and incoming.private and incoming.text:
        *_, size = message.photo[0], *(p for p in message.photo if p.file_size <= FILE_BYTES)
        return Arrival(identity, incoming, upload=Upload(size.file_id, PHOTO, size.file_size))
    return Arrival(identity, incoming) if incoming.text else None


def _identity(update_id: int, subject: str) -> int:
    """Update ids start anew after a quiet week or with another token, so one alone may repeat."""
    return update_id << 31 | zlib.crc32(subject.encode()) >> 1


def _thread(message: ChatMessage, comments: bool) -> int | None:
    # Replies in an ordinary supergroup have a thread id too.
    if message.is_topic_message:
        return message.message_thread_id
    replied = message.reply_to_message
    if replied and replied.is_automatic_forward:
        return -replied.id
    return -message.message_thread_id if comments and message.message_thread_id else None


def _sender(message: ChatMessage) -> Person | None:
    user, mask = message.from_user, message.sender_chat
    if not user or message.is_automatic_forward:
        return None
    if mask:  # all who write as a group share one user, and so do all who write as a channel
        return Person(id=mask.id, name=HIDDEN_ADMIN if mask.id == message.chat.id else mask.title)
    return None if user.is_bot else person(user)


def _meant(message: ChatMessage, replied: User | None) -> Person | None:
    entities = message.entities or message.caption_entities
    named = (e.user for e in entities if e.type == MessageEntityType.TEXT_MENTION)
    return next((person(user) for user in (*named, replied) if user and not user.is_bot), None)


class Sequels:
    """Telegram sends a long text as several messages, and only the first begins with /page. Left
    alone, the later parts would run their commands for the group."""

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
