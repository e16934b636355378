"""NPCs and beasts who go with the party."""

from rules.model.actions import Dismiss
from rules.model.character import Character
from rules.russian.text import clip
from tgbot.actions import ShowCharacter
from tgbot.campaign.seen import Seen
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views.cards import health
from tgbot.views.effects import conditions

ONE_ALLY = "Союзников берут по одному, каждого своей командой."


def allied(who: Character) -> str:
    if who.ally:
        return f"🤝 {who.name} идёт с партией: вступает в её бои и лечится по ночам."
    return f"👋 {who.name} больше не идёт с партией."


def listing(reply: Reply, seen: Seen) -> None:
    if not (company := seen.game.allies):
        reply.say("🤝 Союзников нет. Мастер зовёт в партию НПС или зверя: /ally волк как Клык")
        return
    reply.say(*map(ally_line, company))
    for ally in company:
        card = Control(f"📜 {ally.name}", ShowCharacter(ally.id))
        reply.offer([card, Control("👋 Отпустить (мастер)", Dismiss(ally.id))])


def like_whom(name: str) -> str:
    return (
        f"Имени «{clip(name, 40)}» в игре пока нет. На кого похож этот союзник? Свои числа "
        "задаёт /npc."
    )


def ally_line(ally: Character) -> str:
    return " · ".join([f"🤝 {ally.name} (союзник): ❤️ {health(ally)}", *conditions.brief(ally)])
