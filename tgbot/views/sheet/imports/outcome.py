"""What an import has brought."""

from rules.russian.text import clip, fold
from sheets_sync.importing.findings import Destination
from tgbot.campaign.reports import Arrival, Cargo
from tgbot.messages.controls import Control
from tgbot.messages.reply import Reply
from tgbot.views import buttons, words
from tgbot.views.sheet.imports import remarks
from tgbot.views.sheet.imports.terms import quoted

_OUR_TABS: dict[Destination, str] = {
    "party": "Персонажи",
    "creatures": "Бестиарий",
    "prices": "Справочник",
    "purse": "Общак",
}
_FATES = {"new": "📥 В игре", "replaces": "🔄 Обновлены", "stays_out": "Уже играют, не тронул"}


def show(reply: Reply, cargo: Cargo) -> None:
    for fate, title in _FATES.items():
        if heroes := [arrival.hero for arrival in cargo.heroes if arrival.fate == fate]:
            reply.say(f"{title}: {words.names(heroes)}.")
    if creatures := [arrival.hero.name for arrival in cargo.creatures]:
        reply.say(f"👹 В «Бестиарии»: {quoted(creatures, 10)}. Смотреть: /bestiary")
    if prices := [new.name for new, _ in cargo.prices]:
        reply.say(f"🏷 В «Справочнике»: {quoted(prices, 10)}. Смотреть: /define")
    if cargo.purse:
        reply.say("💰 Общак перенесён. Смотреть: /purse")
    reply.say(*(f"⚠️ {line}" for line in remarks.refused(cargo)))
    came = [arrival for arrival in cargo.heroes if arrival.fate != "stays_out"]
    if dropped := [item for arrival in came for item in arrival.dropped]:
        things = clip(words.things(dropped), 300)
        reply.say(f"Не поместилось и лежит на земле: {things}. См. /loot.")
    free = [arrival for arrival in came if arrival.hero.owner is None and arrival.hero.alive]
    if cargo.private:
        reply.say("Группе я ничего не сообщаю.")
        if secrets := cargo.secrets:
            reply.say(f"Всё новое останется тайной, пока не откроете: /reveal {secrets[0]}")
        if free:
            reply.say("Герои видны всем; игроки заберут их в группе командой /claim.")
    elif free:
        reply.say("Игроки, забирайте своих героев кнопками. Можно сразу в бой: /battle 2 гоблина.")
        reply.offer(map(_claim, free), per_row=2 if len(free) <= 12 else 3)
    reply.say("Отменить импорт: /undo." if cargo.changes_anything else "Больше переносить нечего.")


def old_tab_edited(title: str, destination: Destination, private: bool) -> str:
    where = f"вкладка «{_OUR_TABS[destination]}»"
    if private and destination in ("creatures", "prices"):
        where += " в вашей собственной таблице: /sheet мастер"
    elif fold(title) == fold(_OUR_TABS[destination]):  # theirs holds the title, so ours is absent
        where = "то, что в игре. Переименуйте свою вкладку, и я заведу рядом мою"
    return f"⚠️ Правки на вкладке «{title}» в игру не попадают: после импорта действует {where}."


def _claim(arrival: Arrival) -> Control:
    hero, player = arrival.hero, arrival.written.player
    label = f"🙋 {hero.name} ({player})" if player else f"🙋 {hero.name}"
    return buttons.claim(clip(label, 48), hero)
