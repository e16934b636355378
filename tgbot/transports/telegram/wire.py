"""The parts of an update that we read, under the Bot API's names.

The library's own objects have a hundred fields each, and building them takes a quarter as long as
playing a command. It also refuses a message for an oddity in a part that nobody reads.
"""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class _Part(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)


class User(_Part):
    id: int
    is_bot: bool
    first_name: str
    username: str = ""


class Chat(_Part):
    id: int
    type: str
    title: str = ""


class Entity(_Part):
    type: str
    offset: int
    length: int
    user: User | None = None


class File(_Part):
    file_id: str
    file_name: str = ""
    file_size: int = 0


class ChatMessage(_Part):
    id: int = Field(alias="message_id")
    date: datetime
    chat: Chat
    from_user: User | None = Field(None, alias="from")
    sender_chat: Chat | None = None
    edit_date: datetime | None = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    is_automatic_forward: bool = False
    reply_to_message: "ChatMessage | None" = None
    text: str = ""
    entities: tuple[Entity, ...] = ()
    caption: str = ""
    caption_entities: tuple[Entity, ...] = ()
    rich_message: dict[str, Any] | None = None
    document: File | None = None
    photo: tuple[File, ...] = ()  # the smallest first
    new_chat_members: tuple[User, ...] = ()
    left_chat_member: User | None = None
    group_chat_created: bool = False
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    # Of these it only matters that they are there.
    animation: object = None
    forum_topic_created: object = None
    forward_origin: object = None
    via_bot: object = None


class CallbackQuery(_Part):
    id: str
    from_user: User = Field(alias="from")
    message: ChatMessage | None = None
    data: str = ""


class InlineQuery(_Part):
    id: str
    from_user: User = Field(alias="from")
    query: str


class Member(_Part):
    user: User
    status: str
    is_member: bool = True  # given for someone who is restricted


class MemberUpdated(_Part):
    chat: Chat
    date: datetime
    new_chat_member: Member


class Update(_Part):
    update_id: int
    message: ChatMessage | None = None
    edited_message: ChatMessage | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None
    # Only to an administrator bot, which a large group tells of leaving in no other way.
    chat_member: MemberUpdated | None = None


UPDATE_KINDS = tuple(name for name in Update.model_fields if name != "update_id")
