"""Who knows what."""

from typing import assert_never

from rules.model import actions as do
from rules.russian.text import clip
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply

ANSWER_IN_PRIVATE = "🤫 Ничего не сделано. Почему — напишу мастеру в личку, если там нажат «Старт»."


def word(reply: Reply, report: rp.SecretReport) -> None:
    match report:
        case rp.SentToGm(partly=True):
            reply.say("🤫 Целиком это придёт мастеру в личку, если там нажат «Старт».")
        case rp.SentToGm():
            reply.say("🤫 Готово. Подробности придут мастеру в личку, если там нажат «Старт».")
        case rp.KnownToGmAlone():
            reply.say("🤫 Этого героям знать неоткуда: числа здесь видит только мастер.")
        case rp.KeptSecret(name, creature):
            reply.say(f"🤫 «{name}» — секрет, пока вы не покажете: /reveal {name}")
            reply.offer([reveal(name, creature)], per_row=1)
        case rp.GroupTold():
            reply.say("📣 Рассказываю об этом группе.")
        case _:
            assert_never(report)


def reveal(name: str, creature: str = "") -> Control:
    action = do.RevealCreature(creature) if creature else do.RevealEffect(name)
    return Control(clip(f"👁 Показать группе: {name}", 48), (action,), apart=True)


def not_obeyed(word: str, in_private: bool) -> str:
    quoted = " Если слово — часть рассказа, возьмите его в кавычки." if in_private else ""
    return (
        f"«{clip(word, 30)}» к этой команде не подходит, и я ничего не делаю. Тайными бывают "
        "броски, состояния, ловушки, существа и свойства вещи: Перстень (воля -1, тайно). Сказать "
        f"что-то одному игроку: /whisper.{quoted}"
    )
