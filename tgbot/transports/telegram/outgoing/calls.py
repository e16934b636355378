"""The Bot API's calls that send or edit one piece of a message."""

from telegram import InputFile

from tgbot.messages.envelopes import Outgoing
from tgbot.store.sent import Shown
from tgbot.transports.telegram.client import Client, Raw
from tgbot.transports.telegram.outgoing.splitting import Piece


async def send(bot: Client, message: Outgoing, piece: Piece) -> int:
    content, thread = piece.content, message.thread_id
    where: Raw = {"chat_id": message.chat_id, "reply_markup": piece.markup}
    if message.silent:
        where["disable_notification"] = True
    if thread and thread < 0:  # only a reply stays among a post's comments
        where["reply_parameters"] = {"message_id": -thread, "allow_sending_without_reply": True}
    else:
        where["message_thread_id"] = thread
    if content.photo:
        method, what = "sendPhoto", _caption(piece) | {"photo": InputFile(content.photo)}
    elif content.file:
        document = InputFile(content.file, content.filename)
        method, what = "sendDocument", _caption(piece) | {"document": document}
    else:
        method, what = "sendMessage", _text(piece)
    return int((await bot.call(method, where | what))["message_id"])


async def edit(bot: Client, chat_id: int, shown: Shown, piece: Piece) -> object:
    where = {"chat_id": chat_id, "message_id": shown.message_id, "reply_markup": piece.markup}
    if photo := piece.content.photo:
        media = {"type": "photo", "media": "attach://photo"} | _caption(piece)
        method, what = "editMessageMedia", {"media": media, "photo": InputFile(photo)}
    elif shown.photo:
        method, what = "editMessageCaption", _caption(piece)
    else:
        method, what = "editMessageText", _text(piece)
    return await bot.call(method, where | what)


def _text(piece: Piece) -> Raw:
    text = {"text": piece.content.text, "entities": piece.entities or None}
    return text | {"link_preview_options": {"is_disabled": True}}


def _caption(piece: Piece) -> Raw:
    return {"caption": piece.content.text, "caption_entities": piece.entities}
