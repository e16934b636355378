"""The Bot API's calls that send or edit one piece of a message."""

from typing import Any

from telegram import (
    Bot,
    InlineKeyboardMarkup,
    InputMediaPhoto,
    LinkPreviewOptions,
    ReplyParameters,
)

from tgbot.messages.envelopes import Outgoing
from tgbot.store.sent import Shown
from tgbot.transports.telegram.client import Client
from tgbot.transports.telegram.outgoing.splitting import Piece

_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


async def send(bot: Client, message: Outgoing, piece: Piece) -> int:
    chat_id, content, entities = message.chat_id, piece.content, piece.entities or None
    common: dict[str, Any] = {
        "disable_notification": message.silent or None,
        "reply_markup": piece.markup,
    }
    if message.thread_id and message.thread_id < 0:  # only a reply stays among a post's comments
        common["reply_parameters"] = ReplyParameters(
            -message.thread_id, allow_sending_without_reply=True
        )
    else:
        common["message_thread_id"] = message.thread_id
    caption: dict[str, Any] = common | {"caption": content.text, "caption_entities": entities}
    if content.photo:
        return (await bot.send_photo(chat_id, content.photo, **caption)).id
    if content.file:
        caption["filename"] = content.filename
        return (await bot.send_document(chat_id, content.file, **caption)).id
    text = {"chat_id": chat_id, "text": content.text, "entities": entities}
    return await bot.say(common | text | {"link_preview_options": {"is_disabled": True}})


async def edit(bot: Bot, chat_id: int, shown: Shown, piece: Piece) -> object:
    content, entities = piece.content, piece.entities or None
    markup = piece.markup if isinstance(piece.markup, InlineKeyboardMarkup) else None
    where: dict[str, Any] = {
        "chat_id": chat_id,
        "message_id": shown.message_id,
        "reply_markup": markup,
    }
    if content.photo:
        media = InputMediaPhoto(content.photo, content.text, caption_entities=entities)
        return await bot.edit_message_media(media, **where)
    if shown.photo:
        where["caption_entities"] = entities
        return await bot.edit_message_caption(caption=content.text, **where)
    where["link_preview_options"] = _NO_PREVIEW
    return await bot.edit_message_text(content.text, entities=entities, **where)
