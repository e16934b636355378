"""The way into the Mini App."""

from tgbot.chat.call import Call, Mistake
from tgbot.chat.registry import command
from tgbot.messages.controls import Control
from tgbot.views import manual
from tgbot.views.mistakes import requests as says


@command(manual.APP)
def on_app(call: Call) -> None:
    call.require_no_words()
    if not (link := call.change.app_link):
        raise Mistake(says.APP_IS_OFF)
    call.reply.say(says.APP_IS_HERE)
    url = link(call.change.campaign_id, call.user)
    call.reply.offer([Control(says.OPEN_THE_APP, url=url, colour="primary")])
