"""Who knows what."""

from rules.model import actions as do
from rules.russian.text import clip
from tgbot.campaign import reports as rp
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.messages.text import hint

_MOST_BUTTONS = 8
NO_SUCH_SECRET = "Секрета «{}» нет. Что ещё скрыто, покажет /reveal без названия."
NAME_THE_CONDITION = "Назовите состояние, которое наложить тайно."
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
            reply.say([f"🤫 «{name}» — секрет, пока вы не покажете", hint(f": /reveal {name}")])
            reply.offer([reveal(name, creature)], per_row=1)
        case rp.SecretsListed(()):
            reply.say("🤫 Секретов нет. Ими станут существа и записи, созданные в личке.")
        case rp.SecretsListed(kept):
            reply.say(
                f"🤫 Группа не знает вот о чём: {clip(', '.join(k.name for k in kept), 3000)}."
            )
            reply.say("Показать: /reveal и название.")
            reply.offer((reveal(each.name, each.creature) for each in kept[:_MOST_BUTTONS]), 1)
        case rp.LeftOpen(name):
            reply.say(f"👁 Запись «{name}» открыта: игроки видят и правку. Секрет назовите иначе.")
        case rp.GroupTold():
            reply.say("📣 Рассказываю об этом группе.")


def reveal(name: str, creature: str = "") -> Control:
    action = do.RevealCreature(creature) if creature else do.RevealEffect(name)
    return Control(clip(f"👁 Показать группе: {name}", 48), (action,), apart=True)


def not_obeyed(word: str, in_prose: bool) -> str:
    quoted = " Если слово — часть рассказа, возьмите его в кавычки." if in_prose else ""
    return (
        f"«{clip(word, 30)}» к этой команде не подходит, и я ничего не делаю. Тайными бывают "
        "броски, состояния, ловушки, существа и свойства вещи: Перстень (воля -1, тайно). Сказать "
        f"что-то одному игроку: /whisper.{quoted}"
    )
