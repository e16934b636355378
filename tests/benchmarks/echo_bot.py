"""The yardstick: python-telegram-bot repeating each message, over our HTTP client."""

import os

from telegram.ext import ApplicationBuilder, MessageHandler, filters

from tgbot.transports.telegram.client import Requests


async def echo(update, _):
    await update.effective_chat.send_message(update.message.text)


if __name__ == "__main__":
    builder = ApplicationBuilder().token(os.environ["PRIVAL_TOKEN"])
    builder.request(Requests()).get_updates_request(Requests())
    application = builder.base_url(f"{os.environ['PRIVAL_TELEGRAM_API_URL']}/bot").build()
    application.add_handler(MessageHandler(filters.TEXT, echo))
    application.run_polling()
