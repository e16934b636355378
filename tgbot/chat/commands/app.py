"""The way into the Mini App."""

from tgbot.chat.call import Call, Mistake
from tgbot.chat.registry import Section, command
from tgbot.messages.controls import Control


@command(
    "app",
    "приложение",
    about="Открыть приложение: герой, бой, партия",
    example="/app",
    section=Section.START,
)
def on_app(call: Call) -> None:
    call.require_no_words()
    if not (link := call.change.app_link):
        raise Mistake(
            "Приложение выключено. Владельцу бота нужно задать PRIVAL_WEB_URL и вписать этот адрес "
            "у @BotFather: шаги — в docs/ru/hosting-app.md. В терминале его включает "
            "prival play --web."
        )
    call.reply.say(
        "📱 Лист героя, поле боя и партия. Всё, что там сделано, появится в чате. "
        "Закрепите это сообщение: кнопка не устареет."
    )
    url = link(call.change.campaign_id, call.user)
    call.reply.offer([Control("Открыть приложение", url=url, colour="primary")])
